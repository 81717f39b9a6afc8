import { expect, test } from "vitest";
import { load } from "../../../../dsl/load.ts";
import { RulesError } from "../../../../dsl/source/diagnostic.ts";
import { Engine } from "../../../../interpreter/engine.ts";
import { lower } from "../../../../interpreter/lower/lowering.ts";
import { measured } from "../../../../workshop/simulation/collectors/tally.ts";
import { measureBounds } from "../../../../workshop/simulation/statistics/bounds.ts";
import { sourcesFrom } from "../../../support/games.ts";
import { randomGame } from "../../../support/random-games.ts";

test("no game of random rules passes a bound that was read from them", () => {
  let bounds = 0;
  for (let seed = 0; seed < 30; seed++) {
    // Some compare cards in a way that has to be settled first.
    const { game } = load(sourcesFrom(randomGame(seed)));
    if (!game) continue;
    const engine = new Engine(lower(game, game.players.default), "reference");
    const limits = measureBounds(engine.program);
    for (let index = 0; index < 4; index++) {
      try {
        engine.playAtRandom(1, index);
      } catch (error) {
        if (error instanceof RulesError) continue;
        throw error;
      }
      for (const [measure, { least, most, rise, fall }] of limits.entries()) {
        const value = measured(engine, measure);
        expect([fall > 0 || value >= least, rise > 0 || value <= most], `seed ${seed}`).toEqual([true, true]);
        bounds += Number(fall === 0) + Number(rise === 0);
      }
    }
  }
  expect(bounds).toBeGreaterThan(200);
});
