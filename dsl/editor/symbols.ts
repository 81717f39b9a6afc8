import type { Checker, RoutineEntry, Sheet } from "../check/context/checker.ts";
import { FUNCTIONS, signaturesOf } from "../check/rules/functions.ts";
import { type Data, entriesOf, field } from "../data/yaml/data.ts";
import { type Described, inLanguage, type Kind, type Member, type Variable, type Zone } from "../model/game.ts";
import { describe, type Type } from "../model/types.ts";
import { type Span, textOf } from "../source/spans.ts";
import { counted, quotedList } from "../source/wording.ts";
import { splitDescription } from "../syntax/tree.ts";

export type SymbolKind =
  | ("rule" | "definition" | "function" | "choice" | "scenario" | "bot" | "text")
  | ("variable" | "zone" | "parameter" | "local" | "kind" | "member" | "column" | "outcome" | "measure");

/** Something that has a name, as an editor tells of it. */
export interface EditorSymbol {
  id: string;
  sort: SymbolKind;
  /** One line that says what it is. */
  heading: string;
  about?: string;
  /** What its YAML says, column by column. */
  facts?: [string, string][];
  /** Where it is declared. Built-in functions have none. */
  span?: Span;
  /** The kind that a member or a column belongs to. */
  kind?: Kind;
  /** What goes in its brackets. */
  parameters?: string[];
  /** It stands only after a dot, as `hand` does in `player.hand`. */
  needsOwner?: boolean;
}

export type Help = Pick<EditorSymbol, "heading" | "about" | "facts">;

function written(data: Data): string {
  if (data.is === "list") return `[${data.items.map(written).join(", ")}]`;
  return data.is === "text" ? data.snippet.text.trim().replace(/\s+/g, " ") : textOf(data.span);
}

function factsOf(...maps: (Data | undefined)[]): [string, string][] {
  const entries = maps.flatMap(entriesOf).filter(({ key }) => key.text !== "name" && key.text !== "about");
  return [...new Map(entries.map(({ key, value }) => [key.text, written(value)]))];
}

function aboutOf({ about }: Described): string | undefined {
  return inLanguage(about, "en");
}

function typed(id: string, type: Type | undefined): string {
  return !type || type.is === "unknown" ? id : `${id}: ${describe(type)}`;
}

export function localSymbol(id: string, type: Type | undefined, span?: Span): EditorSymbol {
  return { id, sort: "local", heading: typed(id, type), span };
}

function routineSymbol({ declaration, routine }: RoutineEntry): EditorSymbol {
  const { id, is, span, parameters, result } = routine;
  const brackets = parameters.length > 0 ? `(${parameters.map((each) => typed(each.id, each.type)).join(", ")})` : "";
  const gives = result.is === "nothing" || result.is === "unknown" ? "" : ` gives ${describe(result)}`;
  const { steps } = splitDescription(declaration.body);
  const lines = declaration.body.slice(0, declaration.body.length - steps.length);
  const [only] = steps;
  return {
    id,
    sort: is,
    heading: `${declaration.is} ${id}${brackets}${gives}`,
    about: lines.map((line) => textOf(line.span).replace(/^["“]|["”]$/g, "")).join(" ") || undefined,
    facts: only?.is === "return" && steps.length === 1 ? [["is", textOf(only.value.span)]] : [],
    span,
    parameters: parameters.map((each) => each.id),
  };
}

function storedSymbol(checker: Checker, stored: Variable | Zone): EditorSymbol {
  const { id, span, per } = stored;
  const sort = "holds" in stored ? "zone" : "variable";
  const type: Type = "holds" in stored ? { is: "zone", kind: stored.holds } : stored.type;
  const facts = factsOf(field(field(checker.data, `${sort}s`), id));
  const needsOwner = per.length > 0 && per[0]?.is !== "range";
  return { id, sort, heading: typed(id, type), about: aboutOf(stored), facts, span, needsOwner };
}

function memberSymbol(checker: Checker, member: Member): EditorSymbol {
  const { id, kind, span, name } = member;
  const table = field(field(checker.data, kind.is === "cards" ? "cards" : "tables"), kind.id);
  return {
    id,
    sort: "member",
    heading: `${kind.id} ${id}: ${inLanguage(name, "en") ?? id}`,
    about: aboutOf(member),
    facts: factsOf(field(table, "defaults"), field(table, id)),
    span,
    kind,
  };
}

function kindSymbol({ id, is, span, members }: Kind): EditorSymbol {
  const [what, noun] =
    is === "cards" ? ["a kind of card", "card"] : is === "set" ? ["a set", "word"] : ["a table", "row"];
  const ids = members.map((member) => member.id);
  return {
    id,
    sort: "kind",
    heading: `${id}: ${what}`,
    about: `${counted(ids.length, noun)}: ${quotedList(ids, "and")}`,
    span,
  };
}

function columnSymbols({ kind, columns }: Sheet): EditorSymbol[] {
  return [...columns].map(([id, pending]) => {
    const column = pending.get();
    const type = column && ("cells" in column ? column.type : column.result);
    const heading = type?.is === "nothing" ? `${kind.id}.${id}: steps to take` : typed(`${kind.id}.${id}`, type);
    const about = id === "count" && kind.is === "cards" ? "The number of copies." : undefined;
    return { id, sort: "column", heading, about, span: pending.name.span, kind, needsOwner: true };
  });
}

const PLAIN_SECTIONS: [section: string, sort: SymbolKind, noun: string][] = [
  ["outcomes", "outcome", "outcome"],
  ["scoring", "measure", "score line"],
  ["metrics", "measure", "metric"],
  ["labels", "measure", "label"],
  ["invariants", "measure", "invariant"],
];

function plainSymbols({ data }: Checker): EditorSymbol[] {
  return PLAIN_SECTIONS.flatMap(([section, sort, noun]) =>
    entriesOf(field(data, section)).map(({ key, value }): EditorSymbol => {
      const facts: EditorSymbol["facts"] = value.is === "text" ? [["is", written(value)]] : factsOf(value);
      return { id: key.text, sort, heading: `${noun} ${key.text}`, facts, span: key.span };
    }),
  );
}

function textsAndChoices({ game }: Checker): EditorSymbol[] {
  return [
    ...game.choices.map(({ id, span, type }): EditorSymbol => {
      const heading = `choice ${type.is === "nothing" ? id : typed(id, type)}`;
      return { id, sort: "choice", heading, facts: [["is", textOf(span)]], span };
    }),
    ...game.messages.map(
      ({ id, span }): EditorSymbol => ({ id, sort: "text", heading: `text ${id}`, about: textOf(span), span }),
    ),
  ];
}

/** Everything that the game names, and the built-in functions. Of two with one name, the likelier comes first. */
export function symbolsIn(checker: Checker): EditorSymbol[] {
  const { game, rules, data } = checker;
  return [
    ...[...checker.routines.values()].map(routineSymbol),
    ...[...game.variables, ...game.zones].map((stored) => storedSymbol(checker, stored)),
    ...game.kinds.flatMap((kind) => [kindSymbol(kind), ...kind.members.map((member) => memberSymbol(checker, member))]),
    ...game.ranges.map(({ id, span, low, high }): EditorSymbol => {
      return { id, sort: "kind", heading: `${id}: the numbers ${textOf(low.span)}..${textOf(high.span)}`, span };
    }),
    ...[...checker.sheets.values()].flatMap(columnSymbols),
    ...entriesOf(field(data, "params")).map(({ key: { text: id, span }, value }): EditorSymbol => {
      return { id, sort: "parameter", heading: `params.${id} = ${written(value)}`, span, needsOwner: true };
    }),
    ...plainSymbols(checker),
    ...textsAndChoices(checker),
    ...[...rules.scenarios.values(), ...rules.bots.values()].map(({ is, name: { text: id, span } }): EditorSymbol => {
      return { id, sort: is === "bot" ? "bot" : "scenario", heading: `${is} ${id}`, span };
    }),
    ...[...FUNCTIONS].map(
      ([id, declared]): EditorSymbol => ({
        id,
        sort: "function",
        heading: signaturesOf(id, declared).join(" or "),
        about: declared.about,
        facts: [["example", declared.example]],
      }),
    ),
  ];
}
