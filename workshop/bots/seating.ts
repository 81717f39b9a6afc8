import { UsageError } from "../../dsl/source.ts";
import type { Match } from "../../interpreter/match.ts";
import { botStream, Stream } from "../../interpreter/runtime.ts";
import type { Bot, Turn } from "./model/bot.ts";
import { RANDOM } from "./registry.ts";

/** Who plays a run of games, and with what luck. */
export interface Seating {
  players: number;
  seed: number;
  /** One for every seat, or one for each. */
  bots: readonly string[];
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
  const stream = new Stream(match.deal.seed, match.deal.index, botStream(seat));
  const observations = bot.watches ? match.observations(seat) : [];
  const turn = {
    seat,
    players: match.players,
    options: options.length,
    numbers: (): number[] => match.optionNumbers(seat),
    observations,
    below: randomOfTurn(stream, match.decisionsMade(seat)),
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
