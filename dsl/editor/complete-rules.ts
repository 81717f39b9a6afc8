import { membersOf } from "../check/rules/unknown-names.ts";
import { itemOf, PLAYER, type Type } from "../model/types.ts";
import { endsValue, withKeywords } from "../syntax/keywords.ts";
import { KEYWORDS, lexer } from "../syntax/tokens.ts";
import { BOT_FORMS, type Form, HEADING_FORMS, RULE_FORMS, SCENARIO_FORMS } from "./forms.ts";
import { type Cut, checkedWith, openText, PROBE, type Probed, probe } from "./probe.ts";
import {
  callSuggestion,
  formSuggestion,
  nameSuggestion,
  ofSort,
  PLAIN_TYPES,
  plainSuggestion,
  type Suggestion,
  typeSuggestions,
} from "./suggestions.ts";
import { type EditorSymbol, localSymbol, type SymbolKind } from "./symbols.ts";

/** What may start the line. */
export type Opening = "heading" | "step" | "scenario" | "bot" | "formula";

const FORMS: Record<Opening, Form[]> = {
  heading: HEADING_FORMS,
  step: RULE_FORMS,
  scenario: [...SCENARIO_FORMS, ...RULE_FORMS],
  bot: BOT_FORMS,
  formula: [],
};
const VALUE_WORDS = ["players", "params", "every", "not", "if", "true", "false", "none", "nobody", "everyone"];
const PHRASES = ["top of", "bottom of", "draw from"];
const JOINING_WORDS = ["and", "or", "is", "in", "where", "for each", "from", "to", "then", "else"];

/** After these words comes the name of a choice, which has dots in it. */
export const BEFORE_CHOICE = /^\s*(?:before|after|instead of|allow|forbid|at) +[\p{L}\p{N}_.]*$/u;

function headingSuggestion(symbol: EditorSymbol, rest: string): Suggestion {
  const { id, parameters = [] } = symbol;
  const label = parameters.length > 0 ? `${id}(${parameters.join(", ")})` : id;
  const snippet = rest.trim() === "" ? `${label}:\n\t$0` : rest.startsWith("(") ? id : label;
  return { ...nameSuggestion(symbol, symbol.sort === "rule" ? 0 : 1), label, snippet };
}

type Naming = (symbols: EditorSymbol[], cut: Cut) => Suggestion[];

function names(...sorts: SymbolKind[]): Naming {
  return (symbols) => ofSort(symbols, ...sorts).map((symbol) => nameSuggestion(symbol));
}

function headings(...sorts: SymbolKind[]): Naming {
  return (symbols, { after }) => ofSort(symbols, ...sorts).map((symbol) => headingSuggestion(symbol, after));
}

/** The places where only one sort of name can stand, by the words before them. */
const NAMINGS: [RegExp, Naming][] = [
  [/^before $/, headings("rule", "choice")],
  [/^(?:after|instead of) $/, headings("rule", "definition", "choice")],
  [/^at $/, headings("choice")],
  [/^(?:allow|forbid) $/, names("choice")],
  [/^replace $/, () => ["rule", "define", "scenario", "bot"].map((word) => plainSuggestion(word, "keyword"))],
  [/^replace rule $/, headings("rule")],
  [/^replace define $/, headings("definition")],
  [/^remove rule (?:\S+, )*$/, names("rule")],
  [/^remove define (?:\S+, )*$/, names("definition")],
  [/^(?:replace|remove) scenario (?:\S+, )*$/, names("scenario")],
  [/^(?:replace|remove) bot (?:\S+, )*$/, names("bot")],
  [/\b(?:end with|expect outcome) $/, names("outcome")],
  [/(?:^|: )follow $/, names("kind")],
  [/(?<![.\p{L}_])params\.$/u, names("parameter")],
  [/\b(?:every|for each|chooses) $/, (symbols) => typeSuggestions(symbols)],
  [
    /^(?:rule|define) [^=]*(?:\([^)]*:|gives|list of) $|^let \S+: (?:list of )?$/,
    (symbols) => typeSuggestions(symbols, ...PLAIN_TYPES),
  ],
  // A name is being made up.
  [
    /^(?:rule|define|scenario|bot|let) $|\bas $|^(?:rule|define|scenario|before|after|instead of) [^\s(]+\([^)]*$/,
    () => [],
  ],
];

function afterDot({ loaded: { checker }, symbols, gap }: Probed, owner: string): Suggestion[] {
  const kind = gap?.known.has(owner) ? undefined : checker.kinds.get(owner);
  if (kind && gap?.wanted)
    return symbols
      .filter((symbol) => symbol.sort === "member" && symbol.kind === kind)
      .map((symbol) => nameSuggestion(symbol));
  // Where the checker could not tell, a name that is also a type is likely to be one of that type.
  const type: Type | undefined = gap?.receiver ?? (owner === "player" ? PLAYER : kind && itemOf(kind));
  if (!type) return [];
  const ids = new Set(membersOf(checker, type));
  const owned = ofSort(symbols, "column", "variable", "zone", "definition").filter(
    (symbol) => ids.has(symbol.id) && (!symbol.kind || (type.is === "item" && symbol.kind === type.kind)),
  );
  const words = gap?.receiver || !kind ? [] : ofSort(symbols, "member").filter((symbol) => symbol.kind === kind);
  return [...owned, ...words].map((symbol) => callSuggestion(symbol, symbol.sort === "definition" ? 1 : 0, 1));
}

function values({ loaded: { checker }, symbols, gap }: Probed, startsStep: boolean): Suggestion[] {
  // A word in a column of words that nobody declared joins their set, and so leaves no gap.
  const wanted = gap?.wanted?.is === "item" ? gap.wanted.kind : checker.members.get(PROBE)?.[0]?.kind;
  const locals = [...(gap?.known ?? [])].map(([id, type]) => nameSuggestion(localSymbol(id, type), 1));
  const globals = ofSort(symbols, "variable", "zone", "definition", "rule").filter((symbol) => !symbol.needsOwner);
  const offered = globals.map((symbol) => callSuggestion(symbol, (symbol.sort === "rule") === startsStep ? 2 : 4));
  if (startsStep) return [...locals, ...offered];
  return [
    ...locals,
    ...offered,
    ...ofSort(symbols, "member").map((symbol) => nameSuggestion(symbol, symbol.kind === wanted ? 0 : 6)),
    ...ofSort(symbols, "function").map((symbol) => callSuggestion(symbol, 3)),
    ...[...VALUE_WORDS, ...PHRASES].map((word) =>
      plainSuggestion(word, "keyword", gap?.wanted?.is === "truth" && (word === "true" || word === "false") ? 0 : 5),
    ),
  ];
}

/** What can stand at a cut in rules or in a formula. `isCell` says that a lone value may start the line too. */
export function completeRules(cut: Cut, opening: Opening, isCell = false): Suggestion[] {
  const text = openText(cut.before);
  if (text !== undefined && !/\{[^{}]*$/.test(text)) return [];
  const lead = cut.before.trimStart().replace(/\s+/g, " ");
  const { tokens } = lexer.tokenize(lead);
  const last = tokens.at(-1);
  if (lead.slice(last ? last.startOffset + last.image.length : 0).includes("#")) return [];
  const forms = (rank: number): Suggestion[] => FORMS[opening].map((form) => formSuggestion(form, rank));
  if (lead === "" && (opening === "heading" || opening === "bot")) return forms(0);
  const naming = NAMINGS.find(([pattern]) => pattern.test(lead));
  if (naming) return naming[1](checkedWith(cut, cut.before + PROBE + cut.after).symbols, cut);
  if (/[^.]\.$/.test(lead)) return afterDot(probe(cut), /([\p{L}\p{N}_]*)\.$/u.exec(lead)?.[1] ?? "");
  const kind = opening === "heading" ? "declaration" : opening === "formula" ? "phrase" : "sentence";
  const previous = withKeywords(lexer.tokenize(lead + PROBE).tokens, kind, lead + PROBE).at(-2);
  if (previous && endsValue(previous)) {
    const more = [
      ...(lead.startsWith("expect ") ? KEYWORDS.inExpectation : []),
      ...(opening === "heading" ? KEYWORDS.inOptionRule : []),
    ];
    return [...JOINING_WORDS, ...KEYWORDS.afterValue, ...more].map((word) => plainSuggestion(word, "keyword"));
  }
  const startsStep = opening !== "formula" && (lead === "" || lead.endsWith(": "));
  const steps = opening === "heading" ? RULE_FORMS.map((form) => formSuggestion(form, 3)) : forms(isCell ? 7 : 3);
  const found = [...values(probe(cut), startsStep && !isCell), ...(startsStep ? steps : [])];
  const isCalled = cut.after.startsWith("(");
  return isCalled ? found.map((offer) => ({ ...offer, snippet: offer.snippet.replace(/\(.*/, "") })) : found;
}
