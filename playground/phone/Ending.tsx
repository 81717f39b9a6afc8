import type { JSX } from "preact";
import type { PhonePlay, ScoreSheet, Seat } from "../../workshop/table.ts";
import { Pawn } from "../table/Tokens.tsx";
import { phrases } from "./state.ts";

function ScoreSheet({ lines, seats }: ScoreSheet & { seats: Seat[] }): JSX.Element {
  const words = phrases.value;
  const row = (name: string, pointsOf: (seat: number) => number): JSX.Element => (
    <tr key={name}>
      <th scope="row">{name}</th>
      {seats.map(({ seat, isWinner }) => (
        <td key={seat} class={isWinner ? "is-winner" : undefined}>
          {pointsOf(seat)}
        </td>
      ))}
    </tr>
  );
  return (
    <div class="phone-scores">
      <table class="data-table">
        <thead>
          <tr>
            <th scope="col">{words.points}</th>
            {seats.map(({ seat, label }) => (
              <th key={seat} scope="col">
                <Pawn label={label} isDecorative />
                <bdi>{label.text}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{lines.map(({ name, points }) => row(name, (seat) => points[seat] ?? 0))}</tbody>
        <tfoot>{row(words.total, (seat) => lines.reduce((sum, { points }) => sum + (points[seat] ?? 0), 0))}</tfoot>
      </table>
    </div>
  );
}

/** How the game ended, with the score sheet if it has one. */
export function Ending({ play: { scene, scores, isBroken } }: { play: PhonePlay }): JSX.Element {
  const words = phrases.value;
  const winners = scene.seats.filter(({ isWinner }) => isWinner);
  return (
    <section class="phone-ending">
      {winners.length > 0 && (
        <div class="phone-winners" aria-hidden="true">
          {winners.map(({ seat, label }) => (
            <Pawn key={seat} label={label} />
          ))}
        </div>
      )}
      <h2>{winners.some(({ seat }) => seat === scene.viewer) ? words.youWin : words.gameOver}</h2>
      <p>{isBroken ? words.broken : scene.status}</p>
      {scores && <ScoreSheet {...scores} seats={scene.seats} />}
    </section>
  );
}
