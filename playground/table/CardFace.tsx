import type { JSX } from "preact";
import { runsOf, wordsOfRuns } from "../../workshop/art.ts";
import type { Face, FaceLine, Label } from "../../workshop/table.ts";
import { classes } from "../ui/classes.ts";
import { useArt } from "./art.ts";
import { FullFace } from "./FullFace.tsx";
import { glyph, paint } from "./paint.ts";
import { RichText, useSign } from "./Signs.tsx";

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

/** For a screen reader, which is given each icon's name. */
function description({ text, lines, about }: Face, isIcon: (word: string) => boolean): string {
  const texts = [text, ...lines.map(inWords), about ?? ""].filter(Boolean);
  return texts.map((each) => wordsOfRuns(runsOf(each, isIcon))).join(". ");
}

function Value({ value }: { value: Label }): JSX.Element {
  const sign = useSign(value);
  return (
    <span class={classes("table-value", sign !== undefined && "has-symbol")} style={paint(value.colour)}>
      {sign && <i>{sign}</i>}
      <span>
        <RichText text={value.text} />
      </span>
    </span>
  );
}

function Line({ line: { heading, values }, face }: { line: FaceLine; face?: Face }): JSX.Element {
  const sign = useSign(heading);
  const only = values.length === 1 ? values[0] : undefined;
  const times = Number(only?.text);
  const isTally = !face && sign !== undefined && times >= 1 && times <= MOST_REPEATS;
  const emblem = only?.icon ?? only?.symbol;
  // The card's emblem already says this, so a small card can do without it.
  const isEchoed = emblem !== undefined && emblem === (face?.icon ?? face?.symbol);
  return (
    <span class={classes("table-line", isTally && "is-tally", isEchoed && "is-echoed")}>
      <small class={classes(sign !== undefined && "has-symbol")}>
        {sign && <i>{Array.from({ length: isTally ? times : 1 }, () => sign)}</i>}
        {!isTally && <span>{heading.text}</span>}
      </small>
      {!isTally && values.map((value, at) => <Value key={at} value={value} />)}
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

function Pips({ corner: [rank = "", suit], symbol }: { corner: string[]; symbol?: string }): JSX.Element {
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

export function isPlayingCard({ corner, lines, about, picture }: Face): boolean {
  return corner !== undefined && lines.length === 0 && !about && picture === undefined;
}

function PlainFace({ face }: { face: Face }): JSX.Element {
  const { lines, text, about } = face;
  const sign = useSign(face);
  return (
    <>
      <span class="table-title" dir="auto">
        <span>
          <RichText text={text} />
        </span>
      </span>
      <span class={classes("table-picture", !sign && "is-initial")}>
        <i>{sign ?? glyph(Array.from(text)[0])}</i>
      </span>
      <Lines lines={lines} face={face} />
      {about && (
        <span class="table-about" dir="auto">
          <RichText text={about} />
        </span>
      )}
    </>
  );
}

export function CardFace({ face }: { face: Face }): JSX.Element {
  const { corner = [], symbol, text, picture, isDesigned } = face;
  const art = useArt();
  const isFull = isDesigned === true || (picture !== undefined && art.picture(picture) !== undefined);
  const index = corner.map((mark, at) => <i key={at}>{glyph(mark)}</i>);
  const longestWord = Math.max(...text.split(" ").map((word) => word.length));
  return (
    <span
      class={classes("table-face", isFull && !isPlayingCard(face) && "is-full")}
      style={{ ...paint(face.colour), "--letters": longestWord }}
      role="img"
      aria-label={description(face, (word) => art.icon(word) !== undefined)}
    >
      {isPlayingCard(face) ? (
        <>
          <span class="table-corner">{index}</span>
          <Pips corner={corner} symbol={symbol} />
          <span class="table-corner is-upside-down">{index}</span>
        </>
      ) : isFull ? (
        <FullFace face={face} />
      ) : (
        <PlainFace face={face} />
      )}
    </span>
  );
}
