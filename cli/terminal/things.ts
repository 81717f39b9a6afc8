import { withIconsAsWords } from "../../workshop/art.ts";
import type { Area, Card, Pile, Thing } from "../../workshop/table.ts";
import type { TerminalPhrases } from "./phrases.ts";

const UNSEEN = "?";
const BLANK = "·";

function cardText({ face, marks }: Card, words: TerminalPhrases): string {
  const notes = marks.map(({ name, value }) => (value ? `${name}: ${value.text}` : name));
  return (face?.text ?? words.faceDown) + (notes.length > 0 ? ` (${notes.join(", ")})` : "");
}

/** Neighbours that look alike are counted: `Guard ×2, 3 face down`. */
function inRuns(texts: readonly string[], { faceDown }: TerminalPhrases): string {
  const starts = [...texts.keys()].filter((at) => texts[at] !== texts[at - 1]);
  return starts
    .map((start, run) => {
      const [text = "", count] = [texts[start], (starts[run + 1] ?? texts.length) - start];
      return text.startsWith(faceDown) ? `${count} ${text}` : count > 1 ? `${text} ×${count}` : text;
    })
    .join(", ");
}

/** From the top card down. */
function pileText({ cards, among }: Pile, words: TerminalPhrases): string {
  const texts = cards.toReversed().map((card) => cardText(card, words));
  return (inRuns(texts, words) || words.empty) + (among.length > 0 ? `; ${words.amongThem(inRuns(among, words))}` : "");
}

/** A board that lies in one cell of a grid is written as in 2/0/1. */
function thingText(thing: Thing, words: TerminalPhrases): string {
  switch (thing.is) {
    case "card":
      return cardText(thing, words);
    case "pile":
      return pileText(thing, words);
    case "token":
      return thing.text;
    case "counter":
    case "die":
      return String(thing.value ?? UNSEEN);
    case "heap":
      return thing.parts.map(({ cube, count }) => `${count} ${cube.text}`).join(", ");
    case "tracks":
      return thing.lanes.map(({ value }) => value).join("/");
    case "board":
      return thing.spots.map(({ areas }) => briefText(areas, words)).join("/");
    case "grid":
      return thing.rows.flatMap(({ cells }) => cells.map(({ areas }) => briefText(areas, words))).join("/");
  }
}

export function thingsIn(areas: readonly Area[]): Thing[] {
  return areas.flatMap(({ things }) => things);
}

/** What lies in one place of a plain scene, where only a secret is left out. */
export function fullText(areas: readonly Area[], words: TerminalPhrases): string {
  const texts = thingsIn(areas).map((thing) => thingText(thing, words));
  return texts.length > 0 ? texts.map(withIconsAsWords).join(", ") : UNSEEN;
}

function isBlank(thing: Thing): boolean {
  if (thing.is === "board") return thing.spots.every(({ areas }) => thingsIn(areas).some(isBlank));
  return thing.is === "pile" ? thing.size === 0 : thing.is === "token" && thing.isBlank === true;
}

/** For a grid, which is read at a glance: none, no and empty are a dot. */
export function briefText(areas: readonly Area[], words: TerminalPhrases): string {
  const [first] = thingsIn(areas);
  return first && isBlank(first) ? BLANK : fullText(areas, words);
}
