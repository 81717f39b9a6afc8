import type { YAMLError } from "yaml";

/** A mistake in the YAML itself, and the text as it was probably meant, of the same length so that positions hold. */
export interface Mistake {
  start: number;
  end: number;
  message: string;
  hint: string;
  /** Text that had to be blanked to go on. */
  lost: { start: number; end: number };
}

interface Line {
  start: number;
  text: string;
  indent: number;
}

function contentLines(source: string): Line[] {
  return Array.from(source.matchAll(/^([ \t]*)[^\s#].*$/gm), (match) => ({
    start: match.index,
    text: match[0],
    indent: match[1]?.length ?? 0,
  }));
}

const KEY = /^\s*(?:- +)?(?:[^\s:#{}[\]"'][^:#{}[\]]*|"[^"]*"|'[^']*'):(?: +|$)/;
const CLOSERS: Record<string, string> = { "{": "}", "[": "]", '"': '"', "'": "'" };

function valueOf(line: Line): { text: string; at: number } {
  const at = KEY.exec(line.text)?.[0].length ?? line.indent;
  return { text: line.text.slice(at).replace(/\s+#.*$|^#.*$/, ""), at };
}

/** Where a bracket or quote opens in `text` without closing. */
function unclosed(text: string): number | undefined {
  if (!(text.charAt(0) in CLOSERS)) return undefined;
  const open: number[] = [];
  for (const match of text.matchAll(
    /"(?:[^"\\]|\\.)*"|(?<![\p{L}\p{N}])'(?:[^']|'')*'|(?<![\p{L}\p{N}])'|["[\]{}]/gu,
  )) {
    if (match[0].length > 1) continue;
    const innermost = open.at(-1);
    if (/["']/.test(match[0])) return match.index;
    if (match[0] in CLOSERS) open.push(match.index);
    else if (innermost !== undefined && CLOSERS[text.charAt(innermost)] !== match[0]) return innermost;
    else open.pop();
  }
  return open.at(-1);
}

class Reading {
  constructor(
    private readonly lines: Line[],
    private readonly length: number,
  ) {}

  /** The offset at which the line's own block, deeper lines included, ends. */
  blockEnd(index: number): number {
    const { indent, text } = this.at(index);
    const inner = (line: Line): boolean =>
      line.indent > indent || (/[[{,]\s*$/.test(text) && /^\s*[\]}]/.test(line.text));
    return this.lines.slice(index + 1).find((line) => !inner(line))?.start ?? this.length;
  }

  at(index: number): Line {
    return this.lines[index] ?? { start: this.length, text: "", indent: 0 };
  }

  mistake(index: number, column: number, length: number, message: string, hint: string): Mistake {
    const { start } = this.at(index);
    const lost = { start, end: this.blockEnd(index) };
    return { start: start + column, end: start + column + length, message, hint, lost };
  }
}

function openBracket(reading: Reading, index: number, source: string): Mistake | undefined {
  const line = reading.at(index);
  const { at } = valueOf(line);
  const block = source
    .slice(line.start + at, reading.blockEnd(index))
    .replace(/ #.*/g, (comment) => " ".repeat(comment.length));
  const open = unclosed(block);
  if (open === undefined) return undefined;
  const mark = block.charAt(open);
  return reading.mistake(
    index,
    at + open,
    1,
    `this \`${mark}\` is never closed`,
    `add the missing \`${CLOSERS[mark]}\``,
  );
}

function missingColon(reading: Reading, index: number): Mistake | undefined {
  const line = reading.at(index);
  const [, word, rest = ""] = /^\s*([\p{L}\p{N}_.]+)(.*)$/u.exec(line.text) ?? [];
  if (word === undefined || (KEY.test(line.text) && !/^\s+[{[]/.test(rest))) return undefined;
  const [message, hint] = rest.startsWith(":")
    ? [`a space is missing after \`${word}:\``, `write \`${word}: ${rest.slice(1).trim()}\``]
    : [`a colon is missing after \`${word}\``, `write \`${`${word}: ${rest.replace(/^\s*=?\s*/, "")}`.trim()}\``];
  return reading.mistake(index, line.indent, word.length, message, hint);
}

/** A line that lines up with nothing above it, or is indented under one that already has its value. */
function badIndent(reading: Reading, index: number): Mistake | undefined {
  const line = reading.at(index);
  const before = reading.at(index - 1);
  if (index === 0 || line.indent === before.indent || !KEY.test(line.text)) return undefined;
  const levels = [before.indent];
  for (let above = index - 2; above >= 0; above--) {
    if (reading.at(above).indent < (levels.at(-1) ?? 0)) levels.push(reading.at(above).indent);
  }
  const opensBlock = /^(?:[|>&]\S*)?$/.test(valueOf(before).text.trim());
  if (line.indent > before.indent ? opensBlock : levels.includes(line.indent)) return undefined;
  // Of two lines that disagree, the odd one out is the first of a block if the one after sides with the second.
  const firstIsOdd =
    index >= 2 &&
    reading.at(index - 2).indent < before.indent &&
    line.indent > reading.at(index - 2).indent &&
    reading.at(index + 1).indent === line.indent;
  const odd = firstIsOdd ? index - 1 : index;
  const wanted = firstIsOdd
    ? line.indent
    : levels.reduce((a, b) => (Math.abs(b - line.indent) < Math.abs(a - line.indent) ? b : a));
  const { indent, text, start } = reading.at(odd);
  const found = reading.mistake(
    odd,
    indent,
    text.trim().split(/[:\s]/)[0]?.length ?? 1,
    "this line is not lined up with its neighbours",
    `it starts after ${indent} spaces; give it ${wanted}`,
  );
  if (valueOf(reading.at(odd)).text.trim() !== "") found.lost.end = start + text.length;
  return found;
}

function strayMark(reading: Reading, index: number): Mistake | undefined {
  const line = reading.at(index);
  const { text, at } = valueOf(line);
  const quoted = `put the whole value in quotes: '${text.trim().replaceAll("'", "''")}'`;
  const colon = /^[^{["'|>]/.test(text) ? text.search(/:(?: |$)/) : -1;
  if (colon >= 0) {
    return reading.mistake(
      index,
      at + colon,
      1,
      "YAML takes this second colon for the start of another entry",
      `start a new line for a new entry, or ${quoted}`,
    );
  }
  if (/^[@`%*,]|^"[^"]*"\s*\S|^\{[^}:]*\}\s*\S|^\[[^\]]*\]\s*\S/.test(text)) {
    return reading.mistake(
      index,
      at,
      1,
      `YAML cannot read this value, because it starts with \`${text.charAt(0)}\``,
      quoted,
    );
  }
  const joined = /^[{[]/.test(text) ? /(?:[\]}]|:\s+[^\s,{["']+)\s+([\p{L}_]+):\s/du.exec(text) : null;
  const [start = 0, end = 0] = joined?.indices?.[1] ?? [];
  return joined
    ? reading.mistake(
        index,
        at + start,
        end - start,
        `a comma is missing before \`${joined[1]}\``,
        "separate the entries inside `{ }` with commas",
      )
    : undefined;
}

/** YAML reports where it gave up, in its own terms. This looks round that place for what the designer did. */
export function explain(error: YAMLError, source: string): Mistake {
  const lines = contentLines(source);
  const reading = new Reading(lines, source.length);
  const lineAt = (offset: number): number =>
    Math.max(
      0,
      lines.findLastIndex((line) => line.start <= offset),
    );
  const [start, end] = error.pos;
  const index = lineAt(start);
  if (error.code === "MULTIPLE_DOCS") {
    const found = reading.mistake(
      index,
      0,
      3,
      "`---` starts a second document, and a file holds only one",
      "delete this line",
    );
    return { ...found, lost: { start: found.start, end: found.end } };
  }
  for (const near of [index, index + 1]) {
    const tab = reading.at(near).text.slice(0, reading.at(near).indent).indexOf("\t");
    if (tab >= 0) {
      const found = reading.mistake(near, tab, 1, "YAML does not allow a tab for indenting", "indent with spaces");
      const last = lines.slice(near).find((line) => !/^ *\t/.test(line.text));
      return {
        ...found,
        lost: { start: found.lost.start, end: Math.max(found.lost.end, last?.start ?? source.length) },
      };
    }
  }
  const quoteStart =
    error.code === "MISSING_CHAR"
      ? lines.findIndex(
          (line) =>
            /^["']/.test(valueOf(line).text) &&
            unclosed(source.slice(line.start + valueOf(line).at, reading.blockEnd(lineAt(line.start)))) === 0,
        )
      : -1;
  const column = Math.max(0, start - reading.at(index).start);
  return (
    (quoteStart >= 0 ? openBracket(reading, quoteStart, source) : undefined) ??
    (index > 0 ? openBracket(reading, index - 1, source) : undefined) ??
    openBracket(reading, index, source) ??
    (index > 0 && error.code !== "BAD_INDENT" && /^\s*[\p{L}\p{N}_]+\s*$/u.test(reading.at(index - 1).text)
      ? missingColon(reading, index - 1)
      : undefined) ??
    missingColon(reading, index) ??
    badIndent(reading, index) ??
    strayMark(reading, index) ??
    badIndent(reading, index + 1) ??
    missingColon(reading, index + 1) ??
    reading.mistake(
      index,
      column,
      Math.max(1, end - start),
      "this line does not fit the YAML around it",
      "check its indentation, colons, commas and brackets; a value with unusual marks needs quotes",
    )
  );
}
