import { describe, expect, test } from "vitest";
import { panelOrderOf } from "../../../cli/commands/diff/panel.ts";
import { folderWith } from "../../support/command.ts";
import { CROSSING } from "../../support/crossing.ts";
import { gameAt } from "../../support/games.ts";
import { runInProcess } from "../../support/in-process.ts";

const PANEL = "--bots panel:1 --workers 1";

async function run(line: string, files = {}, ...more: string[]) {
  const { folder } = folderWith({ "game.yaml": CROSSING, ...files });
  const result = await runInProcess(folder, [...line.split(" "), ...more]);
  return { ...result, json: () => JSON.parse(result.stdout) };
}

const near = (value) => expect.closeTo(value, 1);

describe("diff", () => {
  test("a safer ford helps only those who do not know the game, and random figures come first", async () => {
    const { stdout } = await run(`diff . --set params.ford=3 --games 2000 ${PANEL}`);
    expect(stdout).toMatch(/random bots, seed 0[^]*By kind of player[^]*The effect depends on how people play/);
  });

  test("a safer bridge helps everyone, which Markdown says under its title", async () => {
    const { stdout } = await run(`diff . --set params.bridge=9 --games 2000 --markdown ${PANEL}`);
    expect(stdout).toMatch(/^## .*\n\n\*\*The effect holds for every kind of player/);
  });

  test("JSON has the panel only if asked, and its other fields stay the random bots'", async () => {
    const line = "diff . --set params.bridge=9 --games 2000 --json";
    const [quick, { panel, verdict, changesInPlay: _, ...rest }] = [
      (await run(line)).json(),
      (await run(`${line} ${PANEL}`)).json(),
    ];
    expect(rest).toEqual(quick);
    expect(verdict.is).toBe("holds");
    expect(panel.map(({ bot, outcomes }) => [bot, outcomes.across.delta])).toEqual([
      ["random", near(0.1)],
      ["learned:1", near(0.2)],
      ["dry", near(0.2)],
    ]);
  });

  test("a bot that one side lacks is left out", async () => {
    const files = { "v.yaml": "params: { bridge: 9 }\nrules: |\n  remove bot dry" };
    const { stdout, status } = await run(`diff . --variant v.yaml --games 500 ${PANEL}`, files);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^learnt .* higher$/m);
    expect(stdout).toContain("Only the earlier rules have the `dry` bot");
  });

  test("the panel is the default, with a budget that naming it lifts", () => {
    const side = { game: gameAt("pig") };
    expect(panelOrderOf(side, {})).toMatchObject({ strength: 100, trainingsLeft: 4 });
    expect(panelOrderOf(side, { bots: ["panel"] })).toMatchObject({ strength: 100, trainingsLeft: Infinity });
    expect(panelOrderOf(side, { bots: ["random"] })).toBeUndefined();
  });

  test("bots that had nothing to learn are no evidence of skilled play", async () => {
    const game = CROSSING.replace("params.ford:", "params.bridge:");
    const line = `diff . --set params.bridge=9 --games 2000 --json ${PANEL}`;
    expect((await run(line, { "game.yaml": game })).json().verdict).toMatchObject({
      is: "unsettled",
      notes: [expect.stringContaining("no better than random")],
    });
  });
});

test("simulate says that who wins depends on who plays", async () => {
  const { outcomes, panel, verdict } = (await run(`simulate . --games 2000 --json ${PANEL}`)).json();
  expect([outcomes.across.share, panel[2].outcomes.across.share]).toEqual([near(0.4), near(0.7)]);
  expect(verdict.is).toBe("depends");
});

test.each(["fast", "reference"])("`winners` can be measured, by the %s engine", async (engine) => {
  const { outcomes, metrics } = (await run(`simulate . --players 3 --games 200 --engine ${engine} --json`)).json();
  expect(metrics.first_won.mean).toBe(outcomes.across.share);
  expect(metrics.winning.mean).toBeCloseTo(outcomes.across.share + 2 * outcomes.swept.share, 9);
});

test("a game's own `winners` keeps its meaning in a metric", async () => {
  const files = { "game.yaml": `${CROSSING}  define winners = players\n` };
  expect((await run("simulate . --games 20 --json", files)).json().metrics.winning.mean).toBe(2);
});

test("a sweep's cell has the random bots' figures, and each member's", async () => {
  const { cells, axes } = (await run(`sweep . --vary params.ford=1,3 --json ${PANEL}`)).json();
  expect(axes.map(({ id }) => id)).toEqual(["params.ford", "players"]);
  expect(cells.map(({ outcomes, panel }) => [outcomes.across.share, panel[2].outcomes.across.share])).toEqual([
    [near(0.4), near(0.7)],
    [near(0.5), near(0.7)],
  ]);
});

test("a sweep shows the aim", async () => {
  const files = { "v.yaml": "aim: if player in winners then 10 else 0" };
  const { stdout } = await run("sweep . --variant v.yaml --vary params.bridge=9,10 --bots dry --workers 1", files);
  expect(stdout).toMatch(/player 1's aim[^]*^ *10 .* 10\.00 +0\.00/m);
});

describe("tune", () => {
  const VARY = "--vary params.bridge=5,7 --vary params.ford=1,3,5 --games 500";

  test("with a panel, it passes over a change that only suits random bots", async () => {
    const alone = (await run(`tune . ${VARY} --workers 1 --json`, {}, "--target", "across 50%")).json();
    expect(alone.words).toEqual(["Ford: 1 → 3"]);
    const { stdout } = await run(
      `tune . ${VARY} --players 2 ${PANEL}`,
      {},
      "--target",
      "Safely over happens 45 to 55%",
    );
    expect(stdout).toMatch(/reached with 2 changes, for every kind of player[^]*Bridge: 7 → 5\n {2}Ford: 1 → 5/);
  });

  test("meets a target at each of several numbers of players", async () => {
    const { goals } = (
      await run(`tune . ${VARY} --players all --workers 1 --json`, {}, "--target", "across 50%")
    ).json();
    expect(goals.map(({ expectation }) => expectation)).toEqual(
      [2, 3].map((count) => `with ${count} players across happens 47 to 53%`),
    );
  });

  test("with no target, it suggests some for this game", async () => {
    expect((await run("tune .")).stderr).toContain("`each player wins 50%`");
  });
});

test("an expectation of the panel fails for the member that misses it, and test is quiet about what passes", async () => {
  const balance = `balance:
  wide: with the panel:1 across happens 30 to 80%
  narrow: with the panel:1 across happens 30 to 50%
`;
  const files = { "game.yaml": CROSSING + balance };
  const { stdout, status } = await run("test . --games 2 --workers 1", files);
  expect(status).toBe(1);
  expect(stdout).toMatch(/✗ .*30 to 50% \(with learnt bots/);
  expect(stdout).toContain("Balance: 1 passed, 1 failed.");
  expect((await run("test . --only wide --workers 1", files)).stdout).toContain("with the `dry` bot");
});

test.each(["simulate", "sweep", "check"])("%s names a variant that is given as the game", async (command) => {
  const files = { "flood.yaml": "extends: ./game.yaml\nname: Flood\nparams: { ford: 0 }" };
  expect((await run(`${command} flood.yaml`, files)).stdout).toMatch(/^Crossing with Flood/);
});
