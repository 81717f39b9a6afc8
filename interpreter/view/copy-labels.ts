import type { Choice } from "../../dsl/model.ts";
import type { Program } from "../ir/lowered.ts";
import { marksShown } from "../runtime/options.ts";
import { idOf, indexValues } from "../text/ids.ts";
import type { Speaker } from "../text/speaker.ts";

/** A pile counts from 0 at the bottom. */
export interface CardAt {
  zone: string;
  index: string[];
  position: number;
}

export interface CopyOnOffer {
  /** The words that set it apart from the copies beside it, if there are any. */
  note: string;
  at?: CardAt;
  /** One above it looks the same. It is numbered last, so `bear#2` is the second sort of bear however many are alike. */
  isSpare: boolean;
}

/** `rows` are the cards' whereabouts: each one's place, position and marks. */
export function describeCopies(
  narrator: { program: Program; speaker: Speaker; place(number: number): string },
  choice: Choice,
  faces: readonly number[],
  rows: readonly number[][],
): CopyOnOffer[] {
  const { speaker, program } = narrator;
  const marks = rows.length > 0 ? marksShown(program, choice) : [];
  const looks = rows.map((row, index) => [faces[index], ...row.toSpliced(1, 1)].join());
  return rows.map((row, index) => {
    const [place = 0, position = -1, ...values] = row;
    const differs = (column: number): boolean =>
      rows.some((other, at) => faces[at] === faces[index] && other[column] !== row[column]);
    const isSpare = looks.lastIndexOf(looks[index] ?? "") > index;
    const isMatched = isSpare || looks.indexOf(looks[index] ?? "") < index;
    const notes = [
      ...(differs(0) && place !== 0 ? [narrator.place(place)] : []),
      ...marks.flatMap(({ name, type }, at) =>
        differs(2 + at) ? `${speaker.localised(name)}: ${speaker.label(type, values[at] ?? 0)}` : [],
      ),
      ...(isMatched ? [speaker.phrases.blindCard(position + 1).toLowerCase()] : []),
    ];
    if (position < 0) return { note: isMatched ? "" : notes.join(", "), isSpare };
    const { zone, index: flat } = program.layout.place(place);
    const indexes = indexValues(zone.per, program.layout.zones.get(zone)?.extents ?? [], flat);
    const at = { zone: zone.id, index: indexes.map(({ type, value }) => idOf(type, value)), position };
    return { note: notes.join(", "), at, isSpare };
  });
}
