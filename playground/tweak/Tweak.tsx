import type { JSX } from "preact";

export function Tweak(): JSX.Element {
  return <p class="empty">The grid</p>;
}
