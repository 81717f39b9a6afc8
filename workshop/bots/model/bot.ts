import type { ScriptedBot } from "../../../dsl/model.ts";
import type { Observation } from "../../../interpreter/runtime.ts";

/** All that a bot is handed. There is no way from here to the state, the seed or another seat's secrets. */
export interface Turn {
  seat: number;
  players: number;
  /** How many options there are. */
  options: number;
  /** The options' numbers, by position. Unlike its position, an option's number is the same in every game: see `optionNumbers`. */
  numbers(): number[];
  /** What this seat has observed, ending with the offer. Empty for a bot that does not watch. If a later turn has the same array, it has only grown. */
  observations: readonly Observation[];
  /** The bot's own luck: a whole number below `size`. */
  below(size: number): number;
  /** For a bot that searches to say whether it found a world to search. */
  onSearch?(hasWorld: boolean): void;
}

export interface Bot {
  id: string;
  /** Games run faster when no seat needs its observations. */
  watches: boolean;
  /** The position of an option. */
  choose(turn: Turn): number;
  /** How likely `choose` is to give each position, for a bot that can say so exactly. */
  odds?(turn: Turn): number[];
  /** The lines that it follows, if it is a written bot. The fast engine plays these itself, and does not call `choose`. */
  script?: ScriptedBot;
}
