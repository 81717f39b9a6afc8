import type { Name, Span } from "../source/spans.ts";
import type { Piece } from "./kit.ts";
import type { LayoutHints } from "./layout-hints.ts";
import type { Expression, Text as LiveText, Local, Routine, Statement } from "./program.ts";
import type { Type } from "./types.ts";

/** A text by language. One written without a language is filed under `en`. */
export type Localised<Text = string> = ReadonlyMap<string, Text>;

export function inLanguage<Text>(texts: Localised<Text>, language: string): Text | undefined {
  return texts.get(language) ?? texts.get("en") ?? texts.values().next().value;
}

export interface Declared {
  id: string;
  span: Span;
}

export interface Described extends Declared {
  name: Localised;
  about: Localised;
  /** The `about` with its holes checked, if it quotes any value. */
  liveAbout?: LiveText;
}

/** A kind of card, a table or a set of words: all three are a list of named members. */
export interface Kind extends Declared {
  is: "cards" | "table" | "set";
  members: Member[];
  byId: Map<string, Member>;
  /** For `one_per`: the first members are every combination of these, with the last one changing fastest. */
  axes: Axis[];
}

export interface Axis {
  id: string;
  type: Type;
  first: number;
  size: number;
}

/** How many of its members `one_per` makes. */
export function madeRows(kind: Kind): number {
  return kind.axes.length > 0 ? kind.axes.reduce((product, axis) => product * axis.size, 1) : 0;
}

export interface Member extends Described {
  kind: Kind;
  /** Its place in the kind, from 1. */
  value: number;
}

export interface NumberRange extends Declared {
  low: Expression;
  high: Expression;
}

/** What a variable or zone can have one of for each. */
export type Domain = { is: "players" } | { is: "kind"; kind: Kind } | { is: "range"; range: NumberRange };

/** A column whose cells are all known before play. A column of formulas or effects becomes a routine instead. */
export interface Column extends Declared {
  kind: Kind;
  type: Type;
  /** What a cell calls its own row. */
  row: Local;
  cells: Expression[];
}

/** A column that no rule reads and nothing works out. Its cells are words for people. */
export interface TextColumn extends Declared {
  kind: Kind;
  /** As the sheet has it: `Hit Points`. */
  heading: string;
  /** Each member's cell as it was typed, with its line breaks. It may be empty. */
  texts: string[];
  /** Whether each is ticked, if the column holds nothing but ticks. */
  ticks?: boolean[];
  /** False if it names the card's picture, or if `faces` leaves it out and it has no place. */
  isShown: boolean;
}

export interface Param extends Declared {
  value: Expression;
}

export type Audience = "everyone" | "owner" | "nobody";

export interface Stored extends Described {
  per: Domain[];
  /** What the starting value calls each index. */
  indexes: Local[];
  start?: Expression;
  seenBy: Audience;
}

export interface Variable extends Stored {
  type: Type;
  size?: Expression;
  /** It has no `seen_by`, so `seenBy` follows from what the rules put in it. */
  isAudienceImplied?: boolean;
}

export interface Zone extends Stored {
  holds: Kind;
  countedBy: Audience;
  /** It is meant to be dealt from unshuffled. */
  isInOrder?: boolean;
  /** Copies that look alike here may not be, so each is an option, and a result of chance, of its own. */
  tellsCopiesApart?: boolean;
}

/** A variable with one value for each physical card. It is wiped when the card leaves its zone for another. */
export function isMark(variable: Variable): boolean {
  const [first] = variable.per;
  return first?.is === "kind" && first.kind.is === "cards";
}

/** Whether a mark is seen by those who see its card's face, and by nobody else. */
export function isSeenWithFace(variable: Variable): boolean {
  return isMark(variable) && variable.isAudienceImplied === true && variable.seenBy === "everyone";
}

/** A text of the rules. A number among its pieces is the place of a hole's value. */
export interface Message extends Declared {
  texts: Localised<(string | number)[]>;
  holes: Type[];
}

export interface ChoiceWord extends Declared {
  /** `passes`, for the word `pass`. */
  verb?: string;
  name: Localised;
  secret: boolean;
}

/** A decision's options are values of one type, then words. */
export interface Choice extends Declared {
  /** The last part of the id: what is being chosen. */
  noun: string;
  type: Type;
  secret: boolean;
  /** The values are places in a pile whose faces the chooser does not get to see. */
  blind: boolean;
  /** The chosen card is named only to those who see where it lies. */
  isFaceDown?: boolean;
  /** Copies of one card may be several options: those that lie apart or bear other marks, or else each of them. */
  copies?: "unlike" | "each";
  words: ChoiceWord[];
  prompt?: Message;
  /** The last `forbid` that may have taken all its values away. */
  forbiddenAt?: Span;
  /** What the chooser sees each value as. Its holes are single values. */
  label?: Message;
  /** For each hole of the prompt, its name if it is a single one. The chooser is told these, so their bot may read them. */
  told: (string | undefined)[];
}

/** A named formula, worked out by a routine of its own. */
export interface Measure extends Described {
  routine: Routine;
}

/** An option as a scenario names it: by a word such as `pass`, or by a formula. */
export type Wanted = { span: Span } & ({ is: "word"; word: string } | { is: "value"; value: Routine });

export type ScenarioStep = { span: Span } & (
  | { is: "run"; routine: Routine }
  /** `subject` is the left of a comparison, whose value a failure quotes. */
  | { is: "expect"; routine: Routine; subject?: Routine }
  | { is: "picks"; player: Routine; options: Wanted[] }
  | { is: "expect offered"; player: Routine; options: Wanted[] }
  | { is: "chance gives"; results: Wanted[] }
  | { is: "clear logs" }
  | { is: "expect known"; player: Routine; wanted: boolean; cards: Routine }
  | { is: "expect asked"; player: Routine; wanted: boolean }
  | { is: "expect told"; player: Routine; wanted: boolean; text: string }
  | { is: "expect outcome"; outcome?: Described; winners?: Routine }
  | { is: "expect chance"; result: Wanted; ways: Routine; outOf: Routine }
);

export interface Scenario extends Declared {
  about: string;
  /** The players' names, in seat order. */
  seats: string[];
  /** It mentions something that a variant has removed, so it cannot be run. */
  isMoot?: boolean;
  steps: ScenarioStep[];
  /** Every routine that the steps mention. */
  routines: Routine[];
}

/**
 * One line of a bot. Its `rating` takes the bot's player, an option's value and the prompt's named holes.
 * `keep` keeps the options that are rated true if there are any, `prefer` the highest, and `weigh` sets their odds.
 */
export interface Tactic {
  is: "pick" | "prefer" | "weigh";
  span: Span;
  /** The word that it is about, by its place among the choice's words; without one it is about the values. */
  word?: number;
  rating: Routine;
  /** For a `pick` of values that are known before play, those. Any other is rated false, with nothing worked out. */
  among?: Expression;
}

export interface ScriptedBot extends Declared {
  tactics: Map<Choice, Tactic[]>;
}

/** What many games should show, such as `with 6 players humans win 45 to 65%`. */
export interface BalanceExpectation extends Declared {
  text: string;
  players: number;
  /** No seat means each of them. */
  subject: { is: "outcome" | "side" | "metric"; id: string } | { is: "seat"; seat?: number };
  /** Shares go from 0 to 1. An open end is infinite. */
  low: number;
  high: number;
  games?: number;
  bots: Name[];
  /** A later variant is laid over the rules that it was written for. */
  isInherited: boolean;
  /** That variant has taken away something that it mentions. */
  isMoot: boolean;
}

export interface Limits {
  steps: number;
  decisions: number;
  nesting?: number;
  list?: number;
}

/** A checked game with its variants merged in, for any number of players. */
export interface CheckedGame extends Described {
  players: { min: number; max: number; default: number };
  limits: Limits;
  params: Param[];
  kinds: Kind[];
  ranges: NumberRange[];
  /** The `count` column of each kind of card. */
  counts: Map<Kind, Column>;
  columns: Column[];
  textColumns: TextColumn[];
  variables: Variable[];
  zones: Zone[];
  /** The zones that some rule may shuffle. Reading any other never calls on chance. */
  shuffled: Set<Zone>;
  messages: Message[];
  /** What `texts` calls a kind, a set or a range, as in `guild`, or a column, as in `character.can`. */
  nouns: Map<string, Localised>;
  kit: Piece[];
  choices: Choice[];
  outcomes: Described[];
  metrics: Measure[];
  labels: Measure[];
  scoring: Measure[];
  /** What each player tries to make as high as they can. Without it, they play to win. */
  aim?: Measure;
  invariants: Measure[];
  /** `setup`, then `play`, then the outcomes. */
  main: Statement[];
  scenarios: Scenario[];
  balance: BalanceExpectation[];
  bots: ScriptedBot[];
  hints: LayoutHints;
}
