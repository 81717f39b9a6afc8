import type { Edit } from "../../source/edits.ts";
import { type IndentFix, likelyMoves, moveHint, NOT_LINED_UP } from "../../source/indentation.ts";
import {
  CLOSERS,
  endOfLine,
  isContinuation,
  linesOf,
  opensProse,
  unclosed,
  withoutQuoted,
  type YamlLine,
} from "./lines.ts";

/** A guess at what the designer did. It is believed if the text reads better after its edits. */
export interface YamlMistake {
  start: number;
  end: number;
  message: string;
  hint: string;
  edits: Edit[];
  /** Text that the edits blank, because there is no telling what it should have been. */
  lost?: string;
  /** The line may be as it was meant, so the guess is believed only if it explains more than one complaint. */
  isBold?: boolean;
}

/** The text, and the line at which reading it went wrong. */
interface ErrorSite {
  source: string;
  lines: YamlLine[];
  index: number;
}

type Finding = Pick<YamlMistake, "start" | "end" | "message" | "hint">;

function finding(start: number, length: number, message: string, hint: string): Finding {
  return { start, end: start + length, message, hint };
}

function replacing(start: number, end: number, text: string): Edit[] {
  return [{ start, end, text }];
}

function blanking(source: string, start: number, end: number): Pick<YamlMistake, "edits" | "lost"> {
  const lost = source.slice(start, end);
  return { lost, edits: replacing(start, end, lost.replace(/[^\n]/g, " ")) };
}

/** The index of the last line in the run after line `index` that passes the test. */
function lastOfRun(lines: YamlLine[], index: number, test: (line: YamlLine) => boolean): number {
  const next = lines.findIndex((line, at) => at > index && !test(line));
  return (next < 0 ? lines.length : next) - 1;
}

function valueEnd({ lines, index }: ErrorSite): number {
  return endOfLine(lines[lastOfRun(lines, index, isContinuation)] as YamlLine);
}

function indenting(line: YamlLine, indent: number): Edit {
  return { start: line.start, end: line.first, text: " ".repeat(Math.max(0, indent)) };
}

export function inQuotes(text: string): string {
  return text.includes('"') ? `'${text.replaceAll("'", "''")}'` : `"${text}"`;
}

/** Tabs are read as every width that fits, and all in the file at once, because one editor setting put them all in. */
function tabs({ source, lines }: ErrorSite, line: YamlLine): YamlMistake[] {
  const margin = (each: YamlLine): string => source.slice(each.start, each.first);
  if (!margin(line).includes("\t")) return [];
  const tabbed = lines.filter((each) => /^ *\t/.test(margin(each)) && each.is !== "prose");
  const first = tabbed[0] ?? line;
  const hint =
    tabbed.length > 1 ? `indent with spaces, on all ${tabbed.length} lines that have tabs` : "indent with spaces";
  const found = finding(first.start + margin(first).indexOf("\t"), 1, "YAML does not allow a tab for indenting", hint);
  const atWidth = (width: number): Edit[] =>
    tabbed.map((each) => indenting(each, margin(each).replaceAll("\t", " ".repeat(width)).length));
  if (tabbed.length > 1) return [2, 4, 8].map((width) => ({ ...found, edits: atWidth(width) }));
  // A lone tab says nothing of its depth, so the line is put where it fits best.
  const outline = lines.filter((each, index) => !isContinuation(each) || each === line || lines[index - 1] === line);
  const at = outline.indexOf(line);
  const opens = opensProse(line) ? "must" : line.opens;
  const depths = likelyMoves(outline.with(at, { ...line, opens, indent: 0.5 }), at)
    .filter((move) => move.index === at && move.count === 1 && Number.isInteger(move.indent))
    .map((move) => move.indent);
  const above = lines[lines.indexOf(line) - 1];
  const following = (above?.indent ?? 0) + (above?.text.endsWith(":") ? 2 : 0);
  const isRule = above?.is === "prose" && !/^\w+:/.test(line.text);
  return (isRule ? [following] : [...depths, following, following + 2]).map((depth) => ({
    ...found,
    edits: [indenting(line, depth)],
  }));
}

function secondDocument({ source }: ErrorSite, line: YamlLine): YamlMistake[] {
  if (!/^(?:---|\.\.\.)$/.test(line.text)) return [];
  const message = `\`${line.text}\` ends a document, and a file holds only one`;
  return [{ ...finding(line.first, 3, message, "delete this line"), ...blanking(source, line.first, endOfLine(line)) }];
}

function missingColon(_: ErrorSite, line: YamlLine): YamlMistake[] {
  const [, word, gap = "", rest = ""] = /^([\p{L}\p{N}_.]+)(:|\s*[=;]\s*|\s+|$|(?=[{[]))(.*)$/u.exec(line.text) ?? [];
  if (word === undefined || line.is !== "other") return [];
  const message = gap === ":" ? `a space is missing after \`${word}:\`` : `a colon is missing after \`${word}\``;
  const end = line.first + word.length;
  const found = finding(line.first, word.length, message, `write \`${`${word}: ${rest}`.trim()}\``);
  return [{ ...found, edits: replacing(end, end + gap.length, ": ") }];
}

function missingDash({ lines, index }: ErrorSite, line: YamlLine): YamlMistake[] {
  const isInList = [lines[index - 1], lines[index + 1]].some((other) => other?.is === "item");
  if (line.is !== "other" || !isInList || !/^-?[^\s:]+$/.test(line.text)) return [];
  const item = line.text.replace(/^-/, "");
  const message = "each line of a list starts with a dash and a space";
  const found = finding(line.first, line.text.length, message, `write \`- ${item}\``);
  return [{ ...found, edits: replacing(line.first, endOfLine(line) - item.length, "- ") }];
}

export const CUT_AT_HASH = "YAML takes this `#` for the start of a comment, and drops the rest of the line";

/** In `{ about: the # of cards }` the closing bracket is there, but inside what YAML takes for a comment. */
function bracketInComment({ source }: ErrorSite, line: YamlLine): YamlMistake[] {
  const end = endOfLine(line);
  const [comment = ""] = /^[ \t]+#.*/.exec(source.slice(end, end + 2_000)) ?? [];
  const isCut = /^[{[]/.test(line.value) && unclosed(line.value) !== undefined;
  if (!isCut || unclosed(line.value + comment) !== undefined) return [];
  const found = finding(end + comment.indexOf("#"), 1, CUT_AT_HASH, "put the value that holds the `#` in quotes");
  return [{ ...found, ...blanking(source, line.valueStart, end + comment.length) }];
}

export function neverClosed(mark: string): Pick<YamlMistake, "message" | "hint"> {
  return { message: `this \`${mark}\` is never closed`, hint: `add the missing \`${CLOSERS[mark]}\`` };
}

function openBracket(site: ErrorSite, line: YamlLine): YamlMistake[] {
  const end = valueEnd(site);
  const value = site.source.slice(line.valueStart, end).replace(/ #.*/g, (comment) => " ".repeat(comment.length));
  const open = unclosed(value);
  if (open === undefined || unclosed(line.value) === undefined || bracketInComment(site, line).length > 0) return [];
  const mark = value.charAt(open);
  const { message, hint } = neverClosed(mark);
  const found = finding(line.valueStart + open, 1, message, hint);
  const blanked = { ...found, ...blanking(site.source, line.valueStart, end) };
  // An inner bracket might close anywhere, but the outermost closes at the end.
  return open === 0 ? [{ ...found, edits: replacing(end, end, CLOSERS[mark] ?? "") }, blanked] : [blanked];
}

/** A mark that YAML takes for its own, in a value with no brackets round it. */
function markInPlainValue({ value, valueStart }: YamlLine): Finding | undefined {
  const quote = `put the whole value in quotes: ${inQuotes(value)}`;
  if (/^[@`%*,]|^[|>].*[^-+\d]|^"[^"]*"\s*\S|^'[^']*'\s+\S|^\{[^}:]*\}\s*[^\s,}]|^\[[^\]]*\]\s*[^\s,\]]/.test(value))
    return finding(valueStart, 1, `YAML cannot read this value, because it starts with \`${value.charAt(0)}\``, quote);
  const colon = /^[{["']/.test(value) ? -1 : value.search(/:(?: |$)/);
  if (colon < 0) return undefined;
  const closer = /[\]}]$/.exec(value)?.[0];
  if (closer === "}" && !value.includes("{"))
    return finding(valueStart, 1, "a `{` is missing before this", `write \`{ ${value}\``);
  const hint = /^[\p{L}\p{N}_]+(?::|(?:,|(?<=\d)) +[\p{L}_]+:)/u.test(value)
    ? `give each entry its own line, or ${quote}`
    : quote;
  return finding(valueStart + colon, 1, "YAML takes this second colon for the start of another entry", hint);
}

function markInQuotes({ value, valueStart }: YamlLine): Finding | undefined {
  const apostrophe = /^'.*'$/.test(value) ? value.search(/(?<=\p{L})'\p{L}/u) : -1;
  if (apostrophe >= 0)
    return finding(valueStart + apostrophe, 1, "this apostrophe ends the quotes early", "write it twice: `''`");
  const backslash = value.startsWith('"') ? value.search(/(?<!\\)\\[^\\"nt]/) : -1;
  if (backslash < 0) return undefined;
  return finding(
    valueStart + backslash,
    1,
    "inside double quotes, YAML cannot read this `\\`",
    "write it twice: `\\\\`",
  );
}

function markInBrackets({ value, valueStart }: YamlLine): Finding | undefined {
  if (!/^[{[]/.test(value)) return undefined;
  // Quotes count only at the start of a value, so those after `announce` protect nothing.
  const bare = withoutQuoted(value.replace(/([\p{L}\p{N})] +)"([^"]*)"/gu, "$1_$2_"));
  const at = (pattern: RegExp, message: (found: string) => string, hint: string): Finding | undefined => {
    const [start, end] = pattern.exec(bare)?.indices?.[1] ?? [];
    if (start === undefined || end === undefined) return undefined;
    return finding(valueStart + start, end - start, message(value.slice(start, end)), hint);
  };
  return (
    at(/[,{[]\s*(,)/d, () => "there is nothing before this comma", "delete it") ??
    at(
      /(?:[\]}]|:\s+[^\s,{[][^,:{[]*?)\s+([\p{L}_]+):\s/du,
      (word) => `a comma is missing before \`${word}\``,
      "separate the entries inside `{ }` with commas",
    ) ??
    at(
      /[{,]\s*([\p{L}_]+)\s+[{[]/du,
      (word) => `a colon is missing after \`${word}\``,
      "write each entry inside `{ }` as `name: value`",
    ) ??
    at(
      /[\p{L}\p{N}_(] *([[{])/du,
      (mark) => `inside YAML's brackets, a value cannot hold a \`${mark}\``,
      "put that value in quotes",
    ) ??
    at(/^\{[^[]*(\])/d, () => "this `]` closes nothing", "add the `[` that opens the list") ??
    (bare.split(/[[{]/).length < bare.split(/[\]}]/).length || bare.endsWith(",")
      ? at(/([,\]}])$/d, (mark) => `this \`${mark}\` is left over`, "delete it, or add the bracket that it needs")
      : undefined)
  );
}

function strayMark(site: ErrorSite, line: YamlLine): YamlMistake[] {
  const found =
    line.is === "other" ? undefined : (markInQuotes(line) ?? markInPlainValue(line) ?? markInBrackets(line));
  return found ? [{ ...found, ...blanking(site.source, line.valueStart, valueEnd(site)) }] : [];
}

function lineUp(line: YamlLine, indent: number, edits: Edit[]): YamlMistake {
  return { ...finding(line.first, line.key.length, NOT_LINED_UP, moveHint(line.indent, indent)), edits };
}

/** Under `|` or `>`, the first line sets the margin, and no later one may stand to the left of it. */
function leftOfProse({ lines, index }: ErrorSite, line: YamlLine): YamlMistake[] {
  const ownerAt = lines.findLastIndex((each, at) => at < index && each.is !== "prose");
  const [owner, first] = [lines[ownerAt], lines[ownerAt + 1]];
  if (!owner || first?.is !== "prose" || first === line || line.is === "prose") return [];
  if (line.is === "entry" && !/\s/.test(line.text.split(":")[0] ?? "")) return [];
  const firstIsOdd = line.indent > owner.indent && (line.indent - owner.indent) % 2 === 0;
  const [odd, indent] = firstIsOdd ? [first, line.indent] : [line, first.indent];
  return [lineUp(odd, indent, [indenting(odd, indent)])];
}

function misaligned({ lines, index }: ErrorSite): YamlMistake[] {
  const outline = lines.filter((line) => !isContinuation(line));
  const at = outline.findLastIndex((line) => line.number <= (lines[index]?.number ?? 0));
  const mistake = (move: IndentFix): YamlMistake => {
    const [line, next] = [outline[move.index] as YamlLine, outline[move.index + move.count]];
    const block = lines.filter(({ number }) => number >= line.number && number < (next?.number ?? number + 1));
    const edits = (move.count > 1 ? block : [line]).map((each) =>
      indenting(each, each.indent + move.indent - line.indent),
    );
    const fillsEmptyKey = line === lines[index] && move.indent > line.indent;
    return { ...lineUp(line, move.indent, edits), isBold: line.is !== "item" && move.indent > 0 && !fillsEmptyKey };
  };
  return at < 0 ? [] : likelyMoves(outline, at).slice(0, 3).map(mistake);
}

function siteAt(source: string, lineNumber: number): ErrorSite {
  const lines = linesOf(source);
  const index = lines.findLastIndex((line) => line.number <= lineNumber);
  return { source, lines, index: Math.max(0, index) };
}

/** Runs a guess on the line and its neighbours, because YAML gives up a line early or late. */
function around(site: ErrorSite, guess: (site: ErrorSite, line: YamlLine) => YamlMistake[]): YamlMistake[] {
  const { lines, index } = site;
  const owner = (from: number): number => lines.findLastIndex((line, at) => at <= from && !isContinuation(line));
  return [...new Set([owner(index), owner(index - 1), index, index + 1])].flatMap((at) => {
    const line = lines[at];
    return line ? guess({ ...site, index: at }, line) : [];
  });
}

/** What may have gone wrong where YAML can read a line, but what it reads makes no sense. The likeliest is first. */
export function layoutGuesses(source: string, lineNumber: number): YamlMistake[] {
  const site = siteAt(source, lineNumber);
  return [...around(site, missingColon), ...misaligned(site).filter(({ edits }) => edits.length === 1)];
}

/** What may have gone wrong where YAML gave up, the likeliest first. */
export function guesses(source: string, lineNumber: number): YamlMistake[] {
  const site = siteAt(source, lineNumber);
  // An open quote runs on to the next one, however far down that is.
  const quoteAt = site.lines.findIndex(
    (line) => line.is === "entry" && /["']/.test(line.value.charAt(unclosed(line.value) ?? -1)),
  );
  const quote = quoteAt <= site.index ? site.lines[quoteAt] : undefined;
  return [
    ...[tabs, secondDocument].flatMap((guess) => around(site, guess)),
    ...(quote && !markInQuotes(quote) ? openBracket({ ...site, index: quoteAt }, quote) : []),
    ...[bracketInComment, openBracket, leftOfProse, missingDash, missingColon, strayMark].flatMap((guess) =>
      around(site, guess),
    ),
    ...misaligned(site),
  ];
}

/** When no guess helps, the line is given up with all that stands under it. */
export function lastResort(source: string, lineNumber: number, offset: number): YamlMistake {
  const { lines, index } = siteAt(source, lineNumber);
  const line = lines[index];
  const last = lines[lastOfRun(lines, index, (each) => each.indent > (line?.indent ?? 0))];
  const hint = "check its indentation, colons, commas and brackets; a value with unusual marks needs quotes";
  return {
    ...finding(offset, 1, "this line does not fit the YAML around it", hint),
    ...blanking(source, line?.start ?? 0, last ? endOfLine(last) : 0),
  };
}
