import { readdirSync } from "node:fs";
import { bundledGames } from "../../cli/files/locate.ts";
import { Stream } from "../../interpreter/runtime/random.ts";
import { sceneOf } from "../../workshop/table/scene/scene.ts";

const FIXTURES = "test/fixtures/games";

/** The bundled games, which have layout hints, and the fixtures, which have none. */
export const GAMES = [...bundledGames(), ...readdirSync(FIXTURES).map((name) => `${FIXTURES}/${name}`)];

export function sceneFor(game, match, viewer, options = {}) {
  return sceneOf(game.program(match.players), match.view(viewer), options);
}

/** Plays at random, and gives the match before each decision. */
export function* randomPlay(game, players, seed, mostDecisions) {
  const match = game.start({ players, seed });
  const luck = new Stream(seed, 0, 1);
  for (let turn = 0; turn < mostDecisions && match.pending.length > 0; turn++) {
    const [decision] = match.pending;
    yield { match, decision, turn };
    match.choose(decision.seat, decision.options[luck.below(decision.options.length, turn)].id);
  }
}

/** Every object within a part of a scene, at any depth, for which `test` holds. */
export function findAll(part, test) {
  if (typeof part !== "object" || part === null) return [];
  return [...(test(part) ? [part] : []), ...Object.values(part).flatMap((each) => findAll(each, test))];
}

export function optionsOn(part) {
  return findAll(part, (each) => each.option !== undefined).map(({ option }) => option);
}
