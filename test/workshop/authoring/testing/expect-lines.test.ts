import { expect, it } from "vitest";
import { runScenarios } from "../../../../workshop/authoring/testing/scenarios.ts";
import { story } from "../../../support/stories.ts";

it("an `expect` that fails says who has yet to choose, if anyone has", () => {
  const game = story(`
    rule play:
      bob chooses stake_size from 1..3
      total = stake_size
    scenario too_soon(amy, ben, cleo):
      play
      expect total is 2
    scenario wrong(amy, ben, cleo):
      play
      ben picks 1
      expect total is 2
  `);
  const [tooSoon, wrong] = runScenarios(game).map(({ diagnostic }) => diagnostic?.hint);
  expect(tooSoon).toContain("ben has to choose `play.stake_size`");
  expect(wrong).toBe("either the rules or this line should change");
});
