import { RulesError } from "../../../../dsl/source.ts";
import { Stream } from "../../../../interpreter/runtime.ts";
import { WEIGHTS } from "../../../../workshop/bots/learned/features/model.ts";
import { Syllabus } from "../../../../workshop/bots/learned/play/syllabus.ts";
import { beginTraining, learntFrom, type Policy, train } from "../../../../workshop/bots.ts";

export function learnt(
  game,
  strength: number,
  { players = game.players.default, index = 0, from = undefined as Policy | undefined, conditions = {} } = {},
) {
  return learntFrom(
    train(game, beginTraining(game, { players, seed: 1, index, strength }, from, conditions), Infinity),
  );
}

const luck = new Stream(1, 0, 0);
const ARBITRARY = Int16Array.from({ length: WEIGHTS }, (_, cell) => luck.below(401, cell) - 200);

/** A policy with arbitrary weights, in which every fact that a seat could ever be given bears on its odds. */
export function readingEverything(game, players = game.players.default, syllabus = Syllabus.of(game, players)): Policy {
  const features = game.rules.choices.map((choice) => [
    choice.id,
    [...syllabus.ofChoice(choice).facts.values()].map(({ name, isOfOption }) =>
      isOfOption ? [name] : [name, "the option"],
    ),
  ]);
  return {
    features: Object.fromEntries(features),
    weights: ARBITRARY,
    aim: { centre: 0, scale: 1 },
    patience: 1000,
    bans: [],
  };
}

/** The fault in the rules that something meets, if it meets one. */
export function faultIn(work: () => unknown): RulesError | undefined {
  try {
    work();
    return undefined;
  } catch (error) {
    if (error instanceof RulesError) return error;
    throw error;
  }
}
