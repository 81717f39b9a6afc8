import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { COMMAND, folderWith } from "../../support/command.ts";
import { runInProcess } from "../../support/in-process.ts";

/** Runs a line of the shell, in which `houserules` is the command. After `room N`, no file grows past N blocks. */
function shell(folder, line) {
  const preamble = `houserules() { "$NODE" "$COMMAND" "$@"; }; room() { trap '' XFSZ; ulimit -f "$1"; };`;
  const env = { ...process.env, NODE: process.execPath, COMMAND, TMPDIR: folder };
  return spawnSync("sh", ["-c", `${preamble} ${line}`], { cwd: folder, env, encoding: "utf8" });
}

const SHORT_DECK = `
  format: 1
  players: 2
  cards: { card: { ace: { count: 1 } } }
  zones: { deck: { starts_with: every card, seen_by: everyone }, hand: { per: player, seen_by: everyone } }
  outcomes: { done: }
  rules: |
    rule play:
      for each player:
        deal 1 from deck to player.hand
      end with done
`;

describe.skipIf(!existsSync("/dev/full"))("a full disk", () => {
  test.each(["show pig", "check pig --json", "--help"])("under the output of %s is one line, and status 2", (line) => {
    expect(shell(folderWith().folder, `houserules ${line} > /dev/full`)).toMatchObject({
      status: 2,
      stderr: "error: the output cannot be written: the disk is full\n",
    });
  });

  test("under the errors leaves the status as it was", () => {
    expect(shell(folderWith().folder, "houserules check no-such-game 2> /dev/full").status).toBe(2);
  });

  test("that takes only the start of the output is noticed", () => {
    expect(shell(folderWith().folder, "room 1; houserules show pig --json > pig.json")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^error: the output cannot be written: .*\n$/),
    });
  });

  test("that takes only the start of a file leaves the old one whole", () => {
    const { folder, read } = folderWith({ "cards.csv": "mine" });
    const before = read("cards.csv");
    const { status, stderr } = shell(
      folder,
      "room 1; houserules show intrigue-city cards.action --csv cards.csv --force",
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining("cards.csv cannot be written")]);
    expect([readdirSync(folder), read("cards.csv")]).toEqual([["cards.csv"], before]);
  });

  test.each([
    ["new mine", "mine"],
    ["new mine --variant-of kuhn-poker", "."],
  ])("leaves nothing of `%s` in the way of the next try", (line, place) => {
    const { folder } = folderWith();
    expect(shell(folder, `room 0; houserules ${line}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("cannot be made"),
    });
    expect(readdirSync(join(folder, place))).toEqual([]);
    expect(shell(folder, `houserules ${line}`).status).toBe(0);
  });
});

describe("with no temporary folder", () => {
  test("an error in the rules is still reported, without its record", () => {
    const { run, folder } = folderWith({ "game.yaml": SHORT_DECK });
    const { status, stderr } = run("simulate . --games 1", [], { TMPDIR: join(folder, "gone") });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/game\.yaml:\d+[^]*Its record is not kept/)]);
  });

  test("a command that needs one says so in a line", () => {
    const { run, folder } = folderWith({ "game.yaml": SHORT_DECK });
    const { status, stderr } = run("audit . --games 5 --rival-games 0", [], { TMPDIR: join(folder, "gone") });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: .*gone: its folder is not there\n$/m)]);
  });
});

test("any refusal of the disk's is a message and status 2, and a bug is still thrown", async () => {
  const { folder } = folderWith({ "notes.txt": "" });
  const doing = (action) =>
    runInProcess(folder, ["go"], { prepare: (program) => program.command("go").action(action) });
  expect(await doing(() => readdirSync("notes.txt"))).toMatchObject({
    status: 2,
    stderr: "error: notes.txt cannot be used: a file stands where a folder is needed\n",
  });
  await expect(doing(() => JSON.parse("{"))).rejects.toThrow(SyntaxError);
});

test("a game whose reader has gone is still saved", async () => {
  const { folder, readJson } = folderWith();
  const child = spawn(process.execPath, [COMMAND, "play", "tic-tac-toe"], { cwd: folder });
  child.stdout.destroy();
  child.stdin.end("1\n");
  const [errors, exit] = await Promise.all([child.stderr.toArray(), once(child, "exit")]);
  expect([errors.join(""), exit]).toEqual(["", [0, null]]);
  expect(readJson("tic-tac-toe.record.json").steps[0]).toMatchObject({ seat: 0 });
});
