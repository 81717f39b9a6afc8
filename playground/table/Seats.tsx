import type { JSX } from "preact";
import type { Seat } from "../../workshop/table/scene/model.ts";
import { Areas } from "./Areas.tsx";
import { classes, Hit, offerClass, useTable } from "./choosing.tsx";
import { paint } from "./paint.ts";
import { Pawn, Tag } from "./Tokens.tsx";

export function SeatView({ seat, isViewer }: { seat: Seat; isViewer: boolean }): JSX.Element {
  const { words } = useTable();
  const { label, isChoosing, isOut, isWinner, badges, areas } = seat;
  return (
    <section
      class={classes(
        "tb-seat",
        isChoosing && "is-choosing",
        isOut && "is-out",
        isWinner && "is-winner",
        offerClass(seat),
      )}
      style={paint(label.colour)}
      aria-label={label.text}
      data-seat={seat.seat}
    >
      <header>
        <span aria-hidden="true">
          <Pawn label={label} />
        </span>
        <span class="tb-name">{label.text}</span>
        {isViewer && <small>{words.you}</small>}
      </header>
      <span class="tb-states">
        {isChoosing && <span class="tb-state is-choosing">{words.choosing}</span>}
        {isWinner && <span class="tb-state is-winner">★ {words.winner}</span>}
        {isOut && <span class="tb-state">✕ {words.out}</span>}
      </span>
      <Areas areas={areas} />
      {badges.length > 0 && (
        <span class="tb-badges">
          {badges.map((badge) => (
            <Tag key={badge.text} label={badge} />
          ))}
        </span>
      )}
      <Hit thing={seat} name={label.text} />
    </section>
  );
}
