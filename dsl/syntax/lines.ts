import type { IToken } from "chevrotain";
import {
  type Indented,
  likelyMoves,
  moved,
  moveHint,
  NOT_LINED_UP,
  stumbles,
  usualStep,
} from "../source/indentation.ts";
import { LIMITS } from "../source/limits.ts";
import type { Problems } from "../source/problems.ts";
import { type Snippet, type Span, spanIn } from "../source/spans.ts";
import { endOf } from "./keywords.ts";
import { mayMeanDeclaration } from "./syntax-errors.ts";
import { LineBreak, lexer } from "./tokens.ts";

/** One sentence or heading, however many lines it was wrapped over, with the block indented under it. */
export interface Line {
  tokens: IToken[];
  indent: number;
  children: Line[];
}

const TAB_WIDTH = 4;
/** These need something on both sides, so a line may be broken before or after one. */
const JOINERS = [",", "+", "-", "*", "/", "and", "or", "then", "else", "where", "from", "to", "otherwise"];
const LEAVES_OPEN = new Set([...JOINERS, "(", "[", "="]);
const CARRIES_ON = new Set([...JOINERS, ")", "]", "by", "when", "starting"]);

export function spanOfLine(line: Line, snippet: Snippet): Span {
  const [first, last] = [line.tokens[0], line.tokens.at(-1)];
  return spanIn(snippet, first?.startOffset ?? 0, last ? endOf(last) : 0);
}

function marginBefore(text: string, offset: number): string {
  return text.slice(text.lastIndexOf("\n", offset) + 1, offset);
}

function indentBefore(text: string, offset: number, tabWidth = TAB_WIDTH): number {
  let width = 0;
  for (const character of marginBefore(text, offset)) width += character === "\t" ? tabWidth - (width % tabWidth) : 1;
  return width;
}

/** A word processor's minus and German quotes, swapped one for one. Texts are cut from the original, so they keep theirs. */
function withPlainMarks(text: string): string {
  return text.replace(/[–−]/g, "-").replace(/„([^„“”\n]*)[“”]/g, "“$1”");
}

function physicalLines(text: string): Line[] {
  const lines: Line[] = [];
  let current: Line | undefined;
  for (const token of lexer.tokenize(withPlainMarks(text)).tokens) {
    if (token.tokenType === LineBreak) current = undefined;
    else if (current) current.tokens.push(token);
    else lines.push((current = { tokens: [token], indent: indentBefore(text, token.startOffset), children: [] }));
  }
  return lines;
}

/** An open bracket alone does not join lines: a forgotten `)` would then swallow the rest of the file. */
function continues(above: Line, line: Line): boolean {
  const [last, first] = [above.tokens.at(-1)?.image ?? "", line.tokens[0]?.image ?? ""];
  if (last === ":" || line.indent < above.indent) return false;
  if (line.indent === above.indent) return last === "," || [")", "]", "and", "or", "where"].includes(first);
  const endsOpen =
    LEAVES_OPEN.has(last) && above.tokens.at(-2)?.image !== "." && !(last === "else" && above.tokens.length === 1);
  if (endsOpen) return true;
  if (first === "else") return above.tokens.some((token) => token.image === "then");
  if (first === "for") return line.tokens.every((token) => token.image !== ":");
  return CARRIES_ON.has(first);
}

function joined(lines: Line[]): Line[] {
  const result: Line[] = [];
  for (const line of lines) {
    const above = result.at(-1);
    if (above && continues(above, line)) for (const token of line.tokens) above.tokens.push(token);
    else result.push(line);
  }
  return result;
}

/** Each `else if` is nested in the one before, so a chain without end would exhaust the stack. Reading stops there. */
function upToEndlessChain(lines: Line[], snippet: Snippet, problems: Problems): Line[] {
  const lengths = new Map<number, number>();
  const at = lines.findIndex(({ indent, tokens }) => {
    const length = tokens[0]?.image === "else" ? (lengths.get(indent) ?? 0) + 1 : 0;
    lengths.set(indent, length);
    return length > LIMITS.elseIfs;
  });
  const line = lines[at];
  if (!line) return lines;
  const message = `this \`if\` has more than ${LIMITS.elseIfs} branches`;
  problems.fileError(spanOfLine(line, snippet), message, "put the cases in a table, and `follow` it");
  return lines.slice(0, at);
}

/** All the tokens of a snippet, for a formula, in which line breaks mean nothing. */
export function singleLine(snippet: Snippet): Line {
  return { tokens: physicalLines(snippet.text).flatMap((line) => line.tokens), indent: 0, children: [] };
}

const HEADING_WORDS = new Set(["if", "else", "for", "while", "repeat", "at", "chooses"]);
const DECLARATION =
  /^(?:(?:replace|remove) )?(?:rule|define|scenario) \p{L}|^(?:before|after|instead of|allow|forbid) \p{L}/u;
const MOST_MOVES = 20;

function wordsOf(line: Line): string {
  return line.tokens.map((token) => token.image).join(" ");
}

function shapeOf(line: Line, holds: Contents): Line & Indented {
  const words = line.tokens.map((token) => token.image);
  const [word = ""] = words;
  const text = words.join(" ");
  const isDeclaration = DECLARATION.test(text) && !/^\S+ (?:is|in|chooses|secretly) /.test(text);
  // A heading that lacks its colon is reported as that, so the block under it is in its right place.
  const isHeading = HEADING_WORDS.has(word) || words.includes("chooses") || (isDeclaration && !words.includes("="));
  const opens = words.at(-1) === ":" ? "must" : isHeading ? "may" : "never";
  const isKnown = holds === "declarations" && (isDeclaration || !mayMeanDeclaration(word));
  return { ...line, opens, atEdge: isKnown ? isDeclaration : undefined };
}

/** Tabs may stand for four spaces. Among narrower steps, what a tab means depends on the editor that shows it. */
function withoutUnclearTabs(lines: Line[], snippet: Snippet, problems: Problems): Line[] {
  const start = (line: Line): number => line.tokens[0]?.startOffset ?? 0;
  const hasTab = (line: Line): boolean => marginBefore(snippet.text, start(line)).includes("\t");
  const [tabbed, spaced] = [lines.find(hasTab), lines.filter((line) => !hasTab(line))];
  if (!tabbed || spaced.every((line) => line.indent % TAB_WIDTH === 0)) return lines;
  const message = "this line is indented with a tab, and others with spaces, so its depth is unclear";
  problems.error(spanOfLine(tabbed, snippet), message, "indent every line with spaces");
  problems.skipped(wordsOf(tabbed));
  const step = usualStep(spaced);
  return lines.map((line) => ({ ...line, indent: indentBefore(snippet.text, start(line), step) }));
}

function withoutRepeatedHeadings(lines: Line[], snippet: Snippet, problems: Problems): Line[] {
  return lines.filter((line, index) => {
    const above = lines[index - 1];
    if (line.tokens.at(-1)?.image !== ":" || above?.indent !== line.indent || wordsOf(above) !== wordsOf(line))
      return true;
    problems.error(spanOfLine(line, snippet), "this line is written twice", "delete one of the two");
    return false;
  });
}

/** Reports each line that is plainly at the wrong depth, and puts it where it was meant to be. */
function linedUp(written: Line[], holds: Contents, snippet: Snippet, problems: Problems): Line[] {
  let lines = written.map((line) => shapeOf(line, holds));
  let done = -1;
  for (let round = 0; round < MOST_MOVES; round++) {
    const at = stumbles(lines).find((index) => index > done);
    if (at === undefined) break;
    done = at;
    const [move] = likelyMoves(lines, at);
    const line = move && lines[move.index];
    // A heading with nothing under it may simply be unfinished, and is then reported as that.
    if (!line || (lines[at]?.opens === "must" && move.count > 1 && move.index > at)) continue;
    const span = spanOfLine(line, snippet);
    // Under a YAML key, the designer counts from the edge of the file.
    const margin = indentBefore(span.file.text, span.start) - line.indent;
    problems.error(
      span,
      NOT_LINED_UP,
      moveHint(margin + line.indent, margin + move.indent, move.or && margin + move.or),
    );
    // The guess may put the line in the wrong block, where other names are known.
    problems.skipped(wordsOf(line));
    lines = moved(lines, move);
  }
  return lines;
}

/** What stands at the left edge of a snippet. */
export type Contents = "declarations" | "sentences";

/** Arranges a snippet's lines by their indentation. */
export function outline(snippet: Snippet, holds: Contents, problems: Problems): Line[] {
  const root: Line = { tokens: [], indent: -1, children: [] };
  const open = [root];
  const written = withoutRepeatedHeadings(
    withoutUnclearTabs(upToEndlessChain(joined(physicalLines(snippet.text)), snippet, problems), snippet, problems),
    snippet,
    problems,
  );
  for (const line of linedUp(written, holds, snippet, problems)) {
    let closed: Line | undefined;
    while ((open.at(-1) ?? root).indent >= line.indent) closed = open.pop();
    const parent = open.at(-1) ?? root;
    if (closed && closed.indent !== line.indent && parent.children[0]?.indent !== line.indent)
      problems.error(
        spanOfLine(line, snippet),
        NOT_LINED_UP,
        "start it exactly under the line that it follows on from",
      );
    if (open.length > LIMITS.nesting) {
      problems.error(
        spanOfLine(line, snippet),
        `blocks are nested more than ${LIMITS.nesting} deep here`,
        "give the inner part a rule of its own",
      );
      problems.skipped(snippet.text);
      return root.children.slice(0, -1);
    }
    parent.children.push(line);
    open.push(line);
  }
  return root.children;
}
