import type { Form } from "./forms.ts";
import type { EditorSymbol, Help, SymbolKind } from "./symbols.ts";

/** One entry of the list of completions. */
export interface Suggestion extends Partial<Help> {
  label: string;
  sort: SymbolKind | "key" | "keyword" | "sentence" | "file";
  /** What is written, in the syntax of editors' snippets. */
  snippet: string;
  /** Lower comes first. */
  rank: number;
  /** More is likely to be wanted at once, such as a value after a key. */
  goesOn?: boolean;
}

/** The names that editors have for the icons of completions. */
export const SUGGESTION_ICONS = {
  rule: "Method",
  definition: "Function",
  function: "Function",
  choice: "Event",
  scenario: "Module",
  bot: "Module",
  text: "Text",
  variable: "Variable",
  zone: "Folder",
  parameter: "Constant",
  local: "Variable",
  kind: "Enum",
  member: "EnumMember",
  column: "Field",
  outcome: "Event",
  measure: "Value",
  key: "Property",
  keyword: "Keyword",
  sentence: "Snippet",
  file: "File",
} as const satisfies Record<Suggestion["sort"], string>;

export function literally(text: string): string {
  return text.replace(/[$}\\]/g, "\\$&");
}

export function plainSuggestion(label: string, sort: Suggestion["sort"], rank = 0): Suggestion {
  return { label, sort, snippet: literally(label), rank };
}

export function nameSuggestion({ id, sort, heading, about, facts }: EditorSymbol, rank = 0): Suggestion {
  return { ...plainSuggestion(id, sort, rank), heading, about, facts };
}

/** With its brackets filled in, leaving out the values that are `given` already. */
export function callSuggestion(symbol: EditorSymbol, rank: number, given = 0): Suggestion {
  const places = (symbol.parameters ?? []).slice(given).map((name, index) => `\${${index + 1}:${name}}`);
  const brackets = symbol.sort === "function" ? "($1)" : places.length > 0 ? `(${places.join(", ")})` : "";
  return { ...nameSuggestion(symbol, rank), snippet: literally(symbol.id) + brackets };
}

export function formSuggestion({ keyword, snippet, about }: Form, rank: number): Suggestion {
  const heading = snippet
    .replace(/\$\{\d+:([^}]*)\}/g, "$1")
    .replace(/\n.*/s, "")
    .replace("$0", "…");
  return { label: keyword, sort: "sentence", snippet, heading, about, rank, goesOn: /^[\w ]+ \$0$/.test(snippet) };
}

export function ofSort(symbols: readonly EditorSymbol[], ...sorts: SymbolKind[]): EditorSymbol[] {
  return symbols.filter(({ sort }) => sorts.includes(sort));
}

export function typeSuggestions(symbols: readonly EditorSymbol[], ...more: string[]): Suggestion[] {
  return [
    ...["player", ...more].map((word) => plainSuggestion(word, "keyword")),
    ...ofSort(symbols, "kind").map((kind) => nameSuggestion(kind)),
  ];
}

export const PLAIN_TYPES = ["number", "truth", "list of", "optional number"];
