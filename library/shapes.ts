// What the library promises. It imports nothing, so that no change inside the program can change it unnoticed:
// the compiler holds the program's own shapes to these. A later release may add to them, and takes nothing away.

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export interface LoadOptions {
  /** Ids or files, laid over the game in order. */
  variants?: readonly string[];
  /** Values by path, as with `--set`. A string is a name or a formula. */
  set?: Readonly<Record<string, Json>>;
}

export interface ResumeOptions {
  /** The language of names and texts, where the game has it. English by default. */
  language?: string;
  /** What to call the players, in seat order. */
  names?: readonly string[];
  /** Goes on even if the rules have changed since the record was made, so long as they allow its steps. */
  otherRules?: boolean;
}

export interface StartOptions extends Omit<ResumeOptions, "otherRules"> {
  /** The game's usual number by default. */
  players?: number;
  /** Any whole number. It is 0 by default, so pass a random one for real play. */
  seed?: number;
  /** Which game of the seed's run, as `simulate` counts them. 0 by default. */
  index?: number;
}

/** A game's rules, checked and ready to play. */
export interface Game {
  readonly name: string;
  /** Six characters that change whenever the meaning of the rules does. */
  readonly version: string;
  readonly players: { min: number; max: number; default: number };
  /** The diagnostics that did not stop it loading. */
  readonly warnings: Diagnostic[];
  /** Plays up to the first decision. Throws a PlayError if the rules go wrong before it. */
  start(options?: StartOptions): Match;
  /** The match as a record leaves it. Throws a ReplayError if these rules do not allow what was recorded, or have changed since. */
  resume(record: GameRecord, options?: ResumeOptions): Match;
}

/** One game being played. Only `view` is safe to give to a player. */
export interface Match {
  readonly players: number;
  /** The open decisions: several when players choose at once, and none once the game is over. */
  readonly pending: Decision[];
  readonly result: Result | undefined;
  readonly record: GameRecord;
  /** Set if the rules went wrong. Nothing is pending after that. */
  readonly failure: PlayError | undefined;
  /** An illegal choice throws a UsageError and changes nothing. A fault in the rules throws a PlayError. */
  choose(seat: number, optionId: string): void;
  view(viewer: Viewer): View;
  /** Takes back the last decisions, or the last one. The same choices then meet the same luck. */
  undo(decisions?: number): void;
  /** A separate match in the same position, with the same luck to come. */
  copy(): Match;
  /** Which rule and line did what. */
  trace(): TraceLine[];
}

export interface Decision {
  /** From 0, as every seat is here. */
  seat: number;
  /** The choice's name, such as `take_turn.card`. */
  choice: string;
  prompt: string;
  options: Option[];
}

export interface Option {
  id: string;
  label: string;
  /** Where a card lies, if its copies can be several options. `position` counts from 0 at the bottom of the pile. */
  at?: { zone: string; index: string[]; position: number };
}

/** A seat, someone who watches with no seat, or one who sees every secret. */
export type Viewer = number | "onlooker" | "all-seeing";

/** All that one viewer may know. What they cannot see is absent. */
export interface View {
  viewer: Viewer;
  players: number;
  /** By id, and then by each index: `variables.coins["seat-0"]`. */
  variables: Record<string, Json>;
  /** Likewise, down to `{ size, cards, somewhere }`. */
  zones: Record<string, Json>;
  /** The viewer's own open decision, if there is one. The all-seeing view has everyone's. */
  decisions: Decision[];
  /** For each of `decisions`, the values that its prompt quotes. */
  quoted: Json[][];
  /** The seats that are known to be choosing. */
  waitingFor: number[];
  log: LogEntry[];
  result?: { outcome: string; winners: number[] };
}

export interface LogEntry {
  /** What sort of thing happened, such as `say`, `chose` or `move`. */
  event: string;
  text: string;
  /** Bookkeeping, which most interfaces leave out. */
  detail?: true;
}

export interface TraceLine {
  event: string;
  text: string;
  file: string;
  line: number;
  /** The seats that were told all of this. */
  seenBy: number[];
}

export interface Result {
  outcome: string;
  winners: number[];
  metrics: Record<string, number>;
  labels: Record<string, string>;
  /** Each seat's points, line by line. Only in a game with `scoring`. */
  scores?: Record<string, number>[];
  /** What the game was worth to each seat. Only in a game with an `aim`. */
  aims?: number[];
}

/** A game as it can be saved. It holds every secret. */
export interface GameRecord {
  format: number;
  game: string;
  variants: string[];
  set: string[];
  /** The `version` of the rules that it was played by. Records that release 1.0 wrote have none. */
  version?: string;
  players: number;
  seed: number;
  index: number;
  steps: ({ seat: number; choice: string; option: string } | { chance: string; result: string })[];
}

/**
 * A bot of your own. It gives the id of one of the options in `view.decisions[0]`.
 * `random` gives a number from 0 up to 1, as `Math.random` does, but from the run's seed.
 */
export type BotFunction = (view: View, random: () => number) => string;

export interface CacheOption {
  /** Learnt bots share the command's cache of trainings. With `false` they are trained afresh, and no file is read or written. */
  cache?: boolean;
}

export interface SimulateOptions extends CacheOption {
  games: number;
  players?: number;
  seed?: number;
  /** One bot for every seat, or one for each, by its name or as a function. `random` by default. */
  bots?: readonly (string | BotFunction)[];
  /** The fast one by default. The figures are the same with either. */
  engine?: "fast" | "reference";
  /** Called now and then with the number of games played. */
  onProgress?: (played: number) => void;
  /** Called now and then while learnt bots are trained, with the share of that which is done. */
  onTraining?: (done: number) => void;
}

/** So many games out of all, with a 95% interval. */
export interface Share {
  count: number;
  share: number;
  low: number;
  high: number;
}

/** An average, with a 95% interval. Both ends are infinite if the games cannot tell. */
export interface Mean {
  mean: number;
  low: number;
  high: number;
}

export interface Simulation {
  games: number;
  players: number;
  seed: number;
  bots: string[];
  outcomes: Record<string, Share>;
  /** Only if some side wins by more than one outcome. */
  sides?: Record<string, Share & { outcomes: string[] }>;
  /** The games in which each seat was among the winners. */
  seats: Share[];
  metrics: Record<string, Mean>;
  labels: Record<string, Record<string, number>>;
  /** One player's points on each line. Only in a game with `scoring`. */
  scoring?: Record<string, Mean>;
  /** What the games were worth to each seat. Only in a game with an `aim`. */
  aims?: Mean[];
  /** Only if a search bot had a decision to make. */
  searches?: { decisions: number; withoutWorld: number };
  /** Both only if some bot is learnt. The figures above pool the trainings, and their intervals hold the spread. */
  trainings?: TrainingFigures[];
  learning?: Learning;
  /** Why the reference interpreter played in place of the fast engine, if it did. */
  notice?: string;
}

/** The games of one training, as plain shares and averages, and how that training went. */
export interface TrainingFigures {
  games: number;
  outcomes: Record<string, number>;
  sides?: Record<string, number>;
  seats: number[];
  metrics: Record<string, number>;
  labels: Record<string, Record<string, number>>;
  stillImproving: boolean;
  noBetterThanRandom: boolean;
  /** After so many games of training, what one learnt seat among random ones gained on a random seat, in units of the aim. */
  curve: { games: number; gain: number }[];
}

/** What to bear in mind of the figures of learnt bots. */
export interface Learning {
  trainings: number;
  strength: number;
  /** The figures on which the trainings really differ, with each one's value. */
  disagreements: { is: "side" | "outcome" | "seat" | "metric"; name: string; values: number[] }[];
  /** How many of the trainings. */
  stillImproving: number;
  noBetterThanRandom: number;
}

export interface ExploreOptions {
  players?: number;
  /** How many decisions deep. The whole tree by default. */
  depth?: number;
  /** The most positions to visit. */
  limit?: number;
  /** Called now and then with the share of the tree that is done. */
  onProgress?: (done: number) => void;
}

export interface Exploration {
  players: number;
  /** Histories that have ended. */
  terminals: number;
  /** Positions at which a player decides, short of the depth. */
  decisions: number;
  /** Distinct pairs of a seat and its observations, at those positions. */
  informationStates: number;
  /** Histories of exactly 1, 2, … decisions. */
  perft: number[];
  /** Probabilities under random play. They and `unfinished` add up to 1. */
  outcomes: Record<string, number>;
  unfinished: number;
  /** Only if some side wins by more than one outcome. */
  sides?: Record<string, number>;
  /** Expected values under random play. A game that has not ended counts as 0. */
  metrics: Record<string, number>;
}

export interface SolveOptions extends CacheOption {
  players?: number;
  /** One for every seat, or one for each, by its name or as a function. They are measured, and no solution is looked for. */
  bots?: readonly (string | BotFunction)[];
  /** The luck of a search bot, a learnt bot or a function that is measured. */
  seed?: number;
  /** The most to spend. */
  iterations?: number;
  /** The most positions that the game may have. */
  limit?: number;
  /** How many of the likeliest to describe: 1,000 by default, and all for `Infinity`. */
  situations?: number;
  language?: string;
  /** Called often, with the step that is being done and the share of it that is over. */
  onProgress?: (done: number, doing: string) => void;
}

/** All that a player can tell apart when they choose, and how they play there. */
export interface Situation {
  seat: number;
  /** The share of games in which it comes up. */
  reach: number;
  /** Sentences: the cards and values that the player knows, and what else they have seen happen. */
  knows: string[];
  seen: string[];
  choice: string;
  prompt: string;
  options: { id: string; label: string; share: number }[];
}

export interface Solution {
  players: number;
  /** The aim that each seat can expect. */
  value: number[];
  /** What each seat would gain by its best reply to the others. */
  gain: number[];
  /** The average of those gains. */
  exploitability: number;
  /** Who was measured, by seat. */
  bots?: string[];
  /** Without `bots`: whether the game is of a kind that has one true value, which the method is sure to near. */
  guaranteed?: boolean;
  /** Without `bots`: whether no best reply gains more than 0.001. */
  converged?: boolean;
  iterations: number;
  /** Of learnt bots: each training, measured by itself. The other figures are their averages, and `strategy` is the first one's. */
  trainings?: Pick<Solution, "value" | "gain" | "exploitability" | "outcomes">[];
  /** What to bear in mind, in sentences. */
  notes: string[];
  /** Probabilities under this play. */
  outcomes: Record<string, number>;
  terminals: number;
  decisions: number;
  informationStates: number;
  /** How many there are, of which `strategy` has the likeliest. */
  situations: number;
  strategy: Situation[];
}

export interface Diagnostic {
  severity: "error" | "warning";
  /** The fact. */
  message: string;
  /** The fix. */
  hint: string;
  file: string;
  /** From 1, as is the column. */
  line: number;
  column: number;
  /** The designer's own line, and how many of its characters are at fault. */
  source: string;
  length: number;
}

export interface RulesError extends Error {
  readonly diagnostics: Diagnostic[];
}

export interface PlayError extends RulesError {
  /** It leads back to the same place. */
  readonly record: GameRecord;
}

export interface ReplayError extends Error {
  /** From 0. */
  readonly step: number;
}
