import type { JSX } from "preact";

export function Diff(): JSX.Element {
  return <p class="empty">The files side by side</p>;
}
