import { expect, it } from "vitest";
import { audit } from "../../../workshop/lab/audit/audit.ts";
import { sweep } from "../../../workshop/lab/sweep/sweep.ts";
import { tune } from "../../../workshop/lab/tune/tune.ts";
import { labFrom, WAGER } from "../../support/lab.ts";

function stoppedWhen(isDue) {
  const controller = new AbortController();
  const onProgress = (done, doing) => isDue(done, doing) && controller.abort();
  return { ...labFrom(WAGER), signal: controller.signal, onProgress };
}

it("a sweep that is stopped keeps each cell that was finished", async () => {
  const { cells, interrupted } = await sweep(
    stoppedWhen((done) => done >= 0.3),
    { vary: ["params.edge=1..10"], games: 10 },
  );
  expect([cells.map(({ at }) => at["params.edge"]), interrupted]).toEqual([[1, 2, 3], true]);
});

it("an audit that is stopped judges the games so far, and says what it did not come to", async () => {
  const lab = stoppedWhen((done, doing) => done > 0 && doing === "Playing 900,000 games");
  const { games, findings, unjudged, clean, interrupted } = await audit(lab, {
    bots: ["random"],
    games: 900_000,
    rivalGames: 50,
  });
  expect([games < 900_000, interrupted]).toEqual([true, true]);
  // Red wins one game in five.
  expect(findings.map(({ check }) => check)).toContain("seat");
  expect(unjudged).toContainEqual({ check: "skill", reason: "The audit was stopped first." });
  expect(clean).not.toContain("skill");
});

it("a tuning that is stopped names its best change so far, and writes no variant of it", async () => {
  const lab = stoppedWhen((_, doing) => doing === "Playing the best few again");
  const { status, changes, variant } = await tune(lab, { target: "red wins 45 to 55%", vary: ["params.edge=20,50"] });
  expect([status, changes, variant]).toEqual(["stopped", [{ path: "params.edge", before: 20, after: 50 }], undefined]);
});
