import type { ButtonHTMLAttributes, ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import "./popover.css";

interface Props {
  /** What the button is called, and the popover too. */
  label: string;
  /** What the button shows. */
  face: ComponentChildren;
  button: ButtonHTMLAttributes<HTMLButtonElement> & { "data-control"?: boolean };
  /** The edge of the button that the popover lines up with. */
  align?: "left" | "right";
  /** A dialog takes the focus when it opens. A menu leaves that to the Tab key. */
  kind?: "menu" | "dialog";
  children: ComponentChildren;
}

/** In pixels. */
const [GAP, MARGIN, TALLEST] = [6, 8, 620];

/**
 * Puts a popover under its button, or above if it needs the room, and within the window.
 * CSS anchors would do this only from Firefox 147 and Safari 26 on.
 */
function place(popover: HTMLElement, button: HTMLElement, align: Props["align"]): void {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  const { style, offsetWidth, scrollHeight } = popover;
  const [above, below] = [top - GAP - MARGIN, innerHeight - bottom - GAP - MARGIN];
  const isAbove = scrollHeight > below && above > below;
  const wanted = align === "left" ? left : right - offsetWidth;
  style.maxHeight = `${Math.min(TALLEST, isAbove ? above : below)}px`;
  style.left = `${Math.max(MARGIN, Math.min(wanted, innerWidth - offsetWidth - MARGIN))}px`;
  style.top = `${isAbove ? top - GAP - popover.offsetHeight : bottom + GAP}px`;
}

/** A button with a popover. The browser stacks that on top, and closes it on Escape or a click outside. */
export function Popover({ label, face, button, align = "right", kind = "menu", children }: Props): JSX.Element {
  const id = useId();
  const [isOpen, setOpen] = useState(false);
  const [opener, popover] = [useRef<HTMLButtonElement>(null), useRef<HTMLDivElement>(null)];
  useLayoutEffect(() => {
    if (!isOpen) return undefined;
    let frame = 0;
    // No event tells of a button that a banner or an edit has pushed along.
    const follow = (): void => {
      if (popover.current && opener.current) place(popover.current, opener.current, align);
      frame = requestAnimationFrame(follow);
    };
    follow();
    if (kind === "dialog") popover.current?.querySelector<HTMLElement>("input, button")?.focus();
    return () => cancelAnimationFrame(frame);
  }, [isOpen]);
  // The browser would leave it open, over whatever the Tab key has gone on to.
  const closeIfLeft = ({ relatedTarget: next }: FocusEvent): void => {
    if (isOpen && next instanceof Node && next !== opener.current && !popover.current?.contains(next))
      popover.current?.hidePopover();
  };
  return (
    <>
      <button
        {...button}
        type="button"
        ref={opener}
        popovertarget={id}
        aria-label={label}
        aria-haspopup={kind === "dialog" ? kind : undefined}
        onFocusOut={closeIfLeft}
      >
        {face}
      </button>
      <div
        id={id}
        ref={popover}
        popover="auto"
        role={kind === "dialog" ? kind : "group"}
        aria-label={label}
        class={`popover is-${kind}`}
        onToggle={(event) => setOpen(event.newState === "open")}
        onFocusOut={closeIfLeft}
      >
        {isOpen && children}
      </div>
    </>
  );
}

interface ItemProps {
  run(this: void): unknown;
  isDangerous?: boolean;
  children: ComponentChildren;
}

/** It closes its popover first, so that a dialog which it opens hands the focus back to the popover's button. */
export function MenuItem({ run, isDangerous, children }: ItemProps): JSX.Element {
  return (
    <button
      type="button"
      class={isDangerous ? "menu-item danger" : "menu-item"}
      onClick={({ currentTarget }) => {
        currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
        run();
      }}
    >
      {children}
    </button>
  );
}
