import type { JSX } from "preact";
import type { Face, FaceLine } from "../../workshop/table.ts";
import { classes } from "../ui/classes.ts";
import { glyph, paint } from "./paint.ts";

/** A heading's symbol is repeated for a number up to this, as on a real board. */
const MOST_REPEATS = 5;
/** How many pips stand down each side of a playing card, and where those in its middle stand, from 0 at the top to 1. */
const PIPS: ReadonlyMap<string, [number, number[]]> = new Map([
  ["2", [0, [0, 1]]],
  ["3", [0, [0, 0.5, 1]]],
  ["4", [2, []]],
  ["5", [2, [0.5]]],
  ["6", [3, []]],
  ["7", [3, [0.25]]],
  ["8", [3, [0.25, 0.75]]],
  ["9", [4, [0.5]]],
  ["10", [4, [1 / 6, 5 / 6]]],
]);

function inWords({ heading, values }: FaceLine): string {
  return values.length === 0 ? heading.text : `${heading.text}: ${values.map(({ text }) => text).join(", ")}`;
}

export function description({ text, lines, about }: Face): string {
  return [text, ...lines.map(inWords), about].filter(Boolean).join(". ");
}

function Line({ line: { heading, values }, face }: { line: FaceLine; face?: Face }): JSX.Element {
  const only = values.length === 1 ? values[0] : undefined;
  const times = Number(only?.text);
  const isTally = !face && heading.symbol !== undefined && times >= 1 && times <= MOST_REPEATS;
  // The card's emblem already says this, so a small card can do without it.
  const isEchoed = only?.symbol !== undefined && only.symbol === face?.symbol;
  return (
    <span class={classes("table-line", isTally && "is-tally", isEchoed && "is-echoed")}>
      <small class={classes(heading.symbol && "has-symbol")}>
        {heading.symbol && <i>{glyph(heading.symbol).repeat(isTally ? times : 1)}</i>}
        {!isTally && <span>{heading.text}</span>}
      </small>
      {!isTally &&
        values.map((value, at) => (
          <span key={at} class={classes("table-value", value.symbol && "has-symbol")} style={paint(value.colour)}>
            {value.symbol && <i>{glyph(value.symbol)}</i>}
            <span>{value.text}</span>
          </span>
        ))}
    </span>
  );
}

export function Lines({ lines, face }: { lines: FaceLine[]; face?: Face }): JSX.Element | null {
  if (lines.length === 0) return null;
  return (
    <span class="table-lines" role="img" aria-label={lines.map(inWords).join(". ")}>
      {lines.map((line) => (
        <Line key={line.column} line={line} face={face} />
      ))}
    </span>
  );
}

function Picture({ corner: [rank = "", suit], symbol }: { corner: string[]; symbol?: string }): JSX.Element {
  const [aSide, middle] = (suit === symbol && PIPS.get(rank)) || [0, []];
  const sides = Array.from({ length: aSide }, (_, at) => at / (aSide - 1));
  const places = [sides, middle, sides].flatMap((column, at) => column.map((down) => ({ across: at / 2, down })));
  if (places.length === 0) return <span class="table-emblem">{glyph(symbol)}</span>;
  return (
    <span class="table-pips">
      {places.map(({ across, down }) => (
        <i key={`${across} ${down}`} style={{ left: `${across * 100}%`, top: `${down * 100}%` }}>
          {glyph(symbol)}
        </i>
      ))}
    </span>
  );
}

export function isPlayingCard({ corner, lines, about }: Face): boolean {
  return corner !== undefined && lines.length === 0 && !about;
}

export function CardFace({ face }: { face: Face }): JSX.Element {
  const { corner = [], symbol, lines, text, about } = face;
  const index = corner.map((mark, at) => <i key={at}>{glyph(mark)}</i>);
  const longestWord = Math.max(...text.split(" ").map((word) => word.length));
  return (
    <span
      class="table-face"
      style={{ ...paint(face.colour), "--letters": longestWord }}
      role="img"
      aria-label={description(face)}
    >
      {isPlayingCard(face) ? (
        <>
          <span class="table-corner">{index}</span>
          <Picture corner={corner} symbol={symbol} />
          <span class="table-corner is-upside-down">{index}</span>
        </>
      ) : (
        <>
          <span class="table-title">{text}</span>
          <span class={classes("table-picture", !symbol && "is-initial")}>
            <i>{glyph(symbol ?? Array.from(text)[0])}</i>
          </span>
          <Lines lines={lines} face={face} />
          {about && <span class="table-about">{about}</span>}
        </>
      )}
    </span>
  );
}
