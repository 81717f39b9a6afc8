import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { withIconsAsWords } from "../../workshop/art.ts";
import type { Offer, Scene } from "../../workshop/table.ts";
import { classes } from "../ui/classes.ts";
import { CardView } from "./Cards.tsx";
import { useTable } from "./context.ts";
import { Pawn, TokenView } from "./Tokens.tsx";

function OfferView({ offer: { option, label, piece } }: { offer: Offer }): JSX.Element {
  const { choose } = useTable();
  if (piece?.is === "card") {
    const saysMore = label.toLowerCase() !== piece.face?.text.toLowerCase();
    return (
      <span class="table-offered-card">
        <CardView card={{ ...piece, option }} />
        {saysMore && <small aria-hidden="true">{withIconsAsWords(label)}</small>}
      </span>
    );
  }
  return (
    <button
      type="button"
      class="button table-offer"
      data-option={option}
      disabled={!choose}
      onClick={() => choose?.(option)}
    >
      {piece && (piece.symbol ?? piece.icon ?? piece.picture ?? piece.colour) && (
        <span aria-hidden="true">{piece.shape === "tag" ? <Pawn label={piece} /> : <TokenView token={piece} />}</span>
      )}
      {withIconsAsWords(label)}
    </button>
  );
}

/** The bar at the foot of the table: what is being asked, and the options that are not things on the table. */
export function Prompt({ scene, children }: { scene: Scene; children: ComponentChildren }): JSX.Element {
  const { question, seats, status, isOver, words } = scene;
  const [listsAll, setListsAll] = useState(false);
  const chooser = question && seats[question.seat];
  const offers = question?.offers.filter(({ isListed }) => isListed || listsAll) ?? [];
  const hasUnlisted = question?.offers.some(({ isListed }) => !isListed);
  return (
    <div class={classes("table-prompt", question && "is-asking", isOver && "is-over")}>
      <p class="table-asked" role="status">
        {chooser && <Pawn label={chooser.label} />}
        <span>
          {question ? withIconsAsWords(question.prompt) : status}
          {hasUnlisted && <small>{words.onTheTable}</small>}
        </span>
      </p>
      {offers.length > 0 && (
        <div class="table-offers" role="group" aria-label={words.options}>
          {offers.map((offer) => (
            <OfferView key={offer.option} offer={offer} />
          ))}
        </div>
      )}
      {hasUnlisted && (
        <button
          type="button"
          class="button quiet icon table-list"
          aria-pressed={listsAll}
          aria-label={words.list}
          title={words.list}
          onClick={() => setListsAll(!listsAll)}
        >
          ☰
        </button>
      )}
      {children && <div class="table-extra">{children}</div>}
    </div>
  );
}
