import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Props {
  label: string;
  /** What the button shows. */
  face: ComponentChildren;
  buttonClass?: string;
  /** The edge of the button that the sheet lines up with. */
  side?: "left" | "right";
  children: ComponentChildren;
}

/** A button that drops a sheet. Escape, a click outside, or a click on a `MenuItem` closes it. */
export function Menu({ label, face, buttonClass = "button", side = "right", children }: Props): JSX.Element {
  const isOpen = useSignal(false);
  const root = useRef<HTMLDivElement>(null);
  const close = (): void => {
    isOpen.value = false;
    root.current?.querySelector("button")?.focus();
  };
  useEffect(() => {
    const listening = new AbortController();
    const closeIfOutside = ({ target }: Event): void => {
      if (!root.current?.contains(target as Node)) isOpen.value = false;
    };
    for (const type of ["pointerdown", "focusin"]) document.addEventListener(type, closeIfOutside, listening);
    document.addEventListener("keydown", ({ key }) => key === "Escape" && isOpen.peek() && close(), listening);
    return () => listening.abort();
  }, [isOpen]);
  return (
    <div class="shell-menu" ref={root}>
      <button
        type="button"
        class={buttonClass}
        aria-label={label}
        aria-expanded={isOpen.value}
        onClick={() => (isOpen.value = !isOpen.value)}
      >
        {face}
      </button>
      {isOpen.value && (
        <div
          class={`shell-menu-sheet ${side}`}
          role="group"
          aria-label={label}
          onClickCapture={({ target }) => (target as Element).closest(".shell-menu-item") && setTimeout(close)}
        >
          {children}
        </div>
      )}
    </div>
  );
}

export function MenuItem({
  run,
  isDangerous,
  children,
}: {
  run(this: void): unknown;
  isDangerous?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <button type="button" class={`shell-menu-item${isDangerous ? " danger" : ""}`} onClick={() => setTimeout(run, 1)}>
      {children}
    </button>
  );
}
