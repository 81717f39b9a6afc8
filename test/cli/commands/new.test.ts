import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { addNew } from "../../../cli/commands/new.ts";
import { bundledGames, openGame, packageFolder } from "../../../cli/files/locate.ts";
import { RulesError, UsageError } from "../../../dsl/source/diagnostic.ts";
import { trial } from "../../../workshop/authoring/testing/trial.ts";
import { expectScenariosToPass } from "../../support/games.ts";

vi.mock("../../../cli/files/locate.ts", { spy: true });

const home = process.cwd();
let folder;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "houserules-new-"));
  process.chdir(folder);
});

afterEach(() => {
  vi.mocked(packageFolder).mockReset();
  process.chdir(home);
  rmSync(folder, { recursive: true });
});

function runNew(...args) {
  const program = new Command().exitOverride();
  addNew(program);
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  try {
    program.parse(["new", ...args], { from: "user" });
    return write.mock.calls.map(([text]) => text).join("");
  } finally {
    write.mockRestore();
  }
}

function soundGame(game, ...variants) {
  const opened = openGame({ game, variants, set: [] });
  expect(opened.warnings).toEqual([]);
  expect(trial(opened, { games: 2 })).toBeUndefined();
  return opened;
}

function switchExamplesOn(path) {
  const text = readFileSync(path, "utf8").replace(/^# /gm, "");
  writeFileSync(path, text);
  return text;
}

describe("a new game", () => {
  test("has no warning, plays to the end and passes its scenario", () => {
    runNew("night-market");
    const game = soundGame("night-market");
    expect(game.name).toBe("Night market");
    expect(expectScenariosToPass(game).map(({ status }) => status)).toEqual(["passed"]);
  });

  test("comes with the commands to try next", () => {
    expect(runNew("mine")).toMatch(/mine\/game\.yaml[^]*houserules check mine\n {2}houserules play mine\n/);
  });

  test("is reported as one JSON value with --json", () => {
    expect(JSON.parse(runNew("games/mine", "--json")).files).toEqual(["games/mine/game.yaml"]);
  });

  test("may go in the working folder, if git is all that is there", () => {
    mkdirSync("dice_tower/.git", { recursive: true });
    process.chdir("dice_tower");
    runNew(".");
    expect(soundGame(".").name).toBe("Dice tower");
  });

  test.each([
    'Zoë\'s "big" game',
    "War: part #2",
    "{player} [draft], & more",
    "$(echo gotcha) `echo x` \\ !",
    "- a list?",
    "1830",
    "True",
    "Null",
    "~",
    "花札",
  ])("called %s keeps that name, also in the commands it suggests", (name) => {
    const { next } = JSON.parse(runNew("--json", "--", name));
    const typed = execFileSync("sh", ["-c", `houserules() { printf %s "$2"; }; ${next[0]}`], { encoding: "utf8" });
    expect(typed).not.toMatch(/^-/);
    expect(soundGame(typed).name).toBe(name);
  });

  test.each(["", "  ", "two\nlines", "\u001B[31mred", "x".repeat(300)])("cannot be called %j", (name) => {
    expect(() => runNew(name)).toThrow(UsageError);
    expect(readdirSync(".")).toEqual([]);
  });

  test.each(["notes", "notes/ideas.txt", "notes/ideas.txt/game"])("leaves what is at %s alone", (name) => {
    mkdirSync("notes");
    writeFileSync("notes/ideas.txt", "precious");
    expect(() => runNew(name)).toThrow(UsageError);
    expect(readdirSync("notes")).toEqual(["ideas.txt"]);
    expect(readFileSync("notes/ideas.txt", "utf8")).toBe("precious");
  });
});

describe("a new variant", () => {
  test("of the designer's own game goes among its variants, and changes nothing yet", () => {
    runNew("mine");
    const { files, next } = JSON.parse(runNew("short", "--variant-of", "mine", "--json"));
    expect(files).toEqual(["mine/variants/short.yaml"]);
    expect(next).toContain("houserules simulate mine --variant short");
    expect(expectScenariosToPass(soundGame("mine", "short"))).toHaveLength(1);
  });

  test("has examples made of the game's own parameters, cards and rules", () => {
    runNew("mine");
    runNew("short", "--variant-of", "mine");
    const text = switchExamplesOn("mine/variants/short.yaml");
    expect(text).toContain("params:\n  hand_size: 5\n");
    expect(text).toContain("mouse: { count: 7 }");
    expect(text).toContain("after take_prize(player):");
  });

  test.each(bundledGames())("of %s goes in the working folder, and works with its examples off and on", (id) => {
    expect(JSON.parse(runNew("ours", "--variant-of", id, "--json")).files).toEqual(["ours.yaml"]);
    soundGame(id, "ours.yaml");
    expect(switchExamplesOn("ours.yaml")).toMatch(/^rules: \|$/m);
    soundGame(id, "ours.yaml");
  });

  test("leaves out an example that would break the game", () => {
    const zones = "zones: { hand: { per: player, starts_with: every card, seen_by: owner } }";
    const rest = "outcomes: { over: { when: true } }\nrules: |\n  rule play:\n    do nothing";
    writeFileSync("sets.yaml", `format: 1\nplayers: 2\ncards: { card: { coin: { count: 2 } } }\n${zones}\n${rest}\n`);
    runNew("more", "--variant-of", "sets.yaml");
    expect(switchExamplesOn("variants/more.yaml")).not.toContain("count: 3");
    soundGame("sets.yaml", "more");
  });

  test("keeps an odd name as text", () => {
    runNew("Zoë's rule: #1", "--variant-of", "pig");
    soundGame("pig", "Zoë's rule: #1.yaml");
    expect(readFileSync("Zoë's rule: #1.yaml", "utf8")).toContain(`name: "Zoë's rule: #1"`);
  });

  test("never takes the place of a file, or hides a variant of the same name", () => {
    runNew("mine");
    mkdirSync("mine/variants");
    for (const path of ["ours.yaml", "mine/variants/ours.yml"]) writeFileSync(path, "name: Precious");
    expect(() => runNew("ours", "--variant-of", "pig")).toThrow("already there");
    expect(() => runNew("ours", "--variant-of", "mine")).toThrow("already has a variant");
    expect(readFileSync("ours.yaml", "utf8")).toBe("name: Precious");
    expect(readdirSync("mine/variants")).toEqual(["ours.yml"]);
  });

  test("is not made for a path, an unknown game or a game with errors", () => {
    writeFileSync("broken.yaml", "format: 1\n");
    expect(() => runNew("a/b", "--variant-of", "pig")).toThrow("is a path");
    expect(() => runNew("ours", "--variant-of", "pug")).toThrow("did you mean `pig`");
    expect(() => runNew("ours", "--variant-of", "broken.yaml")).toThrow(RulesError);
    expect(readdirSync(".")).toEqual(["broken.yaml"]);
  });

  test("is never put inside the installed package", () => {
    const installed = join(folder, "node_modules/houserules");
    cpSync(join(home, "rules/pig"), join(installed, "rules/pig"), { recursive: true });
    vi.mocked(packageFolder).mockReturnValue(installed);
    runNew("ours", "--variant-of", "node_modules/houserules/rules/pig");
    expect(existsSync("ours.yaml")).toBe(true);
    process.chdir(installed);
    expect(() => runNew("ours", "--variant-of", "rules/pig")).toThrow("inside houserules itself");
  });
});
