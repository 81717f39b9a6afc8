import { type Analysis, analyse } from "../loader/analyse.ts";
import type { Local } from "../model/program.ts";
import { isYaml, type Sources } from "../source/files.ts";
import type { Span } from "../source/spans.ts";
import { highlight, type TokenKind } from "./highlight.ts";
import { type Cursor, LETTER_OR_DOT, locate, touches, wordAround } from "./positions.ts";
import { mergedPath } from "./schema.ts";
import { type EditorSymbol, localSymbol, type SymbolKind, symbolsIn } from "./symbols.ts";
import { scalarsIn, type YamlScalar } from "./yaml-scalars.ts";

/** What the cursor is on. */
export interface CursorTarget {
  span: Span;
  loaded: Analysis;
  symbol?: EditorSymbol;
  scalar?: YamlScalar;
  colour?: TokenKind;
}

const SORTS = new Map<string, SymbolKind[]>([
  ["params", ["parameter"]],
  ["variables", ["variable"]],
  ["zones", ["zone"]],
  ["outcomes", ["outcome"]],
  ["texts", ["text", "choice"]],
  ...["scoring", "metrics", "labels", "invariants"].map((section): [string, SymbolKind[]] => [section, ["measure"]]),
  ...["sets", "cards", "tables"].map((section): [string, SymbolKind[]] => [section, ["kind", "member", "column"]]),
]);

/** The symbol that a YAML key declares or changes. */
export function symbolAtPath(symbols: EditorSymbol[], path: readonly string[]): EditorSymbol | undefined {
  const [section = "", ...names] = mergedPath(path);
  const sorts = SORTS.get(section) ?? [];
  const isNested = sorts[0] === "kind";
  const fits = ({ sort, kind }: EditorSymbol): boolean =>
    isNested
      ? sort === sorts[names.length - 1] && (!kind || kind.id === names[0])
      : names.length === 1 && sorts.includes(sort);
  return symbols.find((symbol) => symbol.id === path.at(-1) && fits(symbol));
}

function isSame(a: Span | undefined, b: Span): boolean {
  return a?.file.path === b.file.path && a.start === b.start;
}

/** What the checker took the word for, where it is used or where it is declared. */
function checkedSymbol({ index }: Analysis, symbols: EditorSymbol[], word: Span, id: string): EditorSymbol | undefined {
  const mention = index.mentions.find(({ span }) => isSame(span, word));
  const span = mention?.symbol.span ?? word;
  const global = symbols.find((symbol) => symbol.id === id && isSame(symbol.span, span));
  return global ?? (mention && localSymbol(id, (mention.symbol as Partial<Local>).type, span));
}

/** For a word that the checker never reached, as in a half-typed line: anything of that name which could stand there. */
function namesake(symbols: EditorSymbol[], { file: { text }, start, end }: Span): EditorSymbol | undefined {
  const named = symbols.filter(({ id }) => id === text.slice(start, end));
  const isCall = text[end] === "(";
  const isAfterDot = text[start - 1] === ".";
  return (
    named.find(({ sort, needsOwner }) =>
      isAfterDot ? needsOwner : isCall && ["rule", "definition", "function"].includes(sort),
    ) ?? named.find(({ sort }) => sort !== "function")
  );
}

export function targetAt(sources: Sources, cursor: Cursor): CursorTarget | undefined {
  const { file, offset } = locate(sources.files, cursor);
  const word = { file, ...wordAround(file.text, offset) };
  if (word.start === word.end) return undefined;
  const loaded = analyse(sources);
  const symbols = symbolsIn(loaded.checker);
  const textAt = ({ start, end }: Span): string => file.text.slice(start, end);
  const scalar = isYaml(file.path) ? scalarsIn(file.text).find((each) => touches(each, offset)) : undefined;
  if (scalar?.siblings) {
    const span = { file, start: scalar.start, end: scalar.end };
    return { span, loaded, scalar, symbol: symbolAtPath(symbols, [...scalar.path, textAt(span)]) };
  }
  const column = word.start - file.text.lastIndexOf("\n", word.start);
  const mark = highlight(file.path, file.text).find(
    (each) => each.line === cursor.line && each.column <= column && column < each.column + each.length,
  );
  if (mark && ["comment", "text", "keyword", "number"].includes(mark.is)) {
    const start = word.start - column + mark.column;
    return { span: { file, start, end: start + mark.length }, loaded, colour: mark.is };
  }
  const checked = checkedSymbol(loaded, symbols, word, textAt(word));
  if (checked) return { span: word, loaded, scalar, symbol: checked };
  const dotted = { file, ...wordAround(file.text, offset, LETTER_OR_DOT) };
  const choice = symbols.find(({ sort, id }) => sort === "choice" && id === textAt(dotted));
  return { span: choice ? dotted : word, loaded, scalar, symbol: choice ?? namesake(symbols, word) };
}
