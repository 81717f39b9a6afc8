import type { JSX } from "preact";
import { numbered } from "../../interpreter/view.ts";
import type { Card, Label, Pile, Token } from "../../workshop/table.ts";
import { classes } from "../ui/classes.ts";
import { CardFace, isPlayingCard } from "./CardFace.tsx";
import { useTable } from "./context.ts";
import { Hit, offerClass } from "./Hit.tsx";
import { useMagnifying } from "./Magnifier.tsx";
import { paint } from "./paint.ts";
import { Picture, useSign } from "./Signs.tsx";
import { TokenView } from "./Tokens.tsx";

function tokenFor({ name, value }: Card["marks"][number]): Token {
  if (!value) return { is: "token", shape: "tag", text: name };
  return value.shape === "tag" ? value : { ...value, text: `${name}: ${value.text}` };
}

function Back({ back }: { back: Label }): JSX.Element {
  const { words } = useTable();
  const sign = useSign({ ...back, picture: undefined });
  return (
    <span class="table-back" style={paint(back.colour)} role="img" aria-label={words.faceDown}>
      {sign && <i>{sign}</i>}
      {back.picture !== undefined && <Picture name={back.picture} class="table-back-picture" />}
    </span>
  );
}

export function CardView({ card }: { card: Card }): JSX.Element {
  const { words } = useTable();
  const { face, back, marks } = card;
  const magnifying = useMagnifying(face);
  return (
    <span
      class={classes("table-card", face && isPlayingCard(face) && "has-corner", offerClass(card))}
      title={face?.text}
      {...magnifying}
    >
      {face ? <CardFace key={face.text} face={face} /> : <Back back={back} />}
      {marks.length > 0 && (
        <span class="table-marks">
          {marks.map((mark) => (
            <TokenView key={mark.name} token={tokenFor(mark)} />
          ))}
        </span>
      )}
      <Hit thing={card} name={face?.text ?? words.faceDown} />
    </span>
  );
}

/** `Guard ×2, Priest`. */
function tallied(names: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].map(([name, count]) => (count > 1 ? `${name} ×${count}` : name)).join(", ");
}

export function PileView({ pile }: { pile: Pile }): JSX.Element {
  const { words } = useTable();
  const { size, cards, isFanned, among } = pile;
  const isShut = cards.every((card) => !card.face && card.marks.length === 0);
  // A card keeps its key when another leaves the pile, so only new cards are seen to arrive.
  const keys = numbered(cards.map(({ face }) => face?.text ?? ""));
  return (
    <span
      class={classes("table-pile", isFanned ? "is-fanned" : size > 1 && "is-stacked", isShut && "is-shut")}
      style={{ "--count": cards.length }}
    >
      {size === 0 && <span class="table-card is-missing" role="img" aria-label={words.empty} />}
      {cards.map((card, at) => (
        <CardView key={keys[at]} card={card} />
      ))}
      {among.length > 0 ? (
        <details class="table-among">
          <summary class="table-size" title={`${words.among}: ${tallied(among)}`}>
            {size}
          </summary>
          <p>
            <b>{words.among}</b> {tallied(among)}
          </p>
        </details>
      ) : (
        size > 1 && (isShut || !isFanned) && <b class="table-size">{size}</b>
      )}
    </span>
  );
}
