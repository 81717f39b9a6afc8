import type { Form } from "./sentences.ts";
import type { EditorSymbol, Help, SymbolKind } from "./things.ts";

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
export const OFFER_ICONS = {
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

export function plainOffer(label: string, sort: Suggestion["sort"], rank = 0): Suggestion {
  return { label, sort, snippet: literally(label), rank };
}

export function nameOffer({ id, sort, heading, about, facts }: EditorSymbol, rank = 0): Suggestion {
  return { ...plainOffer(id, sort, rank), heading, about, facts };
}

/** With its brackets filled in, leaving out the values that are `given` already. */
export function callOffer(thing: EditorSymbol, rank: number, given = 0): Suggestion {
  const places = (thing.parameters ?? []).slice(given).map((name, index) => `\${${index + 1}:${name}}`);
  const brackets = thing.sort === "function" ? "($1)" : places.length > 0 ? `(${places.join(", ")})` : "";
  return { ...nameOffer(thing, rank), snippet: literally(thing.id) + brackets };
}

export function formOffer({ keyword, snippet, about }: Form, rank: number): Suggestion {
  const heading = snippet
    .replace(/\$\{\d+:([^}]*)\}/g, "$1")
    .replace(/\n.*/s, "")
    .replace("$0", "…");
  return { label: keyword, sort: "sentence", snippet, heading, about, rank, goesOn: /^[\w ]+ \$0$/.test(snippet) };
}

export function ofSort(things: readonly EditorSymbol[], ...sorts: SymbolKind[]): EditorSymbol[] {
  return things.filter(({ sort }) => sorts.includes(sort));
}

export function typeOffers(things: readonly EditorSymbol[], ...more: string[]): Suggestion[] {
  return [
    ...["player", ...more].map((word) => plainOffer(word, "keyword")),
    ...ofSort(things, "kind").map((kind) => nameOffer(kind)),
  ];
}

export const PLAIN_TYPES = ["number", "truth", "list of", "optional number"];
