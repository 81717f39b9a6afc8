import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { runInProcess } from "../../support/in-process.ts";

const GAME = `format: 1
name: High roll
players: { min: 2, max: 3, default: 2 }
params: { needs: 4, sides: 6 }
variables: { die: { start: 0 } }
outcomes: { hit: { when: die >= params.needs }, miss: { when: true } }
rules: |
  rule play:
    die = roll(params.sides)

  scenario a_four_hits(ann, bob):
    play
    chance gives 4
    expect die >= params.needs
`;
const EASY = "name: Easy\nparams: { needs: 2 }\n";
const MISSPELT = "params: { neds: 2 }\n";
const FAULTY = "rules: |\n  after play when count(players) is 3: die = 6 / (die - die)\n";

/** A committed game with these files beside it. */
function gameWith(files = {}, { isCommitted = false } = {}) {
  const place = folderWith({ "game.yaml": GAME, ...files });
  if (isCommitted) commitAll(place.folder, "Start");
  const run = async (line) => {
    const result = await runInProcess(place.folder, line.split(" "));
    return { ...result, json: () => JSON.parse(result.stdout) };
  };
  return { ...place, run };
}

describe.each([
  "check .",
  "test . --games 3",
  "diff . --bots random --games 3",
  "diff . --bots random --games 3 --base HEAD",
])("%s", (command) => {
  const isCommitted = command.includes("--base");

  test("fails at a variant with a mistake, and locates it", async () => {
    const { run } = gameWith({ "variants/easy.yaml": EASY, "variants/odd.yaml": MISSPELT }, { isCommitted });
    const { status, json } = await run(`${command} --json`);
    expect(status).toBe(1);
    expect(json().diagnostics).toMatchObject([{ severity: "error", file: "variants/odd.yaml", variant: "odd" }]);
    expect(await run(command)).toMatchObject({ status: 1, printed: expect.stringContaining("variants/odd.yaml:1:11") });
  });

  test("fails at a variant that goes wrong in play, with a game to replay", async () => {
    const { run } = gameWith({ "variants/odd.yaml": FAULTY }, { isCommitted });
    expect(await run(command)).toMatchObject({
      status: 1,
      printed: expect.stringMatching(/variants\/odd\.yaml:2:[^]*3 players[^]*houserules replay/),
    });
  });

  test.each(["--no-variants", "--variant easy", "--set params.needs=3"])("keeps to what %s asks for", async (flag) => {
    const { run } = gameWith({ "variants/easy.yaml": EASY, "variants/odd.yaml": MISSPELT }, { isCommitted });
    expect((await run(`${command} ${flag}`)).status).toBe(0);
  });
});

describe("a game's variants", () => {
  const covered = async (files, game = ".") =>
    (await gameWith(files).run(`check ${game} --json`)).json().variants?.map(({ id }) => id);

  test("are not the files that one includes, nor hidden ones", async () => {
    const files = {
      "variants/long.yml": "params: { add: { extra: 2 } }\ninclude: [long-die.yaml]",
      "variants/long-die.yaml": "params: { sides: 6 + params.extra }",
      "variants/._long.yaml": "\0\0",
      "variants/notes.txt": "To try.",
    };
    expect(await covered(files)).toEqual(["long"]);
  });

  test("are its own, and not those of a game that it extends or shares a folder with", async () => {
    const files = {
      "variants/odd.yaml": MISSPELT,
      "ours/game.yaml": "extends: ../game.yaml",
      "ours/variants/easy.yaml": EASY,
      "other.yaml": GAME,
    };
    expect([await covered(files, "ours"), await covered(files, "other.yaml")]).toEqual([["easy"], undefined]);
  });

  test("do not repeat the game's warnings", async () => {
    const { run } = gameWith({ "game.yaml": `${GAME}\n  rule idle: do nothing`, "variants/easy.yaml": EASY });
    expect((await run("check . --json")).json().diagnostics).toMatchObject([{ severity: "warning" }]);
  });
});

describe("test", () => {
  test("holds a variant to the game's scenarios", async () => {
    const { run } = gameWith({ "variants/hard.yaml": "params: { needs: 5 }" });
    const { status, json } = await run("test . --games 1 --json");
    expect(status).toBe(1);
    expect(json()).toMatchObject({ passed: 1, variants: [{ id: "hard", status: "failed", failed: 1 }] });
    expect((await run("test . --games 1")).stdout).toMatch(/remove scenario a_four_hits[^]*Variants: 1 failed/);
  });

  test("holds a variant to its own balance expectations, and not to the game's", async () => {
    const { run, write } = gameWith({
      "game.yaml": `${GAME}balance: { even: hit happens 40 to 60% of 500 games }`,
      "variants/easy.yaml": EASY,
    });
    expect((await run("test . --games 1")).status).toBe(0);
    write("variants/easy.yaml", `${EASY}balance: { even: hit happens 30 to 60% of 500 games }`);
    expect((await run("test . --games 1 --json")).json().variants).toMatchObject([{ balance: [{ status: "failed" }] }]);
  });

  test("says that it skipped the variants of a game that fails by itself", async () => {
    const { run } = gameWith({ "game.yaml": GAME.replace("needs: 4", "needs: 5"), "variants/easy.yaml": EASY });
    expect(await run("test . --games 1")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("Variants: 1 skipped"),
    });
  });

  test("finds a variant's own scenario with --only", async () => {
    const scenario = "rules: |\n  scenario needs_two(ann, bob):\n    expect params.needs is 2";
    const { run } = gameWith({ "variants/easy.yaml": EASY + scenario, "variants/same.yaml": "name: Same" });
    expect((await run("test . --only needs_two --json")).json().variants).toMatchObject([{ id: "easy", passed: 1 }]);
    expect((await run("test . --only no_such")).status).toBe(2);
  });

  test("reports what --players leaves out as skipped", async () => {
    const { run } = gameWith({
      "game.yaml": `${GAME}balance: { even: hit happens 40 to 60% }`,
      "variants/duel.yaml": "players: 2",
    });
    expect((await run("test . --players 3 --games 1 --json")).json()).toMatchObject({
      passed: 0,
      skipped: 1,
      scenarios: [{ id: "a_four_hits", status: "skipped", forPlayers: 2 }],
      balance: [{ id: "even", status: "skipped", forPlayers: 2 }],
      variants: [{ id: "duel", status: "skipped" }],
    });
    expect((await run("test . --players 3 --games 1")).stdout).toMatch(/1 scenario skipped, being for 2 players/);
  });
});

describe("diff --base", () => {
  const DIFF = "diff . --base HEAD --bots random --games 600";
  const committed = (files) => gameWith(files, { isCommitted: true });
  const share = (ways) => expect.closeTo(ways / 6, 1);

  test("shows a new variant, with what it does to the game", async () => {
    const { run, write } = committed();
    write("variants/easy.yaml", EASY);
    expect((await run(`${DIFF} --json`)).json()).toMatchObject({
      changes: [{ path: "variants.easy", before: null, after: EASY }],
      commitMessage: "New variant: easy",
      variants: [
        {
          status: "new",
          changes: [{ path: "params.needs", before: 4, after: 2 }],
          outcomes: { hit: { before: share(3), after: share(5) } },
        },
      ],
    });
    for (const flag of ["", " --markdown"]) {
      const { stdout } = await run(DIFF + flag);
      expect(stdout).toMatch(/New variant: easy[^]*Needs: 4 → 2[^]*hit.*higher/);
      expect(stdout).not.toMatch(/No changes|are the same/);
    }
  });

  test("compares an edited variant with its past, and leaves the others and the game's own change out of it", async () => {
    const { run, write } = committed({
      "variants/easy.yaml": "include: [parts/low.yaml]",
      "variants/parts/low.yaml": "params: { needs: 2 }",
      "variants/same.yaml": "params: { needs: 3 }",
    });
    write("variants/parts/low.yaml", "params: { needs: 1 }");
    write("variants/same.yaml", "# Tidied.\nparams: { needs: 3 }");
    write("game.yaml", GAME.replace("sides: 6", "sides: 8"));
    expect((await run(`${DIFF} --json`)).json()).toMatchObject({
      changes: [{ path: "params.sides" }, { path: "variants.easy" }],
      variants: [
        {
          id: "easy",
          status: "changed",
          changes: [{ path: "params.needs", before: 2, after: 1 }],
          outcomes: { hit: { before: share(5), after: 1 } },
        },
      ],
    });
  });

  test("names a variant that was removed, renamed, reworded or mended", async () => {
    const long = "name: A twenty-sided die\nparams: { sides: 20 }";
    const { run, write, folder } = committed({
      "variants/easy.yaml": EASY,
      "variants/gone.yaml": "players: 3",
      "variants/long.yaml": long,
      "variants/odd.yaml": MISSPELT,
    });
    for (const id of ["gone", "long"]) rmSync(join(folder, `variants/${id}.yaml`));
    write("variants/twenty.yaml", long);
    write("variants/easy.yaml", EASY.replace("Easy", "Gentle"));
    write("variants/odd.yaml", "params: { needs: 2 }");
    const { status, json } = await run("diff . --base HEAD --games 0 --json");
    expect([status, json().changes.map(({ topic, words }) => `${topic}: ${words}`)]).toEqual([
      0,
      [
        "rules: Changed variant: odd",
        "rules: Removed variant: gone",
        "wording: Changed variant: easy",
        "wording: Changed variant: twenty, which was called long",
      ],
    ]);
  });

  test("fits in a comment on GitHub, however many variants are new", async () => {
    const { run, write } = committed();
    const steps = Array.from({ length: 100 }, (_, line) => `    announce "${"word ".repeat(18)}${line}"`);
    for (const id of "abcdefgh") write(`variants/${id}.yaml`, `rules: |\n  after play:\n${steps.join("\n")}`);
    const { stdout } = await run("diff . --base HEAD --games 0 --markdown");
    expect(stdout.length).toBeLessThan(65_536);
    expect(stdout).toMatch(/New variant: h[^]*no room here for \d more variants/);
  });

  test("fails when a change to the game breaks a variant that nobody touched", async () => {
    const { run, write } = committed({ "variants/easy.yaml": EASY });
    write("game.yaml", GAME.replaceAll("needs", "target"));
    expect(await run(`${DIFF} --markdown`)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/The variant easy\n\nThis variant does not work[^]*variants\/easy\.yaml:2/),
    });
  });
});

test("check counts the cards in the box, at the usual number of players", async () => {
  const cards =
    "cards: { gem: { ruby: { count: 2 * count(players) }, opal: {}, jade: { count: 0 } }, card: { ace: {} } }";
  const { run } = gameWith({ "game.yaml": GAME + cards });
  expect((await run("check . --players 3 --json")).json().cards).toEqual({
    gem: { different: 2, total: 5 },
    card: { different: 1, total: 1 },
  });
  expect((await run("check .")).stdout).toContain(
    "With 2 players: 5 gem cards (2 different) and 1 card (1 different).",
  );
  expect((await run("check . --set params.neds=1 --json")).json().cards).toBeUndefined();
});
