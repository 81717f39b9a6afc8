import type { IToken } from "chevrotain";
import { FUNCTIONS } from "../check/rules/functions.ts";
import { isRules, isYaml } from "../source/files.ts";
import { Problems } from "../source/problems.ts";
import { type Snippet, sliceOf, wholeFile } from "../source/spans.ts";
import { endOf, type LineKind, withKeywords } from "../syntax/keywords.ts";
import { type Line, outline, singleLine } from "../syntax/lines.ts";
import { Digits, KEYWORDS, Quoted, T, tokenFor, Word } from "../syntax/tokens.ts";
import { lineAround, linesOf, type Stretch } from "./positions.ts";
import { readingAt } from "./schema.ts";
import { scalarsIn, type YamlScalar } from "./yaml-scalars.ts";

export type TokenKind = "keyword" | "comment" | "text" | "hole" | "number" | "key" | "heading" | "call" | "builtin";

/** Names that have no colour of their own are left out. */
export interface Highlight {
  line: number;
  column: number;
  length: number;
  is: TokenKind;
}

/** Colouring takes a pass over the whole text at each key, so a longer file is left plain. */
const LONGEST_COLOURED = 200_000;

const CONSTANTS = new Set([Digits, T.true, T.false, T.none, T.nobody, T.everyone]);
const OPENINGS = new Set(KEYWORDS.declaration.map(tokenFor));

function colourOf(tokens: IToken[], at: number): TokenKind | undefined {
  const { tokenType, image } = tokens[at] as IToken;
  if (CONSTANTS.has(tokenType)) return "number";
  if (tokenType !== Word) return /^[a-z]/.test(tokenType.LABEL ?? "") ? "keyword" : undefined;
  const previous = tokens[at - 1]?.tokenType;
  if (tokens[at + 1]?.tokenType !== T["("]) return undefined;
  return FUNCTIONS.has(image) && previous !== T["."] ? "builtin" : "call";
}

class Painter {
  readonly marks: (Stretch & { is: TokenKind })[] = [];

  mark(snippet: Snippet, start: number, end: number, is: TokenKind): void {
    if (end > start) this.marks.push({ start: snippet.offsetAt(start), end: snippet.offsetAt(end), is });
  }

  /** A `#` outside all that is `taken` starts a comment. */
  comments(snippet: Snippet, taken: Stretch[]): void {
    let from = 0;
    for (const { start, end } of [...taken, { start: snippet.text.length, end: 0 }]) {
      for (const { 0: comment, index } of snippet.text.slice(from, start).matchAll(/#.*/g))
        this.mark(snippet, from + index, from + index + comment.length, "comment");
      from = end;
    }
  }

  rules(snippet: Snippet, kind: "declaration" | "sentence"): void {
    this.block(outline(snippet, `${kind}s`, new Problems()), snippet, kind);
    this.commentsAround(singleLine(snippet), snippet);
  }

  phrase(snippet: Snippet, kind: LineKind): void {
    const line = singleLine(snippet);
    this.line(line, snippet, kind);
    this.commentsAround(line, snippet);
  }

  text(snippet: Snippet): void {
    let from = 0;
    for (const { 0: whole, 1: hole, index } of snippet.text.matchAll(/\\.|\{([^{}]*)\}/g)) {
      if (hole === undefined) continue;
      this.mark(snippet, from, index, "text");
      from = index + whole.length;
      this.mark(snippet, index, index + 1, "hole");
      this.phrase(sliceOf(snippet, index + 1, from - 1), "phrase");
      this.mark(snippet, from - 1, from, "hole");
    }
    this.mark(snippet, from, snippet.text.length, "text");
  }

  scalar(file: Snippet, { start, end, path, style, siblings }: YamlScalar): void {
    if (siblings) return this.mark(file, start, end, path.length === 0 ? "heading" : "key");
    const snippet = sliceOf(file, start, end);
    const reading = readingAt(path);
    if (reading === "text") this.text(style === "quoted" ? sliceOf(file, start - 1, end + 1) : snippet);
    else if (reading === "rules") this.rules(snippet, "declaration");
    else if (reading === "steps") this.rules(snippet, "sentence");
    else if (reading !== "word") this.phrase(snippet, reading === "type" ? "type" : "phrase");
    else if (/^-?\d+$/.test(snippet.text)) this.mark(file, start, end, "number");
  }

  private commentsAround({ tokens }: Line, snippet: Snippet): void {
    this.comments(
      snippet,
      tokens.map((token) => ({ start: token.startOffset, end: endOf(token) })),
    );
  }

  private block(lines: Line[], snippet: Snippet, kind: LineKind): void {
    for (const line of lines) {
      const isMenu = this.line(line, snippet, kind).some(({ tokenType }) => tokenType === T.chooses);
      this.block(line.children, snippet, isMenu ? "option" : "sentence");
    }
  }

  private line(line: Line, snippet: Snippet, kind: LineKind): IToken[] {
    const tokens = withKeywords(line.tokens, kind, snippet.text);
    const named = kind === "declaration" ? tokens.findIndex(({ tokenType }) => !OPENINGS.has(tokenType)) : -1;
    let painted = 0;
    for (const [at, token] of tokens.entries()) {
      if (token.startOffset < painted) continue;
      const isUnclosed = token.image === '"';
      painted = isUnclosed ? lineAround(snippet.text, token.startOffset).end : endOf(token);
      const colour = at === named && at > 0 && token.tokenType === Word ? "heading" : colourOf(tokens, at);
      if (isUnclosed || token.tokenType === Quoted) this.text(sliceOf(snippet, token.startOffset, painted));
      else if (colour) this.mark(snippet, token.startOffset, painted, colour);
    }
    return tokens;
  }
}

/** The coloured stretches of a file, in reading order. None overlaps another or leaves its line. */
export function highlight(path: string, written: string): Highlight[] {
  if (written.length > LONGEST_COLOURED) return [];
  const text = linesOf(written.replace(/[\uFEFF\u00A0]/g, " ")).join("\n");
  const file = wholeFile({ path, text });
  const painter = new Painter();
  if (isRules(path)) painter.rules(file, "declaration");
  if (isYaml(path)) {
    const scalars = scalarsIn(text);
    for (const scalar of scalars) painter.scalar(file, scalar);
    painter.comments(file, scalars);
  }
  const found: Highlight[] = [];
  let [line, at, bounds] = [1, 0, lineAround(text, 0)];
  for (const { start, end, is } of painter.marks.sort((a, b) => a.start - b.start)) {
    if (start < at) continue;
    for (at = start; at < Math.min(end, text.length); at++) {
      for (; at > bounds.end; line++) bounds = lineAround(text, bounds.end + 1);
      const stop = Math.min(end, bounds.end);
      if (stop > at) found.push({ line, column: at - bounds.start + 1, length: stop - at, is });
      at = stop;
    }
    at = end;
  }
  return found;
}
