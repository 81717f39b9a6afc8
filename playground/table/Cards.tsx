import type { JSX } from "preact";
import type { Card, Face, FaceLine, Pile } from "../../workshop/scene/model.ts";
import { classes, Hit, offerClass, useTable } from "./choosing.tsx";
import { glyph, paint } from "./paint.ts";
import { Tag, TokenView } from "./Tokens.tsx";

/** A heading's symbol is repeated for a number up to this, as on a real card. */
const MOST_REPEATS = 5;

function inWords({ heading, values }: FaceLine): string {
  return values.length === 0 ? heading.text : `${heading.text}: ${values.map(({ text }) => text).join(", ")}`;
}

function Line({ line }: { line: FaceLine }): JSX.Element {
  const { heading, values } = line;
  const times = values.length === 1 ? Number(values[0]?.text) : 0;
  const isTally = heading.symbol !== undefined && times >= 1 && times <= MOST_REPEATS;
  return (
    <span class={classes("tb-line", isTally && "is-tally")} title={inWords(line)}>
      <small>{heading.symbol ? glyph(heading.symbol).repeat(isTally ? times : 1) : heading.text}</small>
      {!isTally &&
        values.map((value, at) => (
          <span key={at} class={classes("tb-value", value.symbol && "has-symbol")} style={paint(value.colour)}>
            {value.symbol && <i>{glyph(value.symbol)}</i>}
            <span>{value.text}</span>
          </span>
        ))}
    </span>
  );
}

export function Lines({ lines }: { lines: FaceLine[] }): JSX.Element | null {
  if (lines.length === 0) return null;
  return (
    <span class="tb-lines" role="img" aria-label={lines.map(inWords).join(". ")}>
      {lines.map((line) => (
        <Line key={line.column} line={line} />
      ))}
    </span>
  );
}

function Front({ face }: { face: Face }): JSX.Element {
  const description = [face.text, ...face.lines.map(inWords), face.about].filter(Boolean).join("\n");
  const isPlaying = face.corner !== undefined && face.lines.length === 0;
  const corner = face.corner?.map((mark, at) => <i key={at}>{glyph(mark)}</i>);
  return (
    <span
      class={classes("tb-face", isPlaying ? "is-playing" : "is-written", face.lines.length === 0 && "is-plain")}
      style={paint(face.colour)}
      role="img"
      aria-label={description}
      title={description}
    >
      {isPlaying ? (
        <>
          <span class="tb-corner">{corner}</span>
          <span class="tb-emblem">{glyph(face.symbol)}</span>
          <span class="tb-corner is-upside-down">{corner}</span>
        </>
      ) : (
        <>
          <span class="tb-title">{face.text}</span>
          <span class="tb-emblem">{glyph(face.symbol ?? Array.from(face.text)[0])}</span>
          <Lines lines={face.lines} />
          {face.about && <span class="tb-about">{face.about}</span>}
        </>
      )}
    </span>
  );
}

export function CardView({ card }: { card: Card }): JSX.Element {
  const { words } = useTable();
  const { face, back, marks } = card;
  return (
    <span class={classes("tb-card", face?.corner && "has-corner", !face && "is-down", offerClass(card))}>
      {face ? (
        <Front key={face.text} face={face} />
      ) : (
        <span class="tb-back" style={paint(back.colour)} role="img" aria-label={words.faceDown}>
          {back.symbol && <i>{glyph(back.symbol)}</i>}
        </span>
      )}
      {marks.length > 0 && (
        <span class="tb-marks">
          {marks.map(({ name, value }) =>
            value ? (
              <TokenView
                key={name}
                token={{ ...value, ...(value.shape !== "tag" && { text: `${name}: ${value.text}` }) }}
              />
            ) : (
              <Tag key={name} label={{ text: name }} />
            ),
          )}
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
  const copies = new Map<string, number>();
  // A card keeps its key when another leaves the pile, so only new cards are seen to arrive.
  const keyOf = ({ face }: Card): string => {
    const name = face?.text ?? "";
    copies.set(name, (copies.get(name) ?? 0) + 1);
    return `${name} ${copies.get(name)}`;
  };
  return (
    <span
      class={classes("tb-pile", isFanned ? "is-fanned" : size > 1 && "is-stacked", isShut && "is-shut")}
      style={{ "--count": cards.length }}
    >
      {size === 0 && <span class="tb-card is-missing" role="img" aria-label={words.empty} />}
      {cards.map((card) => (
        <CardView key={keyOf(card)} card={card} />
      ))}
      {among.length > 0 ? (
        <details class="tb-among">
          <summary class="tb-size" title={`${words.among}: ${tallied(among)}`}>
            {size}
          </summary>
          <p>
            <b>{words.among}</b> {tallied(among)}
          </p>
        </details>
      ) : (
        size > 1 && (isShut || !isFanned) && <b class="tb-size">{size}</b>
      )}
    </span>
  );
}
