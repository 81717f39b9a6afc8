import { spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { COMMAND, folderWith } from "../../support/command.ts";

/** The command is interrupted a moment after it starts to listen for that. */
function interruptedRun(line, milliseconds = 300) {
  const hook = `process.on("newListener", (name) => name === "SIGINT" && setTimeout(() => process.kill(process.pid, name), ${milliseconds}))`;
  const args = ["--import", `data:text/javascript,${encodeURIComponent(hook)}`, COMMAND, ...line.split(" ")];
  return spawnSync(process.execPath, args, { encoding: "utf8", timeout: 100_000, killSignal: "SIGKILL" });
}

describe("many games", () => {
  it("give the same figures on any number of threads, and with either engine", () => {
    const { run } = folderWith();
    const [first, ...others] = [
      "--workers 1",
      "--workers 3",
      "--engine reference",
      "--engine reference --workers 2",
    ].map((flags) =>
      JSON.stringify({
        ...run(`simulate infection2 --variant vote --games 301 --seed 4 ${flags} --json`).json(),
        seconds: 0,
      }),
    );
    expect(JSON.parse(first).games).toBe(301);
    expect(others).toEqual([first, first, first]);
  });

  it("give the same comparison on two threads", () => {
    const { run } = folderWith();
    const [one, two] = [1, 2].map((workers) =>
      run(`diff pig --set params.goal=20 --games 500 --workers ${workers} --json`).json(),
    );
    expect(one.games).toBe(500);
    expect(two).toEqual(one);
  });

  it("are left to the reference interpreter where code generation is forbidden, which says so", () => {
    const simulate = (...flags) =>
      spawnSync(process.execPath, [...flags, COMMAND, "simulate", "pig", "--games", "50", "--workers", "2", "--json"], {
        encoding: "utf8",
      });
    const [usual, forbidden] = [simulate(), simulate("--disallow-code-generation-from-strings")];
    expect([usual.stderr, forbidden.stderr]).toEqual([
      "",
      expect.stringContaining("code generation is forbidden here"),
    ]);
    expect(JSON.parse(forbidden.stdout).outcomes).toEqual(JSON.parse(usual.stdout).outcomes);
  });

  it.skipIf(process.platform === "win32")("stop at Ctrl-C, with the figures of the games so far", () => {
    const stopped = interruptedRun("simulate pig --games 1000000000000 --workers 2 --json");
    const { games, interrupted, outcomes } = JSON.parse(stopped.stdout);
    expect([stopped.status, interrupted, stopped.stderr]).toEqual([
      130,
      true,
      expect.stringContaining("Stopped after"),
    ]);
    expect(folderWith().run(`simulate pig --games ${games} --json`).json().outcomes).toEqual(outcomes);
  });

  it.skipIf(process.platform === "win32")("stop at Ctrl-C while a game's tree is built", () => {
    const { status, stdout } = interruptedRun("solve tic-tac-toe --json", 50);
    expect([status, JSON.parse(stdout)]).toEqual([130, { interrupted: true }]);
  });

  // One of these games would take hours.
  it.skipIf(process.platform === "win32").each([
    ["simulate intrigue-city", { games: 0 }],
    ["diff intrigue-city --variant veto", { games: 0, changes: expect.any(Array) }],
    ["sweep intrigue-city", {}],
    ["audit intrigue-city", {}],
  ])("stop at Ctrl-C in the middle of a game, in %s", (command, fields) => {
    const { status, stdout } = interruptedRun(`${command} --bots search:100000 --json`);
    expect([status, JSON.parse(stdout)]).toMatchObject([130, { ...fields, interrupted: true }]);
  });

  it.skipIf(process.platform === "win32").each([
    ["simulate", { games: 0, seconds: expect.any(Number) }],
    ["sweep", {}],
  ])("give no figures after Ctrl-C during training, in %s", (command, fields) => {
    const { status, stdout } = interruptedRun(`${command} pig --bots learned:10000 --workers 1 --json`, 600);
    expect([status, JSON.parse(stdout)]).toEqual([130, { ...fields, interrupted: true }]);
  });

  it("stop at the same game when the rules go wrong", () => {
    const { run } = folderWith({
      "rare.yaml": `
        format: 1
        players: 1
        outcomes: { over: { when: true } }
        rules: |
          rule play:
            let share = 1 / (roll(40) - 1)
      `,
    });
    const [one, two] = [1, 2].map((workers) => run(`simulate rare.yaml --games 2000 --workers ${workers} --json`));
    expect([one.status, two.status, one.json().diagnostics[0].message]).toEqual([1, 1, "this divides 1 by zero"]);
    expect(two.json()).toEqual(one.json());
  });
});
