import { describe, expect, test } from "vitest";
import { openGame, variantsOf } from "../../../../cli/files/locate.ts";
import { sceneOf } from "../../../../workshop/table/scene/scene.ts";
import { findAll, GAMES, optionsOn, randomPlay, sceneFor } from "../../../support/scenes.ts";
import { expectSecretsKept } from "../../../support/twins.ts";

function expectEveryOptionInReach(game, players, mostDecisions) {
  const seen = new Map();
  for (const { match, decision } of randomPlay(game, players, 1, mostDecisions)) {
    seen.set(decision.choice, (seen.get(decision.choice) ?? 0) + 1);
    if (seen.get(decision.choice) > 6) continue;
    const ids = decision.options.map(({ id }) => id);
    for (const viewer of [decision.seat, "all-seeing"]) {
      const { seats, middle, question } = sceneFor(game, match, viewer, { chooser: decision.seat });
      const buttons = question!.offers.filter(({ isListed }) => isListed);
      expect(new Set(optionsOn([seats, middle, buttons])), decision.choice).toEqual(new Set(ids));
      expect(findAll([seats, middle], ({ withheld }) => ids.includes(withheld))).toEqual([]);
    }
  }
  expect(seen.size).toBeGreaterThan(0);
}

describe.each(GAMES)("the scene of %s", (id) => {
  const game = openGame({ game: id, variants: [], set: [] });

  test("has a thing or a button for every option, and for nothing else", () => {
    for (const players of new Set([game.players.min, game.players.max])) expectEveryOptionInReach(game, players, 200);
  });

  test("is plain JSON, with nothing to choose for those who are not asked", () => {
    for (const { match, turn } of randomPlay(game, game.players.default, 2, 30)) {
      if (turn % 5 !== 0) continue;
      const scene = sceneFor(game, match, "onlooker");
      expect(JSON.parse(JSON.stringify(scene))).toStrictEqual(scene);
      expect(optionsOn(scene)).toEqual([]);
      expect(findAll(scene, ({ colour }) => colour !== undefined && !/^#[\da-f]{6}$/.test(colour))).toEqual([]);
    }
  });

  test("is the same for a seat in histories that differ only in a secret", () => {
    const program = game.program();
    const drawn = (view) =>
      JSON.stringify([false, true].map((isPlain) => sceneOf(program, JSON.parse(view), { isPlain })));
    expectSecretsKept(game, [4], 4, drawn);
  });
});

test.each(GAMES.flatMap((game) => variantsOf(game).map((variant) => [game, variant])))(
  "every option of %s with %s is in reach",
  (id, variant) => {
    const game = openGame({ game: id, variants: [variant], set: [] });
    expectEveryOptionInReach(game, game.players.default, 80);
  },
);
