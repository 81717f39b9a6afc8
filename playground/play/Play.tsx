import type { JSX } from "preact";

export function Play(): JSX.Element {
  return <p class="empty">The table</p>;
}
