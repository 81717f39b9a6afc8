import { beginTraining, learntFrom, train } from "../../workshop/bots.ts";

/** What one short training learns of a game. */
export function policyOf(game, strength = 2) {
  const course = { players: game.players.default, seed: 0, index: 0, strength };
  return learntFrom(train(game, beginTraining(game, course), Infinity)).policy;
}
