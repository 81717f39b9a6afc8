import { describe, expect, it } from "vitest";
import { folderWith } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { FRAGILE, SPIES, STONES } from "../small-games.ts";

/** A folder with `game.json` in it, the record of a game of `rules`. */
function recorded(rules, flags, lines: string[] = []) {
  const place = folderWith({ "rules.yaml": rules });
  place.run(`play rules.yaml --save game.json ${flags}`, lines);
  return place;
}

const spies = () => recorded(SPIES, "--humans 0 --names Ann,Bo,Cy");
const stones = (lines = ["2", "3", "2", "2"]) => recorded(STONES, "--humans 2", lines);
const secretsIn = (text) =>
  ["walnut", "quince", "medlar", "secretly", "seed"].filter((word) => text.toLowerCase().includes(word));

describe("replay", () => {
  it.each([
    ["", ["walnut", "quince", "medlar", "secretly", "seed"]],
    [" --seat 1", ["walnut"]],
    [" --seat 2", ["quince", "secretly"]],
    [" --seat 3 --details", ["medlar"]],
    [" --seat 3 --json", ["medlar"]],
    [" --onlooker --details", []],
  ])("with the flags `%s` shows the secrets %j", (flags, secrets) => {
    const { status, stdout } = spies().run(`replay game.json${flags}`);
    expect(status).toBe(0);
    expect(stdout).toContain("Day breaks.");
    expect(secretsIn(stdout)).toEqual(secrets);
  });

  it("shows bookkeeping only with --details", () => {
    const { run } = stones();
    expect(run("replay game.json").stdout).not.toContain("Heap: 7.");
    expect(run("replay game.json --details").stdout).toContain("Heap: 7.");
  });

  it("traces each change to its line", () => {
    const { run } = stones();
    expect(run("replay game.json --trace").stdout).toMatch(/rules\.yaml:17 +Heap: 7\./);
    expect(run("replay game.json --trace --json").json()).toMatchObject({
      result: { winners: [1], metrics: { left: 0 } },
      trace: expect.arrayContaining([expect.objectContaining({ line: 17, text: "Heap: 7." })]),
    });
  });

  it("adds the chances of winning only when asked, and only once the game is over", () => {
    const { run } = stones();
    const [plain, charted] = [run("replay game.json"), run("replay game.json --chances --bots learned:1")];
    expect(plain.stdout).not.toContain("chances");
    expect(charted.stdout.startsWith(plain.stdout)).toBe(true);
    expect(charted.stdout).toMatch(/Player 2 +\S+ [▁-█]+█ 100%/);
    const early = stones(["2"]).run("replay game.json --chances --json");
    expect(early.json().chances).toBeNull();
    expect(early.stderr).toContain("wait until the game is over");
  });

  it.each(["--seat 1 --trace", "--onlooker --trace", "--seat 1 --chances", "--bots random", "--seat 3", "--seat 0"])(
    "refuses %s",
    (flags) => {
      expect(stones().run(`replay game.json ${flags}`)).toMatchObject({ status: 2, stdout: "" });
    },
  );

  it("lays --set over the record's own, and says when the game is then not over", () => {
    const { status, stdout } = stones().run("replay game.json --set params.stones=20");
    expect(status).toBe(0);
    expect(stdout).toMatch(/Heap +11[^]*The record ends here/);
  });

  it("shows the game up to where the record and other rules part", () => {
    const { run, write, read } = stones();
    write("stricter.yaml", read("rules.yaml").replace("most: 3", "most: 2"));
    const { status, stdout, stderr } = run("replay game.json stricter.yaml");
    expect(status).toBe(1);
    expect(stdout).toContain("Player 1 takes 2.");
    expect(stderr).toContain("at step 2");
    expect(run("replay game.json stricter.yaml --json").json()).toMatchObject({ step: 1, result: null });
  });

  it("says where other rules would first have changed a game that they still allow", () => {
    const { run } = stones();
    const { status, stdout } = run("replay game.json --set params.most=4");
    expect(status).toBe(0);
    expect(stdout).toMatch(/first goes differently before any decision:\n +before +Player 1 may choose 2 or 3\.\n/);
    expect(run("replay game.json --set params.most=4 --json").json().divergence).toMatchObject({
      kind: "options",
      decisions: 0,
      after: "Player 1 may choose 2, 3 or 4.",
      place: { line: 16 },
    });
  });

  it("says so when other rules change nothing, and compares only what the chosen view shows", () => {
    const { run, write, read } = spies();
    write("other.yaml", read("rules.yaml").replace("players[3].password = medlar", "players[3].password = walnut"));
    expect(run("replay game.json other.yaml --seat 1 --json").json().divergence).toBeNull();
    expect(run("replay game.json other.yaml --seat 1").stdout).toContain("goes the same way");
    expect(run("replay game.json other.yaml --seat 3 --json").json().divergence).toEqual({
      kind: "value",
      before: "Cy's password: medlar.",
      after: "Cy's password: walnut.",
    });
  });

  it("compares with the rules as they were at a commit, when they have been edited in place", () => {
    const { run, write, read, folder } = stones();
    commitAll(folder, "First");
    write("rules.yaml", read("rules.yaml").replace("heap -= amount", "heap -= min(amount, 2)"));
    expect(run("replay game.json --json").json()).not.toHaveProperty("divergence");
    expect(run("replay game.json --base HEAD --json").json().divergence).toMatchObject({
      decisions: 2,
      before: "Heap: 4.",
      after: "Heap: 5.",
    });
    expect(run("replay game.json --base nowhere").status).toBe(2);
  });

  it("shows the game up to a fault, and then the diagnostic", () => {
    const { status, stdout, stderr } = recorded(FRAGILE, "--seed 1", ["0"]).run("replay game.json");
    expect(status).toBe(1);
    expect(stdout).toContain("The cake is cut.");
    expect(stderr).toContain("rules.yaml:12:");
  });

  it("finds again the broken invariant that check kept a record of", () => {
    const { run } = folderWith({ "game.yaml": `${STONES}  invariants:\n    plenty: heap > 5\n` });
    const [, path] = /houserules replay '(.*)' --trace/.exec(run("check .").stdout);
    expect(run(["replay", path])).toMatchObject({ status: 1, stderr: expect.stringContaining("plenty") });
  });

  it.each([
    ["cut short", (text) => text.slice(0, -20), "cut short"],
    ["of another kind", () => "[1, 2]", "not the record of a game"],
    ["from a later version", (text) => text.replace('"format": 1', '"format": 9'), "upgrade"],
    ["with a damaged step", (text) => text.replace('"seat":1', '"seat":"one"'), "step 2"],
    ["with damaged names", (text) => text.replace('"Player 1",', ""), "`names`"],
  ])("says what is wrong with a record %s", (_, damage, message) => {
    const { run, write, read } = stones();
    write("game.json", damage(read("game.json")));
    for (const command of ["replay game.json", "play --resume game.json"])
      expect(run(command)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});
