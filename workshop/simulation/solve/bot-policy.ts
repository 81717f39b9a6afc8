import { botStream, optionNumbers, Stream } from "../../../interpreter/runtime.ts";
import type { Bot, Turn } from "../../bots/model/bot.ts";
import { randomOfTurn } from "../../bots/seating.ts";
import { type Policy, uniformPolicy } from "./best-response.ts";
import { type GameTree, playTo } from "./game-tree.ts";
import type { Work } from "./work.ts";

const ASKS = { inAll: 2000, most: 100 };

/** How many times in each state a bot is asked to choose, if it cannot give its odds. */
export function asksIn({ states }: GameTree): number {
  return Math.max(1, Math.min(ASKS.most, Math.floor(ASKS.inAll / states.count)));
}

/**
 * How the bots play. One that cannot give its odds is asked with the luck that it would have in the seed's first games.
 * No bot is asked about a state that its own choices keep it from. Throws the signal's reason if it is aborted.
 */
export function* policyOfBots(tree: GameTree, bots: readonly Bot[], seed: number, signal?: AbortSignal): Work<Policy> {
  const { program, states } = tree;
  const [policy, asks] = [uniformPolicy(tree), asksIn(tree)];
  const isReached = new Uint8Array(tree.sequences).fill(1, 0, program.players);
  for (let state = 0; state < states.count; state++) {
    if (!isReached[states.previous[state]!]) continue;
    const [seat, from, to] = [states.seat[state]!, states.first[state]!, states.first[state + 1]!];
    const bot = bots[seat]!;
    const observations = bot.watches ? playTo(tree, state).observations : [];
    const made = observations.filter(({ event }) => event === "offer").length - 1;
    const turnIn = (game: number): Turn => ({
      seat,
      players: program.players,
      options: to - from,
      numbers: () => optionNumbers(playTo(tree, state).position, seat),
      observations,
      below: randomOfTurn(new Stream(seed, game, botStream(seat)), made),
    });
    policy.fill(0, from, to);
    for (let ask = 0; ask < (bot.odds ? 1 : asks); ask++) {
      yield { done: state / states.count, doing: "Asking the bots how they play" };
      signal?.throwIfAborted();
      if (bot.odds) policy.set(bot.odds(turnIn(ask)), from);
      else policy[from + bot.choose(turnIn(ask))]! += 1 / asks;
    }
    for (let at = from; at < to; at++) isReached[at] = policy[at]! > 0 ? 1 : 0;
  }
  return policy;
}
