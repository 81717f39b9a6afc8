import { ICON_IN_TEXT, iconWord } from "../../dsl/model.ts";

/** A stretch of a card's text. All of it is the designer's, to be shown as text. */
export type Run =
  | { is: "text"; text: string; isBold: boolean; isItalic: boolean }
  | { is: "break" }
  /** `word` is the icon's, and `text` is what was typed between the braces. */
  | { is: "icon"; word: string; text: string };

type Style = "isBold" | "isItalic";
/** A mark that has found no partner is shown as it was typed. */
type Piece = Run | { is: "mark"; text: string; styles: Style[]; opens: boolean; closes: boolean; step?: 1 | -1 };

/** CardMaker writes a new line as `\n`, sheets for Squib as `%n`, and nanDECK as `\13\`. */
const BREAK = String.raw`\r\n?|\n|\\n|(?<!\d)%n|\\13\\|<br ?/?>`;
const TOKEN = new RegExp(String.raw`${ICON_IN_TEXT.source}|(${BREAK})|<(/?)(b|strong|i|em)>|\\(\*)|\*+|_+`, "giu");
const STYLES: Style[][] = [["isItalic"], ["isBold"], ["isItalic", "isBold"]];
/** Letters of scripts that put spaces between words, and digits. */
const IN_WORD = /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}]/u;

function plain(text: string): Run {
  return { is: "text", text, isBold: false, isItalic: false };
}

/** Stars hug their words, so `2 * 3`, `2*3*4`, `5*` and `snake_case` are left alone, and so is a blank such as `___`. */
function emphasis(text: string, before: string, after: string): Piece {
  const styles = text.startsWith("_") && text.length > 1 ? undefined : STYLES[text.length - 1];
  if (!styles) return plain(text);
  const isApart = (beside: string): boolean =>
    text.length > 1 ? !/\d/.test(before) || !/\d/.test(after) : !IN_WORD.test(beside);
  const [opens, closes] = [/\S/.test(after) && isApart(before), /\S/.test(before) && isApart(after)];
  return { is: "mark", text, styles, opens, closes };
}

function piecesOf(text: string, isIcon: (word: string) => boolean): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  for (const match of text.matchAll(TOKEN)) {
    const { 0: whole, 1: typed, 2: lineEnd, 3: slash, 4: tag, 5: star, index } = match;
    pieces.push(plain(text.slice(at, index)));
    at = index + whole.length;
    if (typed !== undefined)
      pieces.push(isIcon(iconWord(typed)) ? { is: "icon", word: iconWord(typed), text: typed } : plain(whole));
    else if (lineEnd) pieces.push({ is: "break" });
    else if (star) pieces.push(plain(star));
    else if (tag)
      pieces.push({
        is: "mark",
        text: whole,
        styles: [/^[bs]/i.test(tag) ? "isBold" : "isItalic"],
        opens: !slash,
        closes: !!slash,
      });
    else pieces.push(emphasis(whole, text.charAt(index - 1), text.charAt(at)));
  }
  return [...pieces, plain(text.slice(at))];
}

/** Stars pair up within a line, so that those which start the lines of a list or a footnote stay. Tags may span lines. */
function pairMarks(pieces: readonly Piece[]): void {
  const open = new Map<string, Piece & { is: "mark" }>();
  for (const piece of pieces) {
    if (piece.is === "break") for (const key of open.keys()) if (!key.startsWith("<")) open.delete(key);
    if (piece.is !== "mark") continue;
    const key = piece.text.replace("/", "").toLowerCase();
    const opener = piece.closes ? open.get(key) : undefined;
    if (opener) {
      [opener.step, piece.step] = [1, -1];
      open.delete(key);
    } else if (piece.opens) open.set(key, piece);
  }
}

/** A card's text as runs. A `{word}` that is no icon stays as it was typed. */
export function runsOf(text: string, isIcon: (word: string) => boolean): Run[] {
  const pieces = piecesOf(text, isIcon);
  pairMarks(pieces);
  const depth = { isBold: 0, isItalic: 0 };
  const runs: Run[] = [];
  for (const piece of pieces) {
    if (piece.is === "break" || piece.is === "icon") runs.push(piece);
    else if (piece.is === "mark" && piece.step) for (const style of piece.styles) depth[style] += piece.step;
    else if (piece.text !== "") {
      const [last, isBold, isItalic] = [runs.at(-1), depth.isBold > 0, depth.isItalic > 0];
      if (last?.is === "text" && last.isBold === isBold && last.isItalic === isItalic) last.text += piece.text;
      else runs.push({ is: "text", text: piece.text, isBold, isItalic });
    }
  }
  return runs;
}

/** For a terminal or a log, which has no icons: `2{wood}` is “2 wood”. A text with none is left just as it is. */
export function withIconsAsWords(text: string): string {
  return text.search(ICON_IN_TEXT) < 0 ? text : wordsOfRuns(runsOf(text, () => true));
}

/** For a terminal or a screen reader: the words alone, with each icon's name in its place. */
export function wordsOfRuns(runs: readonly Run[]): string {
  const spoken = runs.map((run, at) => {
    if (run.is !== "icon") return run.is === "break" ? "\n" : run.text;
    const [before, after] = [runs[at - 1], runs[at + 1]];
    const isJoined = before?.is === "icon" || (before?.is === "text" && /[\p{L}\p{N}]$/u.test(before.text));
    return `${isJoined ? " " : ""}${run.text}${after?.is === "text" && /^[\p{L}\p{N}]/u.test(after.text) ? " " : ""}`;
  });
  return spoken.join("");
}
