import type { IToken } from "chevrotain";
import { LIMITS } from "../limits.ts";
import type { Problems } from "../problems.ts";
import { type Snippet, type Span, spanIn } from "../source.ts";
import { endOf } from "./keywords.ts";
import { LineBreak, lexer } from "./tokens.ts";

/** One sentence or heading, however many lines it was wrapped over, with the block indented under it. */
export interface Line {
  tokens: IToken[];
  indent: number;
  children: Line[];
}

const TAB_WIDTH = 4;
const LEAVES_OPEN = new Set([
  ",",
  "(",
  "[",
  "=",
  "+",
  "-",
  "*",
  "/",
  "and",
  "or",
  "then",
  "else",
  "where",
  "from",
  "to",
  "otherwise",
]);
const CARRIES_ON = new Set([
  ",",
  ")",
  "]",
  "+",
  "-",
  "*",
  "/",
  "and",
  "or",
  "then",
  "else",
  "where",
  "from",
  "to",
  "by",
  "when",
  "otherwise",
]);

export function spanOfLine(line: Line, snippet: Snippet): Span {
  const [first, last] = [line.tokens[0], line.tokens.at(-1)];
  return spanIn(snippet, first?.startOffset ?? 0, last ? endOf(last) : 0);
}

function indentBefore(text: string, offset: number): number {
  let width = 0;
  for (const character of text.slice(text.lastIndexOf("\n", offset) + 1, offset)) {
    width += character === "\t" ? TAB_WIDTH - (width % TAB_WIDTH) : 1;
  }
  return width;
}

function physicalLines(text: string): Line[] {
  const lines: Line[] = [];
  let current: Line | undefined;
  for (const token of lexer.tokenize(text).tokens) {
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
  if (line.indent === above.indent) return first === ")" || first === "]";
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
    if (above && continues(above, line)) above.tokens = above.tokens.concat(line.tokens);
    else result.push(line);
  }
  return result;
}

/** All the tokens of a snippet, for a formula, in which line breaks mean nothing. */
export function singleLine(snippet: Snippet): Line {
  return { tokens: physicalLines(snippet.text).flatMap((line) => line.tokens), indent: 0, children: [] };
}

/** Arranges a snippet's lines by their indentation. */
export function outline(snippet: Snippet, problems: Problems): Line[] {
  const root: Line = { tokens: [], indent: -1, children: [] };
  const open = [root];
  for (const line of joined(physicalLines(snippet.text))) {
    let closed: Line | undefined;
    while ((open.at(-1) ?? root).indent >= line.indent) closed = open.pop();
    const parent = open.at(-1) ?? root;
    const first = parent.children[0];
    if (first && closed && closed.indent !== line.indent && first.indent !== line.indent) {
      problems.error(
        spanOfLine(line, snippet),
        "this line is not lined up with its neighbours",
        `it starts after ${line.indent} spaces, and the lines it belongs with start after ${first.indent}`,
      );
      line.indent = first.indent;
    }
    if (open.length > LIMITS.nesting) {
      problems.error(
        spanOfLine(line, snippet),
        `blocks are nested more than ${LIMITS.nesting} deep here`,
        "give the inner part a rule of its own",
      );
      problems.skipped(snippet.text);
      break;
    }
    parent.children.push(line);
    open.push(line);
  }
  return root.children;
}
