import { membersOf } from "../check/rules/unknown-names.ts";
import { itemOf, PLAYER, type Type } from "../model/types.ts";
import { endsValue, withKeywords } from "../syntax/keywords.ts";
import { KEYWORDS, lexer } from "../syntax/tokens.ts";
import {
  callOffer,
  formOffer,
  nameOffer,
  ofSort,
  PLAIN_TYPES,
  plainOffer,
  type Suggestion,
  typeOffers,
} from "./offers.ts";
import { type Cut, checkedWith, openText, PROBE, type Probed, probe } from "./probe.ts";
import { BOT_STEPS, type Form, HEADINGS, SCENARIO_STEPS, STEPS } from "./sentences.ts";
import { type EditorSymbol, localThing, type SymbolKind } from "./things.ts";

/** What may start the line. */
export type Opening = "heading" | "step" | "scenario" | "bot" | "formula";

const FORMS: Record<Opening, Form[]> = {
  heading: HEADINGS,
  step: STEPS,
  scenario: [...SCENARIO_STEPS, ...STEPS],
  bot: BOT_STEPS,
  formula: [],
};
const VALUE_WORDS = ["players", "params", "every", "not", "if", "true", "false", "none", "nobody", "everyone"];
const PHRASES = ["top of", "bottom of", "draw from"];
const JOINING_WORDS = ["and", "or", "is", "in", "where", "for each", "from", "to", "then", "else"];

/** After these words comes the name of a choice, which has dots in it. */
export const BEFORE_CHOICE = /^\s*(?:before|after|instead of|allow|forbid|at) +[\p{L}\p{N}_.]*$/u;

function headingOffer(thing: EditorSymbol, rest: string): Suggestion {
  const { id, parameters = [] } = thing;
  const label = parameters.length > 0 ? `${id}(${parameters.join(", ")})` : id;
  const snippet = rest.trim() === "" ? `${label}:\n\t$0` : rest.startsWith("(") ? id : label;
  return { ...nameOffer(thing, thing.sort === "rule" ? 0 : 1), label, snippet };
}

type Naming = (things: EditorSymbol[], cut: Cut) => Suggestion[];

function names(...sorts: SymbolKind[]): Naming {
  return (things) => ofSort(things, ...sorts).map((thing) => nameOffer(thing));
}

function headings(...sorts: SymbolKind[]): Naming {
  return (things, { after }) => ofSort(things, ...sorts).map((thing) => headingOffer(thing, after));
}

/** The places where only one sort of name can stand, by the words before them. */
const NAMINGS: [RegExp, Naming][] = [
  [/^before $/, headings("rule", "choice")],
  [/^(?:after|instead of) $/, headings("rule", "definition", "choice")],
  [/^at $/, headings("choice")],
  [/^(?:allow|forbid) $/, names("choice")],
  [/^replace $/, () => ["rule", "define", "scenario", "bot"].map((word) => plainOffer(word, "keyword"))],
  [/^replace rule $/, headings("rule")],
  [/^replace define $/, headings("definition")],
  [/^remove rule (?:\S+, )*$/, names("rule")],
  [/^remove define (?:\S+, )*$/, names("definition")],
  [/^(?:replace|remove) scenario (?:\S+, )*$/, names("scenario")],
  [/^(?:replace|remove) bot (?:\S+, )*$/, names("bot")],
  [/\b(?:end with|expect outcome) $/, names("outcome")],
  [/(?:^|: )follow $/, names("kind")],
  [/(?<![.\p{L}_])params\.$/u, names("parameter")],
  [/\b(?:every|for each|chooses) $/, (things) => typeOffers(things)],
  [
    /^(?:rule|define) [^=]*(?:\([^)]*:|gives|list of) $|^let \S+: (?:list of )?$/,
    (things) => typeOffers(things, ...PLAIN_TYPES),
  ],
  // A name is being made up.
  [
    /^(?:rule|define|scenario|bot|let) $|\bas $|^(?:rule|define|scenario|before|after|instead of) [^\s(]+\([^)]*$/,
    () => [],
  ],
];

function afterDot({ loaded: { checker }, things, gap }: Probed, owner: string): Suggestion[] {
  const kind = gap?.known.has(owner) ? undefined : checker.kinds.get(owner);
  if (kind && gap?.wanted)
    return things.filter((thing) => thing.sort === "member" && thing.kind === kind).map((thing) => nameOffer(thing));
  // Where the checker could not tell, a name that is also a type is likely to be one of that type.
  const type: Type | undefined = gap?.receiver ?? (owner === "player" ? PLAYER : kind && itemOf(kind));
  if (!type) return [];
  const ids = new Set(membersOf(checker, type));
  const owned = ofSort(things, "column", "variable", "zone", "definition").filter(
    (thing) => ids.has(thing.id) && (!thing.kind || (type.is === "item" && thing.kind === type.kind)),
  );
  const words = gap?.receiver || !kind ? [] : ofSort(things, "member").filter((thing) => thing.kind === kind);
  return [...owned, ...words].map((thing) => callOffer(thing, thing.sort === "definition" ? 1 : 0, 1));
}

function values({ loaded: { checker }, things, gap }: Probed, startsStep: boolean): Suggestion[] {
  // A word in a column of words that nobody declared joins their set, and so leaves no gap.
  const wanted = gap?.wanted?.is === "item" ? gap.wanted.kind : checker.members.get(PROBE)?.[0]?.kind;
  const locals = [...(gap?.known ?? [])].map(([id, type]) => nameOffer(localThing(id, type), 1));
  const globals = ofSort(things, "variable", "zone", "definition", "rule").filter((thing) => !thing.needsOwner);
  const offered = globals.map((thing) => callOffer(thing, (thing.sort === "rule") === startsStep ? 2 : 4));
  if (startsStep) return [...locals, ...offered];
  return [
    ...locals,
    ...offered,
    ...ofSort(things, "member").map((thing) => nameOffer(thing, thing.kind === wanted ? 0 : 6)),
    ...ofSort(things, "function").map((thing) => callOffer(thing, 3)),
    ...[...VALUE_WORDS, ...PHRASES].map((word) =>
      plainOffer(word, "keyword", gap?.wanted?.is === "truth" && (word === "true" || word === "false") ? 0 : 5),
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
  const forms = (rank: number): Suggestion[] => FORMS[opening].map((form) => formOffer(form, rank));
  if (lead === "" && (opening === "heading" || opening === "bot")) return forms(0);
  const naming = NAMINGS.find(([pattern]) => pattern.test(lead));
  if (naming) return naming[1](checkedWith(cut, cut.before + PROBE + cut.after).things, cut);
  if (/[^.]\.$/.test(lead)) return afterDot(probe(cut), /([\p{L}\p{N}_]*)\.$/u.exec(lead)?.[1] ?? "");
  const kind = opening === "heading" ? "declaration" : opening === "formula" ? "phrase" : "sentence";
  const previous = withKeywords(lexer.tokenize(lead + PROBE).tokens, kind, lead + PROBE).at(-2);
  if (previous && endsValue(previous)) {
    const more = [
      ...(lead.startsWith("expect ") ? KEYWORDS.inExpectation : []),
      ...(opening === "heading" ? KEYWORDS.inOptionRule : []),
    ];
    return [...JOINING_WORDS, ...KEYWORDS.afterValue, ...more].map((word) => plainOffer(word, "keyword"));
  }
  const startsStep = opening !== "formula" && (lead === "" || lead.endsWith(": "));
  const steps = opening === "heading" ? STEPS.map((form) => formOffer(form, 3)) : forms(isCell ? 7 : 3);
  const found = [...values(probe(cut), startsStep && !isCell), ...(startsStep ? steps : [])];
  const isCalled = cut.after.startsWith("(");
  return isCalled ? found.map((offer) => ({ ...offer, snippet: offer.snippet.replace(/\(.*/, "") })) : found;
}
