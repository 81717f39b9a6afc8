import type { JSX } from "preact";

const OUTLINES = {
  close: "M4 4l8 8M12 4l-8 8",
  down: "M4 6l4 4 4-4",
  up: "M4 10l4-4 4 4",
  plus: "M8 3v10M3 8h10",
  pencil: "M2.5 13.5l.7-3.2 7.6-7.6 2.5 2.5-7.6 7.6z",
  link: "M6.5 9.5l3-3M7 4.5l1.2-1.2a3.2 3.2 0 0 1 4.5 4.5L11.5 9M9 11.5l-1.2 1.2a3.2 3.2 0 0 1-4.5-4.5L4.5 7",
  more: "M3 8h.1M8 8h.1M13 8h.1",
  folder: "M2 4v8.5h12V5.5H8L6.5 3.5H2z",
};

const SOLIDS = {
  back: "M3 3h2v10H3zM13 3v10L6 8z",
  forward: "M11 3h2v10h-2zM3 3v10l7-5z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  play: "M4.5 2.5v11L13.5 8z",
};

const PATHS = { ...OUTLINES, ...SOLIDS };

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  const style = name in SOLIDS ? { fill: "currentColor", stroke: "none" } : undefined;
  return (
    <svg class="svg-icon" style={style} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} stroke-width={name === "more" ? 2.4 : 1.6} />
    </svg>
  );
}
