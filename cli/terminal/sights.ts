import { isMark, type Kind, type Variable } from "../../dsl/model/game.ts";
import { itemOf, type Type } from "../../dsl/model/types.ts";
import { capitalised } from "../../dsl/source/wording.ts";
import type { Program } from "../../interpreter/ir/lowered.ts";
import type { Json } from "../../interpreter/text/ids.ts";
import type { Speaker } from "../../interpreter/text/speaker.ts";
import type { View } from "../../interpreter/view/view.ts";
import {
  type Index,
  indexLabel,
  readingsOf,
  type SeenPile,
  valueAtIndexes,
} from "../../workshop/table/scene/readings.ts";
import { terminalPhrasesIn } from "./phrases.ts";

/** One value or pile in words. It is `blank` when it is none, false or empty. */
export interface Cell {
  text: string;
  blank: boolean;
  /** Set when the value is a player, whom a grid shows by number. */
  seat?: number;
}

/** A variable or zone, as far as one view shows it. */
export interface Sight {
  name: string;
  indexes: Index[];
  /** By the id of each index. Undefined where the viewer cannot see. */
  at: (ids: readonly string[]) => Cell | undefined;
}

function valueCell(speaker: Speaker, type: Type, json: Json): Cell {
  return {
    text: indexLabel(speaker, type, json),
    blank: json === null || json === false || (Array.isArray(json) && json.length === 0),
    ...(type.is === "player" && typeof json === "number" && { seat: json }),
  };
}

/** Neighbours that look alike are counted: `Guard ×2, 3 face down`. */
function inRuns(texts: readonly string[], faceDown: string): string {
  const starts = [...texts.keys()].filter((at) => texts[at] !== texts[at - 1]);
  return starts
    .map((start, run) => {
      const [text = "", count] = [texts[start], (starts[run + 1] ?? texts.length) - start];
      return text.startsWith(faceDown) ? `${count} ${text}` : count > 1 ? `${text} ×${count}` : text;
    })
    .join(", ");
}

/** From the top card down. */
function pileCell(speaker: Speaker, kind: Kind, marks: readonly Variable[], pile: SeenPile): Cell {
  const { faceDown, amongThem, empty } = terminalPhrasesIn(speaker.language);
  const face = (card: Json): string => (card === null ? faceDown : indexLabel(speaker, itemOf(kind), card));
  const cards = pile.cards.toReversed().map((card) => {
    const notes = marks.flatMap(({ id, name, type }) => {
      const mark = valueCell(speaker, type, valueAtIndexes(card.marks, [id]) ?? null);
      return mark.blank ? [] : `${speaker.localised(name)}${type.is === "truth" ? "" : `: ${mark.text}`}`;
    });
    return face(card.card) + (notes.length > 0 ? ` (${notes.join(", ")})` : "");
  });
  const remembered = pile.somewhere.length > 0 ? `; ${amongThem(inRuns(pile.somewhere.map(face), faceDown))}` : "";
  return { text: (inRuns(cards, faceDown) || empty) + remembered, blank: cards.length === 0 };
}

/** Everything that a view shows of the table, in words. */
export function sightsOf(program: Program, speaker: Speaker, view: View): Sight[] {
  const marks = program.game.variables.filter(isMark);
  return readingsOf(program, speaker, view)
    .filter(({ isSeen }) => isSeen)
    .map(({ stored, indexes, at }) => {
      const cell = (json: Json): Cell =>
        "type" in stored
          ? valueCell(speaker, stored.type, json)
          : pileCell(speaker, stored.holds, marks, json as unknown as SeenPile);
      return {
        name: capitalised(speaker.localised(stored.name)),
        indexes,
        at: (ids) => {
          const json = at(ids);
          return json === undefined ? undefined : cell(json);
        },
      };
    });
}
