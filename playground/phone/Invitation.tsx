import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { encode } from "uqr";
import { INVITATION, offeredSeat, phrases, takeOfferedSeat } from "./state.ts";

/** The link to the table, as a QR code and in writing. */
export function Invitation({ caption }: { caption: string }): JSX.Element {
  const { size, data } = useMemo(() => encode(INVITATION, { border: 3 }), []);
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <figure class="phone-invitation">
      <svg viewBox={`0 0 ${size} ${size}`} role="img" aria-label={caption} shape-rendering="crispEdges">
        <path d={squares.join("")} />
      </svg>
      <figcaption>
        <b>{caption}</b>
        <a href={INVITATION} target="_blank" rel="noreferrer">
          {INVITATION}
        </a>
      </figcaption>
    </figure>
  );
}

/** For a phone whose tab was closed, and which has come back by the invitation. */
export function RejoinButton(): JSX.Element | null {
  const name = offeredSeat.value?.name;
  if (!name) return null;
  return (
    <button type="button" class="button primary" onClick={takeOfferedSeat}>
      {phrases.value.backAs(name)}
    </button>
  );
}
