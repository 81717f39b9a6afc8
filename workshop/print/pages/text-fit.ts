/** The room that text takes. It is worked out rather than measured, so that the pages need no script. */
import { sum } from "d3-array";
import type { Run } from "../../art/text-runs.ts";

export const POINT = 25.4 / 72;
export const LEADING = 1.25;

/** Arial's letters by their width in ems, rounded up. Any other of ASCII is as wide as a digit. */
const REGULAR = widths({
  "ijl'": 0.23,
  " !,./:;I[\\]ft|": 0.28,
  "()-`r{}": 0.34,
  '"*': 0.39,
  Jcksvxyz: 0.5,
  "+<=>~FTZ": 0.62,
  "&ABEKPSVXY": 0.67,
  CDHNRUw: 0.73,
  GOQ: 0.78,
  "Mm%": 0.85,
  "W@": 1,
});
const BOLD = widths({
  " ',./I\\ijl|": 0.28,
  "!()-:;[]`ft": 0.34,
  "*r{}": 0.39,
  '"z': 0.5,
  "+<=>~^?FLTZbdghnopqu": 0.62,
  EPSVXY: 0.67,
  "&ABCDHKNRU": 0.73,
  GOQw: 0.78,
  "Mm%": 0.89,
  "W@": 1,
});
const DIGIT = 0.56;
const ICON = 1.2;

/** Other scripts come from whatever font the system has, so these are the widths in a wide one, before any bold. */
const SCRIPTS: [RegExp, number][] = [
  [/[\p{M}\p{Cf}](?<!\p{Mc})/u, 0],
  [/[\u00A0‘’·]/, 0.28],
  [/[«»“”„–−×÷±°]/, 0.6],
  [/[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}]/u, 1.3],
  [/[жмфшщыюæœφψω]/, 0.84],
  [/[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Thai}\p{Ll}]/u, 0.62],
  [/[ЖМФШЩЫЮÆŒ]/, 1.05],
  [/\p{Lu}/u, 0.8],
];
/** A line may end after any letter of Chinese or Japanese, unless a closing mark or a small kana follows. */
const UNBREAKABLE =
  /[ \t]+|[「『（【]*[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}][、。，．：；！？」』）】ー々ゃゅょっャュョッ.,:;!?)]*|[^ \t「『（【\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+|./gu;

function widths(groups: Record<string, number>): Map<string, number> {
  return new Map(
    Object.entries(groups).flatMap(([letters, width]) => Array.from(letters, (letter) => [letter, width])),
  );
}

function widthOf(text: string, isBold: boolean): number {
  // Hangul would come apart into its letters.
  const letters = text.replace(/\p{sc=Latin}+/gu, (latin) => latin.normalize("NFD"));
  return sum(letters, (letter) => {
    if (letter <= "~") return (isBold ? BOLD : REGULAR).get(letter) ?? DIGIT;
    const width = SCRIPTS.find(([script]) => script.test(letter))?.[1];
    return width === undefined ? 1.03 : width * (isBold ? 1.1 : 1);
  });
}

/** Each line of a text, as the widths in ems of its unbroken stretches. A space is negative, since it may hang past the end. */
export type Measured = number[][];

export function measured(runs: readonly Run[], isAllBold = false): Measured {
  const lines: Measured = [[0]];
  // An icon is held to its neighbours, which may take a line too many but never one too few.
  const add = (width: number): void => void lines.at(-1)?.push((lines.at(-1)?.pop() ?? 0) + width);
  for (const run of runs) {
    if (run.is === "break") lines.push([0]);
    else if (run.is === "icon") add(ICON);
    else
      for (const stretch of run.text.match(UNBREAKABLE) ?? []) {
        const isSpace = /^[ \t]/.test(stretch);
        add(isSpace ? 0 : widthOf(stretch, isAllBold || run.isBold));
        if (isSpace) lines.at(-1)?.push(-widthOf(" ", false), 0);
        else if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(stretch)) lines.at(-1)?.push(0);
      }
  }
  return lines;
}

export function plainRuns(text: string, isBold = false): Run[] {
  return [{ is: "text", text, isBold, isItalic: false }];
}

/** The width of a text that is not wrapped, at a size in points. */
export function lengthOf(text: Measured, size: number): number {
  return Math.max(...text.map((line) => sum(line, Math.abs))) * size * POINT;
}

export function longestWordOf(text: Measured, size: number): number {
  return text.flat().reduce((longest, width) => Math.max(longest, width), 0) * size * POINT;
}

/** How many lines a text takes when it is wrapped to a width, at a size in points. */
export function linesOf(text: Measured, size: number, width: number): number {
  const room = Math.max(1, width / (size * POINT));
  let lines = 0;
  for (const line of text) {
    let used = 0;
    lines++;
    for (const length of line) {
      if (used > 0 && length > 0 && used + length > room) [lines, used] = [lines + 1, 0];
      used += Math.abs(length);
      // A word that is longer than the line is broken between two letters, which wastes less than one.
      for (; length > room && used > room; lines++) used -= Math.max(1, room - 1);
    }
  }
  return lines;
}

export function heightOf(text: Measured, size: number, width: number): number {
  return linesOf(text, size, width) * size * POINT * LEADING;
}
