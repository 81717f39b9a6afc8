import type { JSX } from "preact";

export function Balance(): JSX.Element {
  return <p class="empty">The balance</p>;
}
