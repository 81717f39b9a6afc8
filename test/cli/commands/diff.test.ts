import { existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { commitsOf, rulesAt } from "../../../cli/files/git-history.ts";
import { sourcesOf } from "../../../cli/files/locate.ts";
import { folderWith } from "../../support/command.ts";
import { gitIn } from "../../support/git.ts";
import { runInProcess } from "../../support/in-process.ts";
import { needGit } from "../../support/needs.ts";

const game = (needs = 4, rules = "roll.rules") => `format: 1
name: High roll
players: 2
include: [${rules}]
params: { needs: ${needs} }
variables: { die: { start: 0 } }
outcomes: { hit: { when: die >= params.needs }, miss: { when: true } }
metrics: { die: die }
`;
const FILES = { "my game/game.yaml": game(), "my game/roll.rules": "rule play: die = roll(6)" };

/** A real repository with these files in its first commit. */
function repository(files: Record<string, string> = FILES) {
  const place = folderWith(files);
  const git = gitIn(place.folder);
  const commit = (subject) => [git("add", "-A"), git("commit", "-qm", subject)];
  const move = (from, to) => {
    mkdirSync(dirname(join(place.folder, to)), { recursive: true });
    renameSync(join(place.folder, from), join(place.folder, to));
  };
  git("init", "-q", "-b", "main");
  commit("Start");
  const diff = (name, ...more) => place.run(["diff", name, "--bots", "random", "--games", "200", ...more]);
  return { ...place, git, commit, move, diff };
}

const NEEDS_SIX = { path: "params.needs", before: 4, after: 6 };

describe("houserules diff", () => {
  test("does not count a figure with no interval as one that stood still", () => {
    const { run } = folderWith({ "game.yaml": game(7), "roll.rules": FILES["my game/roll.rules"] });
    const conclusion = (games) => run(`diff . --set params.needs=8 --bots random --games ${games}`).stdout;
    expect(conclusion(2)).toContain('A figure marked "cannot tell" may have moved');
    expect(conclusion(2000)).not.toContain("cannot tell");
  });

  test("puts the game's warnings in a pull request's comment", () => {
    const yaml = game().replace("name: High roll", "about: Roll the # of eyes");
    const { run } = folderWith({ "game.yaml": yaml, "roll.rules": FILES["my game/roll.rules"] });
    expect(run("diff . --games 0 --markdown").stdout).toMatch(/```text\nwarning: .*`#`/);
  });

  test("compares a variant and a setting with the plain game, in words and in figures", () => {
    const { run } = folderWith({ ...FILES, "my game/variants/hard.yaml": "params: { needs: 6 }" });
    const { stdout, status } = run([
      "diff",
      "my game",
      "--variant",
      "hard",
      "--set",
      "players.max=3",
      "--bots",
      "random",
      "--games",
      "300",
    ]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/Most players: 2 → 3\n {2}Needs: 4 → 6\n/);
    expect(stdout).toMatch(/^hit .* lower$/m);
    expect(stdout).toMatch(/^die .* within noise$/m);
  });

  test("keeps a designer's text as text in Markdown", () => {
    const name = "<img src=x> @all | [a](b) #1 **b**";
    const variant = `outcomes: { hit: { name: "${name}" } }\nrules: |\n  after play: announce "\`\`\` x"`;
    const { stdout } = folderWith({ ...FILES, "v.yaml": variant }).run([
      "diff",
      "my game",
      "--variant",
      "v.yaml",
      "--bots",
      "random",
      "--games",
      "9",
      "--markdown",
    ]);
    expect(stdout).toContain("\\<img src=x\\> @\u2060all \\| \\[a\\](b) \\#\u20601 \\*\\*b\\*\\*");
    expect(stdout).toContain('  ````diff\n  + after play: announce "``` x"\n  ````');
    expect(stdout).toContain("| Outcome | before | after |");
  });
});

describe("houserules diff --base", () => {
  test("compares with a commit, and leaves the work tree and the index as they were", () => {
    const { write, git, diff, folder } = repository();
    write("my game/game.yaml", game(6));
    const state = () => [
      git("status", "--porcelain"),
      git("stash", "list"),
      readFileSync(join(folder, "my game/game.yaml")),
    ];
    const [before, index] = [state(), readFileSync(join(folder, ".git/index"))];
    const { changes, outcomes } = diff("my game", "--base", "main", "--json").json();
    expect(changes).toMatchObject([NEEDS_SIX]);
    expect(outcomes.hit.low).toBeLessThan(-1 / 3 + 0.05);
    expect(outcomes.hit.high).toBeLessThan(0);
    expect(readFileSync(join(folder, ".git/index"))).toEqual(index);
    expect(state()).toEqual(before);
  });

  test("finds no change, and a delta of exactly 0, when a file has only moved and gained a comment", () => {
    const { write, move, diff } = repository();
    move("my game/roll.rules", "my game/rules/dice.rules");
    write("my game/game.yaml", `# Tidied.\n${game(4, "rules/dice.rules")}`);
    const { changes, outcomes } = diff("my game", "--base", "HEAD", "--json").json();
    expect(changes).toEqual([]);
    expect(outcomes.hit).toMatchObject({ delta: 0, low: 0, high: 0 });
  });

  test("follows a game's folder and a renamed variant, whether or not the move is committed", () => {
    const variant = "name: A third seat\nplayers: { max: 3 }";
    const { write, move, commit, diff } = repository({ ...FILES, "my game/variants/three.yaml": variant });
    move("my game", "games/high roll");
    move("games/high roll/variants/three.yaml", "games/high roll/variants/trio.yaml");
    write("games/high roll/game.yaml", game(6));
    const against = (ref) => diff("games/high roll", "--variant", "trio", "--base", ref, "--json").json();
    expect(against("HEAD").changes).toMatchObject([NEEDS_SIX]);
    commit("Move");
    expect(against("HEAD~1")).toMatchObject({
      changes: [NEEDS_SIX],
      notes: [
        expect.stringContaining("was my game/game.yaml"),
        expect.stringContaining("was my game/variants/three.yaml"),
      ],
    });
  });

  test.each([
    ["my game/roll.rules", "rule play: die = rol(6)", "rule play: die = roll(6)"],
    ["my game/roll.rules", "rule play: die = 6 / die", "rule play: die = roll(6)"],
    ["v.yaml", "params: { neds: 5 }", "params: { needs: 5 }"],
  ])("says where %s was broken at the ref: %s", (file, broken, mended) => {
    const { write, diff } = repository({ ...FILES, "v.yaml": "name: V", [file]: broken });
    write(file, mended);
    const { status, stderr } = diff("my game", "--variant", "v.yaml", "--base", "main");
    expect(status).toBe(1);
    expect(stderr).toContain(`--> main:${file}:1:`);
    expect(stderr).toContain("the rules were broken at main");
  });

  test("says that a game was not there yet", () => {
    const { write, diff } = repository({ "README.md": "Soon." });
    for (const [path, text] of Object.entries(FILES)) write(path, text);
    expect(diff("my game", "--base", "HEAD")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("my game/game.yaml was not there at HEAD"),
    });
  });

  test("applies a setting on both sides, unless the old rules lack it", () => {
    const { write, diff } = repository();
    write("my game/game.yaml", game().replace("needs: 4", "needs: 4, spare: 1"));
    const { changes, notes } = diff(
      "my game",
      "--set",
      "params.needs=6",
      "--set",
      "params.spare=2",
      "--base",
      "HEAD",
      "--json",
    ).json();
    expect(changes).toMatchObject([{ path: "params.spare", before: null, after: 2 }]);
    expect(notes).toEqual([expect.stringContaining("--set params.spare=2 does not apply")]);
  });

  test("compares an idea with the house rules that it is laid over, and those with the game that they extend", () => {
    const { run } = folderWith({ "short.yaml": "extends: pig\nparams: { goal: 20 }" });
    const paths = (flags) =>
      run(`diff short.yaml ${flags}--games 0 --json`)
        .json()
        .changes.map(({ path }) => path);
    expect([paths("--set params.sides=8 "), paths("")]).toEqual([["params.sides"], ["params.goal"]]);
  });

  test("serves a repository of variants only, where a new one is compared with what it extends", () => {
    const { write, diff } = repository({ "short.yaml": "extends: pig\nparams: { goal: 20 }" });
    write("short.yaml", "extends: pig\nparams: { goal: 10 }");
    write("more rules/big.yaml", "extends: ../short.yaml\nparams: { sides: 8 }");
    const goal = { path: "params.goal", before: 20, after: 10 };
    expect(diff("pig", "--variant", "short.yaml", "--base", "HEAD", "--json").json().changes).toMatchObject([goal]);
    expect(diff("more rules/big.yaml", "--base", "HEAD", "--json").json()).toMatchObject({
      changes: [goal, { path: "params.sides", before: 6, after: 8 }],
      notes: [expect.stringContaining("more rules/big.yaml was not there at HEAD")],
    });
  });

  test("refuses a folder that is no repository", () => {
    needGit();
    const { run, folder } = folderWith(FILES);
    const { status, stderr } = run(["diff", "my game", "--base", "HEAD"], [], {
      GIT_CEILING_DIRECTORIES: dirname(folder),
    });
    expect([status, stderr]).toEqual([2, expect.stringContaining("is not in a git repository")]);
  });

  test("takes a ref only as the name of a commit", () => {
    const { diff, folder } = repository();
    for (const ref of ["mian", "--output=made", "$(touch made)", "HEAD:my game"])
      expect(diff("my game", `--base=${ref}`)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(`git knows no commit called \`${ref}\``),
      });
    expect(existsSync(join(folder, "made"))).toBe(false);
  });
});

test("a folder's commits are listed newest first, and its files can be read at each", () => {
  const { write, commit, folder } = repository();
  write("my game/game.yaml", Buffer.from(`\uFEFF${game(6)}`, "utf16le"));
  commit("Ask for a six");
  write("notes.txt", "Not the game's.");
  commit("Add notes");
  const own = join(folder, "my game");
  const commits = commitsOf(own);
  expect(commits.map(({ subject, author }) => `${author}: ${subject}`)).toEqual([
    "A designer: Ask for a six",
    "A designer: Start",
  ]);
  const sources = sourcesOf({ game: own, variants: [], set: [] });
  expect(commits.map(({ id }) => rulesAt(sources, id).rules.texts[sources.game])).toEqual([game(6), game(4)]);
});

test("houserules test fails once an edit breaks a balance expectation", () => {
  const balance = "balance: { even: with 2 players hit happens 45 to 55% }";
  const { run, write } = folderWith({ ...FILES, "my game/game.yaml": game(4) + balance });
  expect(run(["test", "my game"])).toMatchObject({ status: 0, stdout: expect.stringContaining("Balance: 1 passed.") });
  write("my game/game.yaml", game(5) + balance);
  expect(run(["test", "my game"])).toMatchObject({ status: 1, stdout: expect.stringContaining("below this range") });
});

test.each([
  ["name: Thursday rules", "Pig with Thursday rules, against the plain game"],
  ["about: It has no name.", "Pig with thursday, against the plain game"],
])("a game that extends another, with `%s`, is titled %s", async (line, title) => {
  const { folder } = folderWith({ "thursday/game.yaml": `extends: pig\n${line}` });
  const { stdout } = await runInProcess(join(folder, "thursday"), ["diff", ".", "--games", "0"]);
  expect(stdout.split("\n")[0]).toBe(title);
});

test("houserules test finds the same balance on any number of threads", () => {
  const { run } = folderWith({
    ...FILES,
    "my game/game.yaml": `${game(4)}balance: { even: hit happens 45 to 55% of 50000 games }`,
  });
  const [alone, shared] = ["1", "2"].map((count) => run(["test", "my game", "--workers", count, "--json"]).json());
  expect(alone.balance).toMatchObject([{ status: "passed", games: 50_000 }]);
  expect(shared).toEqual(alone);
});
