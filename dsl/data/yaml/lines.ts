import type { Indented } from "../../source/indentation.ts";

/** A line of YAML as it looks, which is all there is to go by when YAML cannot read it. Offsets are into the text. */
export interface YamlLine extends Indented {
  /** From 1. */
  number: number;
  start: number;
  /** Where the words start, after the indentation. */
  first: number;
  /** Without indentation or comment. */
  text: string;
  /** Its first word, whether or not a colon follows. */
  key: string;
  value: string;
  valueStart: number;
  /** `more` carries on a value from the line above, and `prose` stands under a `|` or `>`. */
  is: "entry" | "item" | "other" | "more" | "prose";
}

const KEY = /^(?:[^\s:#{}[\]"'][^:#{}[\]"]*|"[^"]*"|'[^']*'):(?:[ \t]+|$)/;
const ITEM = /^-(?: +|$)/;
const AWAITS_BLOCK = /^(?:&\S+ *)?(?:[|>][-+\d]*)?$/;
const QUOTED = /"(?:[^"\\]|\\.)*"|(?<![\p{L}\p{N}])'(?:[^']|'')*'/gu;
export const CLOSERS: Readonly<Record<string, string>> = { "{": "}", "[": "]", '"': '"', "'": "'" };

/** The text with what is in quotes painted over, so that marks in there are not taken for YAML's. */
export function withoutQuoted(text: string): string {
  return text.replace(QUOTED, (quoted) => "_".repeat(quoted.length));
}

/** Where a bracket or quote opens in a value without closing. */
export function unclosed(value: string): number | undefined {
  if (!/^[{["']/.test(value)) return undefined;
  const open: number[] = [];
  for (const { 0: mark, index } of withoutQuoted(value).matchAll(/(?<![\p{L}\p{N}])'|["[\]{}]/gu)) {
    const innermost = open.at(-1);
    if (mark === '"' || mark === "'") return index;
    if (mark in CLOSERS) open.push(index);
    else if (innermost !== undefined && CLOSERS[value.charAt(innermost)] !== mark) return innermost;
    else open.pop();
  }
  return open.at(-1);
}

export function opensProse(line: YamlLine): boolean {
  return /^[|>][-+\d]*$/.test(line.value);
}

function lineAt(start: number, number: number, whole: string): YamlLine {
  const indent = whole.search(/\S/);
  const comment = withoutQuoted(whole).search(/\s#/);
  const text = whole.slice(indent, comment < 0 ? undefined : comment).trimEnd();
  const [item, key] = [ITEM.exec(text)?.[0], KEY.exec(text)?.[0]];
  const lead = (item ?? key ?? "").length;
  const value = text.slice(lead);
  return {
    number,
    start,
    first: start + indent,
    indent,
    text,
    key: /^[^\s:]*/.exec(text)?.[0] ?? "",
    value,
    valueStart: start + indent + lead,
    is: item ? "item" : key ? "entry" : "other",
    opens: AWAITS_BLOCK.test(value) ? "must" : item && key ? "may" : "never",
  };
}

/** Marks the lines that belong to the value of line `index`, and gives the index of the last. */
function claimValue(lines: YamlLine[], index: number): number {
  const owner = lines[index] as YamlLine;
  const depth = Math.max(owner.indent + 1, lines[index + 1]?.indent ?? 0);
  const isOpen = unclosed(owner.value) !== undefined;
  const belongs = (line: YamlLine): boolean => {
    if (opensProse(owner)) return line.indent >= depth;
    if (isOpen) return line.indent > owner.indent || /^[\]}]/.test(line.text);
    if (line.indent <= owner.indent || line.is === "entry") return false;
    return owner.opens === "must" ? line.is === "other" && /^[{["']/.test(line.text) : owner.is === "entry";
  };
  let last = index;
  for (let line = lines[last + 1]; line && belongs(line); line = lines[++last + 1]) {
    line.is = opensProse(owner) ? "prose" : "more";
    owner.opens = "never";
  }
  // A list may stand level with its key.
  if (owner.opens === "must" && lines[last + 1]?.is === "item" && lines[last + 1]?.indent === owner.indent)
    owner.opens = "may";
  return last;
}

/** The lines that hold more than a comment. */
export function linesOf(source: string): YamlLine[] {
  const lines: YamlLine[] = [];
  let start = 0;
  for (const [index, whole] of source.split("\n").entries()) {
    if (/^\s*[^\s#]/.test(whole)) lines.push(lineAt(start, index + 1, whole));
    start += whole.length + 1;
  }
  for (let index = 0; index < lines.length; index++) index = claimValue(lines, index);
  return lines;
}

export function isContinuation(line: YamlLine): boolean {
  return line.is === "more" || line.is === "prose";
}

export function endOfLine(line: YamlLine): number {
  return line.first + line.text.length;
}
