import type { JSX } from "preact";

export function OddsStrip(): JSX.Element {
  return <span class="muted">The odds</span>;
}
