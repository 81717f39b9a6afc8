import type { JSX } from "preact";
import type { Seat } from "../../workshop/table.ts";
import { classes } from "../ui/classes.ts";
import { Areas } from "./Areas.tsx";
import { useTable } from "./context.ts";
import { Hit } from "./Hit.tsx";
import { paint } from "./paint.ts";
import { Pawn, Tag } from "./Tokens.tsx";

export function SeatView({ seat, isViewer }: { seat: Seat; isViewer: boolean }): JSX.Element {
  const { words } = useTable();
  const { label, isChoosing, isOut, isWinner, badges, areas } = seat;
  const states = classes(isChoosing && "is-choosing", isOut && "is-out", isWinner && "is-winner");
  return (
    <section class={`table-seat ${states}`} style={paint(label.colour)} aria-label={label.text} data-seat={seat.seat}>
      <header>
        <Pawn label={label} isDecorative />
        <span class="table-name">{label.text}</span>
        {isViewer && <small>{words.you}</small>}
      </header>
      <span class="table-states">
        {isChoosing && <span class="table-state is-choosing">{words.choosing}</span>}
        {isWinner && <span class="table-state is-winner">★ {words.winner}</span>}
        {isOut && <span class="table-state">✕ {words.out}</span>}
      </span>
      <Areas areas={areas} />
      {badges.length > 0 && (
        <span class="table-badges">
          {badges.map((badge) => (
            <Tag key={badge.text} label={badge} />
          ))}
        </span>
      )}
      <Hit thing={seat} name={label.text} />
    </section>
  );
}
