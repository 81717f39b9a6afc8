import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

interface Props {
  name: string;
  /** What the button shows, if not its name. */
  face?: string;
  children: (close: () => void) => ComponentChildren;
}

/** A button and the small sheet that it opens. What is in the sheet is not in the page while it is closed. */
export function Popover({ name, face, children }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const whole = useRef<HTMLDivElement>(null);
  const close = (): void => {
    setOpen(false);
    whole.current?.querySelector("button")?.focus();
  };
  useEffect(() => {
    if (!isOpen) return undefined;
    const listening = new AbortController();
    const leave = ({ target }: Event): void => setOpen(whole.current?.contains(target as Node) ?? false);
    for (const event of ["pointerdown", "focusin"])
      document.addEventListener(event, leave, { signal: listening.signal });
    document.addEventListener("keydown", ({ key }) => key === "Escape" && close(), { signal: listening.signal });
    return () => listening.abort();
  }, [isOpen]);
  return (
    <div class="play-popover" ref={whole}>
      <button
        type="button"
        class="button small"
        aria-label={name}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {face ?? name}
      </button>
      {isOpen && (
        <div class="sheet" role="group" aria-label={name}>
          {children(close)}
        </div>
      )}
    </div>
  );
}
