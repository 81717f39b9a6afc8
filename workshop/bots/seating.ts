import { UsageError } from "../../dsl/source/diagnostic.ts";
import { suggestion } from "../../dsl/source/wording.ts";
import type { Game } from "../../interpreter/game.ts";
import type { Observation } from "../../interpreter/ir/observations.ts";
import type { Match } from "../../interpreter/match.ts";
import { botStream, Stream } from "../../interpreter/runtime/random.ts";
import { searchBot, strengthIn } from "./search/bot.ts";
import { scriptedBot } from "./written.ts";

/** All that a bot is handed. There is no way from here to the state, the seed or another seat's secrets. */
export interface Turn {
  seat: number;
  players: number;
  /** How many options there are. */
  options: number;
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
}

/** Who plays a run of games, and with what luck. */
export interface Seating {
  players: number;
  seed: number;
  /** One for every seat, or one for each. */
  bots: readonly string[];
}

export const RANDOM: Bot = { id: "random", watches: false, choose: (turn) => turn.below(turn.options) };

function botsOf(game: Game): Bot[] {
  return [RANDOM, searchBot(game), ...game.rules.bots.map((script) => scriptedBot(game.rules, script))];
}

/** The bots that can play a game, the default first. */
export function botIds(game: Game): string[] {
  return botsOf(game).map((bot) => bot.id);
}

export function botNamed(game: Game, id: string): Bot {
  const strength = strengthIn(id);
  if (strength !== undefined) return searchBot(game, strength);
  const bots = botsOf(game);
  const found = bots.find((bot) => bot.id === id.replaceAll("_", "-"));
  if (found) return found;
  throw new UsageError(`there is no bot called \`${id}\`: ${suggestion(id, botIds(game))}`);
}

/** One name for every seat, or one for each. */
export function botsFor(game: Game, ids: readonly string[], players: number): Bot[] {
  if (ids.length !== 1 && ids.length !== players)
    throw new UsageError(`name one bot, or one for each of the ${players} seats, not ${ids.length}`);
  return Array.from({ length: players }, (_, seat) => botNamed(game, ids[seat] ?? ids[0] ?? ""));
}

/** A seat's luck depends only on how many decisions it has made, so a resumed game goes on as it would have. */
export function randomOfTurn(stream: Stream, decisionsMade: number): Turn["below"] {
  let draws = 0;
  return (size) => stream.below(size, decisionsMade, draws++);
}

/** Lets a bot make a seat's open decision. */
export function letBotChoose(match: Match, seat: number, bot: Bot = RANDOM): void {
  const options = match.pending.find((decision) => decision.seat === seat)?.options;
  if (!options) throw new UsageError(`seat ${seat} has nothing to choose now`);
  const luck = new Stream(match.deal.seed, match.deal.index, botStream(seat));
  const observations = bot.watches ? match.observations(seat) : [];
  const turn = {
    seat,
    players: match.players,
    options: options.length,
    observations,
    below: randomOfTurn(luck, match.decisionsMade(seat)),
  };
  match.choose(seat, options[bot.choose(turn)]?.id ?? "");
}

/** Lets bots play a match to its end. `afterEach` runs at every decision, and at the end. */
export function playOut(match: Match, bots: readonly Bot[] = [], afterEach?: (match: Match) => void): Match {
  afterEach?.(match);
  for (let [decision] = match.pending; decision; [decision] = match.pending) {
    letBotChoose(match, decision.seat, bots[decision.seat]);
    afterEach?.(match);
  }
  return match;
}
