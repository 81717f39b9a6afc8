import type { Arithmetic, Comparison } from "../model/arithmetic.ts";
import type { Name, Span } from "../source/spans.ts";
import type { StepDeclaration } from "../steps/declaration.ts";
import type { FieldsOf, TypedSlotKind } from "../steps/pattern.ts";
import { SCENARIO_STEPS } from "../steps/scenario-steps.ts";
import { type KindOf, STEPS } from "../steps/steps.ts";

/** The rules as they were written. Parsing always gives a tree: what could not be read is a `broken` node. */
export type Phrase = { span: Span } & (
  | { is: "broken" }
  | { is: "number"; value: number }
  | { is: "truth"; value: boolean }
  | { is: "none" | "nobody" | "everyone" }
  | { is: "text" }
  | { is: "name"; name: Name }
  | { is: "member"; of: Phrase; name: Name }
  | { is: "call"; callee: Phrase; args: Phrase[] }
  | { is: "index"; of: Phrase; args: Phrase[] }
  | { is: "list"; items: Phrase[] }
  | { is: "not" | "negative" | "empty"; of: Phrase }
  | { is: "binary"; operator: Operator; left: Phrase; right: Phrase }
  | { is: "if"; condition: Phrase; yes: Phrase; no: Phrase }
  | { is: "every"; name: Name }
  | { is: "top" | "bottom" | "draw"; count?: Phrase; of: Phrase }
  /** `subject where condition by keys`, where the subject is `x in list`, `every x` or `x`. */
  | { is: "selection"; subject: Phrase; where?: Phrase; by: Phrase[] }
  | { is: "each"; value: Phrase; binders: Binder[] }
);

export type PhraseOf<Kind extends Phrase["is"]> = Phrase & { is: Kind };
export type Operator =
  Arithmetic | Comparison | "and" | "or" | "in" | "not in" | ".." | "otherwise" | "starting with" | "starting after";

/** `name in source where condition`. Without a source, the name is that of a type, and runs through all of it. */
export interface Binder {
  name: Name;
  source?: Phrase;
  where?: Phrase;
}

export interface TypeName {
  name: Name;
  wrapper?: "list of" | "optional";
}

export interface Parameter {
  name: Name;
  type?: TypeName;
}

/** A text, cut at its `{holes}`: there is one more piece than there are holes. */
export interface Template {
  pieces: string[];
  holes: Phrase[];
  span: Span;
}

export interface MenuOption {
  name: Name;
  when?: Phrase;
  body: Sentence[];
}

export interface ChoiceSentence {
  is: "choose";
  span: Span;
  chooser: Phrase;
  binder: Binder;
  secretly: boolean;
  blindly: boolean;
  seenBy?: Phrase;
  prompt?: Template;
  label?: Template;
  /** The `passes` of `or openly passes`. */
  decline?: { verb: Name; manner?: "openly" | "secretly" };
  menu?: MenuOption[];
}

/** What each kind of slot in a step's pattern is read as. */
export interface ParsedSlots extends Record<Exclude<TypedSlotKind, "loop"> | "formula", Phrase> {
  formulas: Phrase[];
  arguments: Phrase[];
  name: Name;
  choice: Name;
  type: TypeName;
  text: Template;
  binder: Binder;
  block: Sentence[];
  loop: Sentence[];
}

type Steps = typeof STEPS;

/** The nodes of the steps that have a pattern. */
export type PatternSentence = {
  [Keyword in keyof Steps]: Steps[Keyword] extends { pattern: infer Pattern extends string }
    ? { is: KindOf<Steps, Keyword>; span: Span } & FieldsOf<Pattern, ParsedSlots>
    : never;
}[keyof Steps];

export type Sentence =
  | PatternSentence
  | ChoiceSentence
  | ({ span: Span } & (
      | { is: "broken"; body: Sentence[] }
      | { is: "description"; text: Template }
      | { is: "phrase"; phrase: Phrase }
      | { is: "assign"; target: Phrase; operator: "=" | "+=" | "-="; value: Phrase }
      | { is: "if"; condition: Phrase; body: Sentence[]; otherwise: Sentence[] }
      | { is: "else"; condition?: Phrase; body: Sentence[] }
      | { is: "picks"; player: Phrase; options: Phrase[] }
      | { is: "expect"; condition: Phrase }
      | { is: "expect offered"; player: Phrase; options: Phrase[] }
      | { is: "expect known"; player: Phrase; wanted: boolean; cards: Phrase }
      | { is: "expect asked"; player: Phrase; wanted: boolean }
      | { is: "expect told"; player: Phrase; wanted: boolean; text: Template }
    ));

export type SentenceOf<Kind extends Sentence["is"]> = Sentence & { is: Kind };

export type ScenarioSentence = SentenceOf<KindOf<typeof SCENARIO_STEPS>>;

const SCENARIO_KINDS = new Set(
  Object.entries<StepDeclaration>(SCENARIO_STEPS).map(([keyword, { is }]) => is ?? keyword),
);

export function isScenarioSentence(sentence: Sentence): sentence is ScenarioSentence {
  return SCENARIO_KINDS.has(sentence.is);
}

export interface RoutineDeclaration {
  is: "rule" | "define" | "scenario" | "bot";
  span: Span;
  name: Name;
  parameters: Parameter[];
  gives?: TypeName;
  body: Sentence[];
  replaces: boolean;
}

export interface HookDeclaration {
  is: "before" | "after" | "instead of";
  span: Span;
  name: Name;
  parameters: Parameter[];
  when?: Phrase;
  body: Sentence[];
}

export interface OptionDeclaration {
  is: "allow" | "forbid";
  span: Span;
  choice: Name;
  option?: Phrase;
  when?: Phrase;
  /** A `forbid` that gives way where it would leave no value to choose. */
  ifPossible?: boolean;
  body?: Sentence[];
}

export interface Removal {
  is: "remove";
  span: Span;
  what: RoutineDeclaration["is"];
  names: Name[];
}

export type Declaration = RoutineDeclaration | HookDeclaration | OptionDeclaration | Removal;

/** These sentences and all those under them, in the order in which they are written. */
export function sentencesIn(body: readonly Sentence[]): Sentence[] {
  return body.flatMap((sentence) => [
    sentence,
    ...sentencesIn("body" in sentence ? sentence.body : []),
    ...sentencesIn(sentence.is === "if" ? sentence.otherwise : []),
    ...sentencesIn(sentence.is === "choose" ? (sentence.menu ?? []).flatMap((option) => option.body) : []),
  ]);
}

/** The texts on a body's first lines describe it, as one paragraph, and are not among its steps. */
export function splitDescription(body: readonly Sentence[]): { description?: Template; steps: readonly Sentence[] } {
  const [first, ...others] = body;
  if (first?.is !== "description") return { steps: body };
  const { description: more, steps } = splitDescription(others);
  if (!more) return { description: first.text, steps };
  const { pieces, holes, span } = first.text;
  const joined = [...pieces.slice(0, -1), `${pieces.at(-1)} ${more.pieces[0]}`, ...more.pieces.slice(1)];
  return { description: { pieces: joined, holes: [...holes, ...more.holes], span }, steps };
}
