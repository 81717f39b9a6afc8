import { sum } from "d3-array";
import type { FaceLine } from "../../table/scene/model.ts";
import type { PaperFace } from "../kit/paper-faces.ts";

export const CARD = { width: 63, height: 88 };
const POINT = 25.4 / 72;
export const LEADING = 1.25;

/** Inside the frame, without the tag above and the stamp below. */
const ROOM = { width: 51, height: 68 };
const TITLE_SIZES = [15, 13, 11, 9];
const TEXT_SIZES = [9.5, 8.5, 7.5, 7, 6];
/** Above each line of facts and each paragraph. */
export const GAP = 1.3;
const [SMALLEST_EMBLEM, LARGEST_EMBLEM] = [11, 32];

/** In ems, and never less than the letter takes in bold Arial. */
function widthOf(text: string): number {
  let width = 0;
  for (const letter of text.normalize("NFD").replace(/\p{M}/gu, "")) {
    if (/[ijl.,' I]/.test(letter)) width += 0.28;
    else if (/[ft:;!()-]/.test(letter)) width += 0.34;
    else if (letter === "r") width += 0.39;
    else if (/[aceksvxyz\d]/.test(letter)) width += 0.56;
    else if (/[bdghnopqu]/.test(letter)) width += 0.62;
    else width += /[wA-LN-VX-Z]/.test(letter) ? 0.78 : 1;
  }
  return width;
}

/** The height of a text that is wrapped to a width, at a size in points. */
export function heightOf(text: string, size: number, width: number): number {
  const room = width / (size * POINT);
  let [lines, used] = [1, 0];
  for (const word of text.split(/[ \n]+/)) {
    const length = widthOf(word);
    if (used > 0 && used + length > room) [lines, used] = [lines + 1, 0];
    lines += Math.floor(length / room);
    used += (length % room) + widthOf(" ");
  }
  return lines * size * POINT * LEADING;
}

function lineAsSet({ heading, values }: FaceLine): string {
  const [head, ...rest] = [heading, ...values].map(({ text, symbol }) => (symbol ? `MM${text}` : text));
  return `${head}: ${rest.join(", ")}`;
}

export interface Fit {
  /** In points. */
  title: number;
  text: number;
  /** The emblem's diameter, or 0 if there is no room for one. */
  emblem: number;
  /** False if even the smallest type runs off the card. */
  isWhole: boolean;
}

/** The largest type at which a face fits. It is worked out rather than measured, so that the pages need no script. */
export function fitOf(face: PaperFace): Fit {
  const title =
    TITLE_SIZES.find(
      (size) =>
        heightOf(face.text, size, ROOM.width) < 12 &&
        face.text.split(" ").every((word) => widthOf(word) * size * POINT < ROOM.width),
    ) ?? 8;
  const paragraphs = [...face.lines.map(lineAsSet), ...face.texts];
  const room = ROOM.height - heightOf(face.text, title, ROOM.width) - 2 * GAP;
  const spare = (size: number): number => room - sum(paragraphs, (text) => heightOf(text, size, ROOM.width) + GAP);
  const roomy = TEXT_SIZES.slice(0, 2).find((size) => spare(size) >= SMALLEST_EMBLEM + 3);
  const text = roomy ?? TEXT_SIZES.find((size) => spare(size) >= 0);
  const emblem = roomy ? Math.min(LARGEST_EMBLEM, Math.floor(spare(roomy) - 3)) : 0;
  return { title, text: text ?? Math.min(...TEXT_SIZES), emblem, isWhole: text !== undefined };
}
