import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { SaveFile } from "../../../cli/files/save-file.ts";
import { mismatchOf } from "../../../workshop/table/play/record-mismatch.ts";
import { readIn } from "../../released/releases.ts";
import { folderWith } from "../../support/command.ts";
import { gameFrom } from "../../support/games.ts";
import { commitAll } from "../../support/git.ts";
import { FRAGILE, SPIES, STONES } from "../small-games.ts";

/** Two and then three of nine stones have been taken. */
function halfPlayed() {
  const place = folderWith({ "rules.yaml": STONES });
  place.run("play rules.yaml --save game.json --humans 2", ["2", "3"]);
  const edit = (from, to) => place.write("rules.yaml", place.read("rules.yaml").replace(from, to));
  return { ...place, edit, version: place.readJson("game.json").version };
}

describe("a record's version stamp", () => {
  it("is not disturbed by rewording", () => {
    const { run, edit, version } = halfPlayed();
    edit("takes {amount}.", "picks up {amount}!");
    const { stderr, json } = run("replay game.json --json");
    expect([stderr, json().versions]).toEqual(["", { played: version, replayed: version }]);
    expect(run("play --resume game.json", ["2", "2"])).toMatchObject({ status: 0, stderr: "" });
  });

  it("tells replay of an edit that allows every step", () => {
    const { run, edit, read, write, version } = halfPlayed();
    write("old.yaml", read("rules.yaml"));
    edit("stones: 9", "stones: 12");
    const said = `played by version ${version} of the rules, while these are`;
    expect(run("replay game.json")).toMatchObject({ status: 0, stderr: expect.stringContaining(said) });
    expect(run("replay game.json --json").json().mismatch).toContain(said);
    // The edited rules are no ground to compare from.
    expect(run("replay game.json --set params.most=3 --json").json()).not.toHaveProperty("divergence");
    expect(run("replay game.json old.yaml --json").json()).not.toHaveProperty("mismatch");
  });

  it("keeps --base from comparing with rules that the game was not played by", () => {
    const { run, edit, folder } = halfPlayed();
    edit("stones: 9", "stones: 12");
    commitAll(folder, "More stones");
    expect(run("replay game.json --base HEAD")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("not played by the rules at HEAD"),
    });
  });

  it("keeps a game from resuming by edited rules until they are named", () => {
    const { run, edit, read, version } = halfPlayed();
    const saved = read("game.json");
    edit("stones: 9", "stones: 12");
    const { status, stderr } = run("play --resume game.json", ["2"]);
    expect([status, read("game.json")]).toEqual([2, saved]);
    const [, advice] = /houserules (play .*)/.exec(stderr)!;
    const named = run(`${advice} --json`, ["2"]);
    expect(named.stderr).toContain(`played by version ${version}`);
    expect(named.json().record.steps).toHaveLength(3);
    expect(named.json().record.version).not.toBe(version);
  });

  it("is in the record of an error, whichever command met it", () => {
    const { run } = folderWith({ "game.yaml": FRAGILE });
    const { version } = run("play . --json", ["1"]).json().record;
    expect(version).toMatch(/^\w{6}$/);
    for (const command of ["check .", "simulate . --games 50", "diff . --games 50"])
      expect(run(`${command} --json`).json().record.version, command).toBe(version);
  });
});

describe("a record with no stamp", () => {
  const rules = (before = "", name = "bid", outcome = "won") =>
    gameFrom({
      players: "1",
      yaml: "variables:\n  luck: { start: 0 }\noutcomes:\n  won: {}\n  lost: {}",
      rules: `rule play:\n  luck = ${before || "0"}\n  players[1] chooses ${name} from 1..3\n  end with ${outcome}`,
    });
  const played = (game) => {
    const match = game.start();
    match.choose(0, "2");
    return { ...match.record, outcome: match.result.outcome };
  };
  const mismatch = (then, now) => mismatchOf(played(then), now.resume(played(then)));

  it("from release 1.0 still goes step for step by the bundled rules", () => {
    const { run } = folderWith({ "game.json": readIn("1.0", "kept/bundled.record.json") });
    expect(run("play --resume game.json")).toMatchObject({ status: 0, stderr: "" });
  });

  it("is the same game by the same rules", () => {
    expect(mismatch(rules("roll(6)"), rules("roll(6)"))).toBeUndefined();
  });

  it.each([
    ["a roll is added", rules(), rules("roll(6)"), "step for step"],
    ["a roll is dropped", rules("roll(6)"), rules(), "step for step"],
    ["its answer goes to another question", rules(), rules("", "bribe"), "step for step"],
    ["it ends otherwise", rules(), rules("", "bid", "lost"), "does not end"],
  ])("is known for another game when %s", (_, then, now, said) => {
    expect(mismatch(then, now)).toContain(said);
  });
});

it("a step that edited rules refuse is named only to the all-seeing", () => {
  const { run, write, read } = folderWith({ "rules.yaml": SPIES });
  run("play rules.yaml --humans 0 --save game.json");
  write("rules.yaml", read("rules.yaml").replace("[harbour, station]", "[bridge, market]"));
  expect(run("replay game.json").stderr).toMatch(/harbour|station/);
  for (const command of [
    "replay game.json --seat 1",
    "replay game.json --onlooker --json",
    "play --resume game.json",
  ]) {
    const { status, stdout, stderr } = run(command);
    expect(status).toBe(1);
    expect(stdout + stderr).toContain("do not allow it");
    expect(stdout + stderr).not.toMatch(/harbour|station|bridge/);
  }
});

it("a save file that a second terminal has written to is left alone", () => {
  const { folder, write, read } = folderWith();
  const record = { format: 1, game: "pig", variants: [], set: [], players: 2, seed: 1, index: 0, steps: [] };
  const file = new SaveFile(() => record);
  file.moveTo(join(folder, "game.json"), { notify() {} });
  expect(file.update()).toBeUndefined();
  const theirs = read("game.json").replace('"seed": 1', '"seed": 2');
  write("game.json", theirs);
  expect(file.update()).toContain("changed by something else");
  expect(read("game.json")).toBe(theirs);
});
