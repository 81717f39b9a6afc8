import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { loadGame, simulate } from "../../../library/index.ts";
import { folderWith } from "../../support/command.ts";
import { DOORS, QUICK } from "../../support/doors.ts";
import { dedent } from "../../support/games.ts";
import { runInProcess } from "../../support/in-process.ts";

const FILES = {
  "game.yaml": `format: 1\nplayers: 2\ninclude: [game.rules]\n${dedent(DOORS.yaml)}`,
  "game.rules": DOORS.rules,
};

/** These share the tests' cache, and so train Doors once among them. */
async function run(line, files = {}) {
  const result = await runInProcess(folderWith({ ...FILES, ...files }).folder, [...line.split(" "), "--workers", "1"]);
  return { ...result, json: () => JSON.parse(result.stdout) };
}

it("gives the same figures on any number of threads, from the cache, and in the library", async () => {
  const { run: command, folder } = folderWith(FILES);
  const figuresWith = (workers, cache) => {
    const line = `simulate . --bots ${QUICK},random --games 3000 --workers ${workers} --json`;
    return { ...command(line, [], { HOUSERULES_CACHE: join(folder, cache) }).json(), seconds: undefined };
  };
  const figures = figuresWith(1, "one");
  expect(figures.trainings.map(({ outcomes }) => outcomes.opened)).toEqual(
    Array(4).fill(expect.toSatisfy((share) => share > 0.8)),
  );
  expect(readdirSync(join(folder, "one", "trainings"))).toHaveLength(4);
  expect(figuresWith(2, "two")).toEqual(figures);

  vi.stubEnv("HOUSERULES_CACHE", join(folder, "two"));
  const onTraining = vi.fn<() => void>();
  const own = simulate(await loadGame(folder), { bots: [QUICK, "random"], games: 3000, onTraining });
  vi.unstubAllEnvs();
  expect(JSON.parse(JSON.stringify(own))).toEqual(figures);
  expect(onTraining).not.toHaveBeenCalled();
});

it("shows each training, and its curve", async () => {
  const { stdout } = await run(`simulate . --bots ${QUICK} --games 400`);
  expect(stdout).toMatch(/Training +1 +2 +3 +4\nopened( +[\d.]+%){4}\n[^]*learning curve( +[▁-█]+){4}\n/);
});

it("trains each side of a diff on its own rules, and says where the bots learnt nothing", async () => {
  // With the key face down, nobody can open more than one door in three.
  const line = `diff . --set zones.hand.seen_by=nobody --bots ${QUICK} --games 4000`;
  const { outcomes, learning } = (await run(`${line} --json`)).json();
  expect(outcomes.opened).toMatchObject({ after: expect.closeTo(1 / 3, 1), withinNoise: false });
  expect(outcomes.opened.before).toBeGreaterThan(0.8);
  expect(learning.before.noBetterThanRandom).toBe(0);
  expect((await run(`${line} --markdown`)).stdout).toMatch("After: the bots played no better than random ones");
});

it("holds learnt bots to a balance expectation", async () => {
  const balance = `balance:\n  skill: with ${QUICK} bots opened happens at least 60%\n`;
  const { status, json } = await run("test . --games 0 --json", { "game.yaml": FILES["game.yaml"] + balance });
  expect([status, json().balance[0]]).toMatchObject([0, { status: "passed", learning: { trainings: 4 } }]);
});

it("measures each training exactly, and gives their average", async () => {
  const { folder } = folderWith(FILES);
  const { value, trainings } = JSON.parse(
    (await runInProcess(folder, ["solve", ".", "--bots", QUICK, "--json"])).stdout,
  );
  const { outcomes } = (await run(`simulate . --bots ${QUICK} --games 40000 --json`)).json();
  expect(value[0]).toBeCloseTo(
    trainings.reduce((sum, own) => sum + own.value[0] / 4, 0),
    9,
  );
  // Four standard errors of so many games are at most 0.01.
  expect(Math.abs(value[0] - outcomes.opened.share)).toBeLessThan(0.01);
});

it("refuses a wrong label, and a game too large to solve, before it trains", () => {
  const { run: command } = folderWith();
  expect(command("simulate infection2 --bots learned:10000 --by nothing").stderr).toMatch("no label called `nothing`");
  expect(command("solve infection2 --bots learned:10000")).toMatchObject({ status: 1, stdout: "" });
});
