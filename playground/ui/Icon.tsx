import type { JSX } from "preact";

const PATHS = {
  close: "M4 4l8 8M12 4l-8 8",
  down: "M4 6l4 4 4-4",
  up: "M4 10l4-4 4 4",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  tick: "M3 8.5l3.2 3.2L13 4.8",
  pencil: "M2.5 13.5l.7-3.2 7.6-7.6 2.5 2.5-7.6 7.6z",
  link: "M6.5 9.5l3-3M7 4.5l1.2-1.2a3.2 3.2 0 0 1 4.5 4.5L11.5 9M9 11.5l-1.2 1.2a3.2 3.2 0 0 1-4.5-4.5L4.5 7",
  more: "M3 8h.1M8 8h.1M13 8h.1",
  folder: "M2 4v8.5h12V5.5H8L6.5 3.5H2z",
};

export function Icon({ name }: { name: keyof typeof PATHS }): JSX.Element {
  return (
    <svg class="svg-icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} stroke-width={name === "more" ? 2.4 : 1.6} />
    </svg>
  );
}
