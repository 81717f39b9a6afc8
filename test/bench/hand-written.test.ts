import { describe, expect, test } from "vitest";
import { loadGame, simulate } from "../../library/index.ts";
import { connectFour } from "./hand-written/connect-four.ts";
import { infection2 } from "./hand-written/infection2.ts";
import { intrigueCity } from "./hand-written/intrigue-city.ts";
import { ticTacToe } from "./hand-written/tic-tac-toe.ts";

const BATCHES = 40;

/** Each figure is within four standard errors, taken from the spread between batches, of one from `knownGames` games. */
function expectFigures(play, games, known, knownGames = Infinity) {
  const size = games / BATCHES;
  const tallies = Array.from({ length: BATCHES }, (_, seed) => play(size, seed));
  for (const [id, wanted] of Object.entries<number>(known)) {
    const means = tallies.map(({ outcomes, metrics }) => (metrics[id] ?? outcomes[id]) / size);
    const mean = means.reduce((sum, each) => sum + each) / BATCHES;
    const variance = (size * means.reduce((sum, each) => sum + (each - mean) ** 2, 0)) / (BATCHES - 1);
    const error = Math.sqrt(variance / games + variance / knownGames);
    expect(Math.abs(mean - wanted), `${id} is ${mean}, against ${wanted}`).toBeLessThanOrEqual(4 * error);
  }
}

describe("the benchmark's hand-written games play the bundled rules", () => {
  test("tic-tac-toe has the enumerated odds", () => {
    expectFigures(ticTacToe, 400_000, { first: 737 / 1260, second: 121 / 420, draw: 8 / 63 });
  });

  test("Connect Four has the odds that its rule files give", async () => {
    const games = 20_000;
    const { outcomes } = simulate(await loadGame("connect-four"), { games, seed: 1 });
    const shares = Object.fromEntries(Object.entries(outcomes).map(([id, { share }]) => [id, share]));
    expectFigures(connectFour, 200_000, shares, games);
  });

  test("Infection² has the figures reported from a separately written simulator", () => {
    const outcomes = { humans: 0.6198, infected: 0.0547, demons: 0.2971, extinction: 0.0267, stalemate: 0.0016 };
    expectFigures(infection2, 200_000, { ...outcomes, days: 4.865, survivors: 2.449, conversions: 1.284 }, 5_000_000);
  });

  test("Intrigue City has the figures reported from a separately written simulator", () => {
    const means = { equilibria: 11.66, favors_played: 18.829, intrigue: 156.45, points: 69.97 };
    expectFigures(intrigueCity, 20_000, means, 400_000);
  });
});
