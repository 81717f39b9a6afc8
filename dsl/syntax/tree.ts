import type { Arithmetic, Comparison } from "../model/arithmetic.ts";
import type { Name, Span } from "../source/spans.ts";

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

export type Sentence =
  | ChoiceSentence
  | ({ span: Span } & (
      | { is: "broken"; body: Sentence[] }
      | { is: "description"; text: Template }
      | { is: "phrase"; phrase: Phrase }
      | { is: "let"; name: Name; type?: TypeName; value: Phrase }
      | { is: "assign"; target: Phrase; operator: "=" | "+=" | "-="; value: Phrase }
      | { is: "if"; condition: Phrase; body: Sentence[]; otherwise: Sentence[] }
      | { is: "else"; condition?: Phrase; body: Sentence[] }
      | { is: "for each"; binder: Binder; body: Sentence[] }
      | { is: "at once"; binder: Binder; body: Sentence[] }
      | { is: "while"; condition: Phrase; body: Sentence[] }
      | { is: "repeat"; times?: Phrase; body: Sentence[] }
      | { is: "stop" | "stop repeating" | "do nothing" | "check outcomes" }
      | { is: "return"; value: Phrase }
      | { is: "end with"; outcome: Name; winners?: Phrase }
      | { is: "move"; cards: Phrase; from?: Phrase; to: Phrase; depth?: Phrase }
      | { is: "deal"; count?: Phrase; from: Phrase; to: Phrase }
      | { is: "add" | "remove"; value: Phrase; target: Phrase }
      | { is: "swap"; one: Phrase; other: Phrase }
      | { is: "shuffle"; zone: Phrase }
      | { is: "show"; cards: Phrase; from?: Phrase; to?: Phrase }
      | { is: "say"; to?: Phrase; text: Template; name?: Name }
      | { is: "follow"; table: Name; args: Phrase[] }
      | { is: "at"; choice: Name; body: Sentence[] }
      | { is: "pick" | "prefer" | "weigh"; phrase: Phrase; when?: Phrase }
      | { is: "picks"; player: Phrase; options: Phrase[] }
      | { is: "chance gives"; results: Phrase[] }
      | { is: "expect"; condition: Phrase }
      | { is: "expect offered"; player: Phrase; options: Phrase[] }
      | { is: "clear logs" }
      | { is: "expect known"; player: Phrase; wanted: boolean; cards: Phrase }
      | { is: "expect asked"; player: Phrase; wanted: boolean }
      | { is: "expect told"; player: Phrase; wanted: boolean; text: Template }
      | { is: "expect outcome"; outcome?: Name; winners?: Phrase }
      | { is: "expect chance"; result: Phrase; ways: Phrase; outOf: Phrase }
    ));

export type SentenceOf<Kind extends Sentence["is"]> = Sentence & { is: Kind };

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
