import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  /** What the button is called, and the dialog too. */
  label: string;
  face: ComponentChildren;
  class: string;
  tabIndex: number;
  children: ComponentChildren;
}

const MARGIN = 8;

/** A button that opens a small sheet beside itself, above the scrolling table that it stands in. */
export function Flyout({ label, face, children, ...button }: Props): JSX.Element {
  const id = useId();
  const [isOpen, setOpen] = useState(false);
  const [opener, sheet] = [useRef<HTMLButtonElement>(null), useRef<HTMLDivElement>(null)];
  useLayoutEffect(() => {
    if (!isOpen || !opener.current || !sheet.current) return;
    const { left, bottom } = opener.current.getBoundingClientRect();
    const { style, offsetWidth, offsetHeight } = sheet.current;
    style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - offsetWidth - MARGIN))}px`;
    style.top = `${Math.max(MARGIN, Math.min(bottom + 4, innerHeight - offsetHeight - MARGIN))}px`;
    sheet.current.querySelector<HTMLElement>("input, button")?.focus();
  }, [isOpen]);
  return (
    <>
      <button
        {...button}
        type="button"
        ref={opener}
        popovertarget={id}
        aria-label={label}
        aria-haspopup="dialog"
        data-control
      >
        {face}
      </button>
      <div
        id={id}
        ref={sheet}
        popover="auto"
        role="dialog"
        aria-label={label}
        class="tweak-flyout"
        onToggle={(event) => setOpen(event.newState === "open")}
      >
        {isOpen && children}
      </div>
    </>
  );
}
