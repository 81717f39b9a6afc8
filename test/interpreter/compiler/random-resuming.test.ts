import { expect, test } from "vitest";
import { gameFrom } from "../../support/games.ts";
import { compareResumed } from "../../support/lockstep.ts";
import { randomGame, withCopiesSettled } from "../../support/random-games.ts";
import { randomRecursion } from "../../support/random-recursions.ts";

/**
 * `RANDOM_GAMES=1000..2000` tries other seeds. One whose game is over its limit on steps may differ in where that is met,
 * since a stop at chance in generated code forgives some: see `finish` in engine.ts.
 */
const [FIRST, END] = (process.env.RANDOM_GAMES ?? "0..10").split("..").map(Number);
const MANY_STOPS = 20;

test("random games go on alike, errors included, wherever they are stopped", {
  timeout: 10_000 * (END - FIRST),
}, () => {
  const counts = { stopped: 0, failing: 0, givenUp: 0 };
  for (let seed = FIRST; seed < END; seed++) {
    const program = gameFrom(withCopiesSettled(randomGame(seed), seed)).program();
    const { difference, errors, stops, givenUp, notice } = compareResumed(program, { games: 3 });
    expect(difference, `seed ${seed}`).toBeUndefined();
    // One wrong guess may be made by each fast engine with a director, and by one in a rollout.
    if (notice || givenUp > 3) counts.givenUp++;
    if (errors > 0) counts.failing++;
    if (stops >= MANY_STOPS) counts.stopped++;
  }
  // Agreement would mean little if the games were seldom stopped, or the reference interpreter had played both sides.
  const games = END - FIRST;
  expect(counts.stopped / games).toBeGreaterThanOrEqual(0.3);
  expect(counts.failing / games).toBeGreaterThanOrEqual(0.15);
  expect(counts.givenUp / games).toBeLessThanOrEqual(0.15);
});

test("so do rules that call one another at random", { timeout: 10_000 * (END - FIRST) }, () => {
  let givenUp = 0;
  for (let seed = FIRST; seed < END; seed += 2) {
    const compared = compareResumed(gameFrom(randomRecursion(seed)).program(), { games: 3, rollouts: 1 });
    expect(compared, `seed ${seed}`).toEqual({ errors: 0, stops: expect.any(Number), givenUp: expect.any(Number) });
    givenUp += compared.givenUp;
  }
  expect(givenUp / (END - FIRST)).toBeLessThan(0.25);
});
