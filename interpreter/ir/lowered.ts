import type {
  Arithmetic,
  CheckedGame,
  Choice,
  ChooseStatement,
  Kind,
  Local,
  Routine,
  Tactic,
  Type,
  Zone,
} from "../../dsl/model.ts";
import type { Span } from "../../dsl/source.ts";
import type { Layout, Slot, VariableLayout } from "./layout.ts";
import type { Operation } from "./operations.ts";

/**
 * The lowered form: a game for one number of players, as steps over one flat block of integers.
 *
 *     for each player in living:          call living → list          a procedure per rule, each with a frame at a
 *       player.coins += 1                 for i < list.length           fixed address
 *                                           player = list[i]
 *                                           assign coins[player - 1] = coins[player - 1] + 1
 *
 * Terms only read. Whatever writes, calls or pauses is a step, and each step that can pause has a numbered point.
 */

/** An error that the rules can run into. It is worded only when they do. */
export interface Fault {
  span: Span;
  explain(value: number): [message: string, hint: string];
}

export type Term =
  | { is: "constant"; value: number }
  | { is: "slot"; slot: Slot }
  /** With `longest`, what is read is the length of a list or a pile. */
  | { is: "read"; base: Slot; offset: Term; longest?: number }
  /** With `rises`, it holds lists end to end, each of which is in rising order with nothing twice. */
  | { is: "table"; values: Int32Array; index: Term; rises?: boolean }
  | { is: "operate"; operator: Operation; left: Term; right: Term }
  | { is: "calculate"; operator: Arithmetic; left: Term; right: Term; span: Span }
  | { is: "if"; condition: Term; yes: Term; no: Term }
  | { is: "within"; value: Term; low: number; high: Term; fault: Fault }
  /** The next or previous in the list. If `value` is not in it, the nearest that is, going round 1..`ring`. */
  | { is: "neighbour"; list: Slot; value: Term; step: 1 | -1; ring: number; mask: number };

/** A single value, or a whole list. */
export type Operand = Term | { is: "list"; list: Slot };

/** Where chance is called on. Its `name` is what a record knows it by. */
export interface ChanceSite {
  name: string;
  type: Type;
  span: Span;
}

/** Says that a list is a copy of a whole pile, which is one of these zones'. The topmost of like cards is the one kept. */
export interface PileCopy {
  kind: Kind;
  zones: Zone[];
}

export type Step =
  | { is: "set"; slot: Slot; value: Term }
  /** Changes a game variable, and tells those who see it. For a mark, `index` is the card. */
  | { is: "assign"; variable: VariableLayout; index: Term; value: Operand; span: Span }
  | { is: "push"; list: Slot; value: Term; fault: Fault }
  | { is: "copy"; list: Slot; base: Slot; offset: Term; length: Term; fault: Fault }
  | { is: "reverse"; list: Slot }
  /** Turns the list round until `value` is first, if it is there. */
  | { is: "rotate"; list: Slot; value: Term; mask: number }
  | { is: "put"; list: Slot; index: Term; value: Term }
  /** Keeps the first of each value, or of each set of interchangeable cards. */
  | { is: "distinct"; list: Slot; mask: number | "cards"; copied?: PileCopy }
  | { is: "take out"; list: Slot; value: Term; mask: number }
  | { is: "rank"; list: Slot; keys: Slot; keep: "sorted" | "highest" | "lowest" }
  | { is: "if"; condition: Term; body: Step[]; otherwise: Step[] }
  | { is: "cases"; on: Term; cases: { values: number[]; body: Step[] }[] }
  /** Counts from 0 while below `limit`. */
  | { is: "for"; label: number; counter: Slot; limit: Term; body: Step[]; span: Span }
  /** Goes on until a `break`. Its `turns` say which loop to blame for a runaway: see runaway.ts. */
  | { is: "loop"; label: number; turns: Slot; body: Step[]; span: Span }
  | { is: "break"; label: number }
  | { is: "return" }
  | { is: "call"; procedure: Procedure; args: Operand[]; result?: Slot; point: number; fault: Fault }
  /** Picks one of a list, or of the `count` numbers from `low`. */
  | { is: "chance"; site: number; from: Slot | { low: Term; count: Term }; result: Slot; point: number }
  /** Calls on chance until the `count` cards at one end of a pile are in order. */
  | { is: "fix"; site: number; place: Term; end: "top" | "bottom"; count: Term; point: number }
  /** `from` and `to` are places, or 0 for wherever it lies and for out of play. `depth` is how many cards end up above it. */
  | { is: "move"; kind: number; card: Term; from: Term; to: Term; depth: Term; depthSeenBy: Term; span: Span }
  | { is: "shuffle"; place: Term; span: Span }
  | { is: "show"; kind: number; cards: Slot; audience: Term; span: Span }
  | { is: "say"; message: number; args: Operand[]; audience: Term; span: Span }
  /** `player` counts from 1, as everywhere in the state. `words` has a bit for each word on offer. */
  | {
      is: "offer";
      choice: number;
      player: Term;
      values?: Slot;
      words: Term;
      prompt: Operand[];
      /** The label's holes for each of `values`, end to end. */
      labels?: Slot;
      /** If not, the next step waits for this one answer. */
      atOnce: boolean;
      span: Span;
    }
  | { is: "wait"; point: number; atOnce: boolean }
  | { is: "report"; choice: number; player: Term; confidants: Term; span: Span }
  | { is: "end"; span: Span }
  | { is: "fail"; fault: Fault }
  | { is: "note"; note: number; span: Span };

export type StepOf<Is extends Step["is"]> = Step & { is: Is };

export interface Procedure {
  index: number;
  routine: Routine;
  /** All its slots. The first holds the point to go back to. */
  frame: Slot;
  parameters: Slot[];
  result: Slot;
  body: Step[];
  /** Whether it, or anything it calls, can wait for a player or for chance; and for a player. */
  pauses: boolean;
  asks: boolean;
  /** If it can be called while running: a depth, and then room for the frames of the outer calls. */
  stack?: Slot;
}

/** Where a choice stands in the rules, and where in the state the names known there lie while it waits. */
export interface ChoiceSite {
  statement: ChooseStatement;
  routine: Routine;
  names: { slotOf(local: Local): Slot | undefined };
}

/** Its rating takes the bot's player, an option's value, the prompt's named holes, and the player again. */
export interface LoweredTactic extends Pick<Tactic, "is" | "word"> {
  rating: Procedure;
  /** The only values that can be rated true, if that is known. */
  among?: number[];
  /** Whether it has to be given the very card on offer. If not, its face will do. */
  needsCopy: boolean;
  /** Which of the bots' `viewings` it needs first. With none, it reads only piles that lie open to its seat. */
  viewing?: number;
}

/** One bot's lines for one choice. */
export interface BotPlan {
  choice: number;
  /** A bit for each seat that follows them. */
  seats: number;
  tactics: LoweredTactic[];
}

/** For each seat, the places that a rating needs to find in its view, in rising order. */
export type Viewing = number[][];

/** The written bots that generated code plays in place of random seats, and the room that they work in. */
export interface SeatedBots {
  plans: BotPlan[];
  viewings: Viewing[];
  notesPicks: boolean;
  /** Whether they are played where a director is asked, who then never says `STOP`. If not, only where picks are drawn in place. */
  areDirected: boolean;
  /** Laid out like the table. */
  view: Slot;
  /** The positions of the values that are left, where those are no small set. */
  left: Slot;
  weights: { values: Slot; words: Slot };
  /** By seat, where several choose at once. */
  picks: Slot;
}

export interface Program {
  game: CheckedGame;
  players: number;
  layout: Layout;
  /** The state before set-up. */
  initial: Int32Array;
  procedures: Procedure[];
  main: Procedure;
  /** The routines that can be started from outside: the invariants, and a scenario's steps. */
  entries: Map<Routine, Procedure>;
  /** The procedure that holds each point. Point 0 means "called from outside". */
  points: Procedure[];
  chanceSites: ChanceSite[];
  /** Only explanations and bots read these: no step or slot is added for their sake. */
  choiceSites: Map<Choice, ChoiceSite>;
  notes: string[];
  openLoops: { turns: Slot; span: Span }[];
  hasChoicesAtOnce: boolean;
  /** Where each seat's options lie. Seats share one list unless the game has choices made at once. */
  options: { at: number; stride: number };
  bots?: SeatedBots;
}
