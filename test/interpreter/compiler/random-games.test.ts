import { expect, test } from "vitest";
import { Engine } from "../../../interpreter/engine.ts";
import { HEAD } from "../../../interpreter/ir/layout.ts";
import { gameFrom } from "../../support/games.ts";
import { compareEngines } from "../../support/lockstep.ts";
import { randomGame, withCopiesSettled } from "../../support/random-games.ts";

/** `RANDOM_GAMES=1000..2000` tries other seeds. */
const [FIRST, END] = (process.env.RANDOM_GAMES ?? "0..40").split("..").map(Number);
const PLAYS = { directed: 2, random: 4 };
const LONG = 10;

function decisionsIn(program) {
  const engine = new Engine(program, "reference");
  engine.playAtRandom(1, 0);
  return engine.state[HEAD.decisions];
}

test("the engines agree move for move, errors included, on random games", { timeout: 10_000 * (END - FIRST) }, () => {
  const counts = { long: 0, failing: 0, declined: 0, givenUp: 0 };
  for (let seed = FIRST; seed < END; seed++) {
    const program = gameFrom(withCopiesSettled(randomGame(seed), seed)).program();
    const { difference, errors, givenUp, notice } = compareEngines(program, PLAYS);
    expect(difference, `seed ${seed}`).toBeUndefined();
    if (notice) counts.declined++;
    else if (givenUp > 0) counts.givenUp++;
    if (errors > 0) counts.failing++;
    else if (decisionsIn(program) >= LONG) counts.long++;
  }
  // Agreement would mean little if the games were trivial, or the reference interpreter had played both sides.
  const games = END - FIRST;
  expect(counts.long / games).toBeGreaterThanOrEqual(0.3);
  expect(counts.failing / games).toBeGreaterThanOrEqual(0.15);
  expect((counts.declined + counts.givenUp) / games).toBeLessThanOrEqual(0.15);
});
