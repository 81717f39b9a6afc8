import { describe, expect, it } from "vitest";
import { folderWith } from "../../support/command.ts";
import { FRAGILE, STONES } from "../small-games.ts";

const scenario = (left) => `
    scenario stones_are_taken(ann, bob):
      play
      ann picks 2
      expect heap is ${left}
`;

/** With `most: 2` every take is 2, so the first player wins a heap of 9 and leaves -1. */
const FILES = {
  "my games/stones/game.yaml": STONES.replace("most: 3", "most: 2") + scenario(7),
  "my games/stones/variants/even.yaml": "params: { stones: 8 }\nrules: remove scenario stones_are_taken",
  "house rules/long game.yaml": "params: { stones: 10 }",
  "misspelt.yaml": STONES.replace("heap -= amount", "haep -= amount"),
  "fragile.yaml": FRAGILE.replace("0..2", "0..0"),
  "wrong.yaml": STONES + scenario(6),
};
const STONES_FOLDER = "my games/stones";
const COMMANDS = [["check"], ["test", "--games", "2"], ["simulate", "--games", "2"], ["play", "--humans", "0"]];

describe.each(COMMANDS.map((words) => [words[0], words]))("%s", (_, words) => {
  it("takes a folder, a file or an id, and prints one JSON value", () => {
    const { run } = folderWith(FILES);
    for (const game of [STONES_FOLDER, `${STONES_FOLDER}/game.yaml`, "tic-tac-toe"]) {
      const { status, json } = run([...words, game, "--json"]);
      expect(status).toBe(0);
      expect(json()).toBeTypeOf("object");
    }
  });

  it("exits with 1 at a mistake in the rules, and locates it", () => {
    const { status, json } = folderWith(FILES).run([...words, "misspelt.yaml", "--json"]);
    expect(status).toBe(1);
    expect(json().diagnostics).toMatchObject([
      { severity: "error", message: expect.stringContaining("haep"), hint: expect.stringContaining("heap") },
    ]);
    expect(json().diagnostics[0]).toMatchObject({ file: "misspelt.yaml", line: 17, column: 9 });
  });

  it("exits with 1 at a fault in play, with no stack trace", () => {
    const { status, stdout, stderr } = folderWith(FILES).run([...words, "fragile.yaml"]);
    expect(status).toBe(1);
    expect(stdout + stderr).toMatch(/fragile\.yaml:12:[^]*houserules replay/);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  it.each([
    ["tic-tac-to", "tic-tac-toe"],
    ["tic-tac-toe --players 3", "not 3"],
    ["tic-tac-toe --variant nope", "no variant"],
    ["tic-tac-toe --bogus", "--bogus"],
  ])("exits with 2 at `%s`", (args, message) => {
    const { status, json } = folderWith().run([...words, ...args.split(" "), "--json"]);
    expect(status).toBe(2);
    expect(json().error).toContain(message);
  });

  it("sends no colour or cursor codes down a pipe", () => {
    const { run } = folderWith(FILES);
    for (const [game, env] of [
      [STONES_FOLDER, { FORCE_COLOR: "1", CI: "true" }],
      ["misspelt.yaml", { NO_COLOR: "1" }],
    ]) {
      const { stdout, stderr } = run([...words, game], [], env);
      expect(stdout + stderr).not.toBe("");
      expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]/u);
    }
  });
});

describe("simulate", () => {
  const simulate = (...flags) => folderWith(FILES).run(["simulate", STONES_FOLDER, "--games", "20", ...flags]);

  it("gives the figures in the promised shape", () => {
    const all = { count: 20, share: 1, low: expect.any(Number), high: expect.closeTo(1) };
    expect(simulate("--seed", "4", "--json").json()).toMatchObject({
      games: 20,
      players: 2,
      seed: 4,
      seconds: expect.any(Number),
      outcomes: { emptied: all },
      seats: [all, { count: 0, share: 0 }],
      // Games that all end alike cannot tell how far another might differ.
      metrics: { left: { mean: -1, low: null, high: null } },
      labels: {},
    });
  });

  it.each([
    [["--variant", "even"], 1],
    [["--variant", "even", "--variant", "house rules/long game.yaml"], 0],
    [["--variant", "house rules/long game.yaml", "--variant", "even"], 1],
    [["--set", "params.stones=2", "--variant", "even"], 0],
  ])("with %j, seat %i takes the last stone", (flags, seat) => {
    expect(simulate(...flags, "--json").json().seats[seat].count).toBe(20);
  });

  it("counts players from 1 in its table", () => {
    expect(simulate().stdout).toMatch(/player 1 +20 +100\.0%/);
  });

  it("names its engines when asked for another", () => {
    expect(simulate("--engine", "turbo")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("fast, reference"),
    });
  });
});

describe("check and test", () => {
  it("find nothing wrong with sound rules", () => {
    const { run } = folderWith(FILES);
    expect(run(["check", STONES_FOLDER, "--json"]).json()).toMatchObject({ diagnostics: [] });
    expect(run(["test", STONES_FOLDER, "--json"]).json()).toMatchObject({ passed: 1, failed: 0, skipped: 0 });
  });

  it("exit with 1 when a scenario fails", () => {
    const { status, json } = folderWith(FILES).run("test wrong.yaml --json");
    expect(status).toBe(1);
    expect(json()).toMatchObject({ failed: 1, scenarios: [{ id: "stones_are_taken", status: "failed" }] });
  });
});

describe("the command itself", () => {
  it("points from a slip to the designer's own game, or to the help", () => {
    const { run } = folderWith(FILES);
    expect(run(["check", "my games/stone"]).stderr).toContain("did you mean `my games/stones`?");
    expect(run("simulate")).toMatchObject({ status: 2, stderr: expect.stringContaining("houserules help simulate") });
  });

  it("lists its commands, and refuses any other", () => {
    const { run } = folderWith();
    expect(run("--help")).toMatchObject({ status: 0, stdout: expect.stringMatching(/check[^]*play[^]*replay/) });
    expect(run("paly")).toMatchObject({ status: 2, stderr: expect.stringContaining("play") });
  });
});
