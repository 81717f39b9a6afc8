import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readIn } from "../../../released/releases.ts";
import { folderWith } from "../../../support/command.ts";
import { gitIn } from "../../../support/git.ts";
import { clientOf, hostIn, playOut, seatedAt, until } from "../../../support/hosting.ts";

const OLD_TABLE = readIn("1.0", "kept/table.host.json");

/** What `git add .` takes. The repository is made only now, if there is none. */
function addedIn(folder) {
  const git = gitIn(folder);
  git("init", "-q");
  git("add", ".");
  return git("ls-files").split("\n").filter(Boolean);
}

test("a table that 1.0 left in the working folder goes on, and git can take neither it nor its stale copies", async () => {
  const stale = ".houserules-0b1c2d3e-0000-4000-8000-000000000000.tmp";
  const { folder } = folderWith({
    "tic-tac-toe.host.json": OLD_TABLE,
    [stale]: OLD_TABLE.slice(0, 400),
    "notes.txt": "",
  });
  const { room } = JSON.parse(OLD_TABLE);
  const host = await hostIn(folder, "tic-tac-toe");
  const ann = await clientOf(host, { key: room.key, token: room.seats[0].token });
  await expect.poll(() => ann.frame()?.play?.scene.question?.offers.length).toBe(7);
  expect(addedIn(folder)).toEqual(["notes.txt"]);
  await host.kill();
  expect((await hostIn(folder, "tic-tac-toe")).key).toBe(room.key);
});

test("an old table that comes back from git does not replace a newer one, and its keys are said to be there", async () => {
  const { folder, write, readJson } = folderWith();
  const first = await hostIn(folder, "tic-tac-toe");
  await first.kill();
  write("tic-tac-toe.host.json", OLD_TABLE.replace(/"savedAt":"\d+/, '"savedAt":"2001'));
  addedIn(folder);
  const host = await hostIn(folder, "tic-tac-toe");
  expect(host.key).toBe(first.key);
  expect(readJson(".houserules/tic-tac-toe-2.host.json").room).toEqual(JSON.parse(OLD_TABLE).room);
  await until(() => host.said().includes("git rm --cached tic-tac-toe.host.json"));
});

test("git ignores a table that is saved under a name of the user's, and nothing else", async () => {
  const { folder } = folderWith({ "nights/friday1.json": "{}" });
  gitIn(folder)("init", "-q");
  await hostIn(folder, "pig --save nights/friday[1].json");
  expect(existsSync(join(folder, "nights/friday[1].json"))).toBe(true);
  expect(addedIn(folder)).toEqual(["nights/friday1.json"]);
});

test("a second host is refused whatever its port, and a table whose file is taken all the same moves aside", async () => {
  const { folder, read, write, readJson } = folderWith();
  const host = await hostIn(folder, "pig");
  const other = await hostIn(folder, "pig --save other.json");
  await other.kill();
  const [saved, { port }] = [read(host.saved), new URL(other.origin)];
  for (const flags of [`--port ${port}`, `--port ${port} --new`])
    await expect(hostIn(folder, `pig ${flags}`)).rejects.toThrow("being hosted already");
  expect(read(host.saved)).toBe(saved);

  // As a host on another computer that shares the folder would.
  write(host.saved, read("other.json"));
  await seatedAt(host, "Ann");
  await until(() => host.said().includes("--save .houserules/pig-2.host.json"));
  expect(read(host.saved)).toBe(read("other.json"));
  expect(readJson(".houserules/pig-2.host.json").room.seats[0].name).toBe("Ann");
});

test("a table whose process number has gone to another program is taken up", async () => {
  const { folder, write, readJson } = folderWith();
  const host = await hostIn(folder, "pig");
  await host.kill();
  write(host.saved, JSON.stringify({ ...readJson(host.saved), process: process.pid }));
  expect((await hostIn(folder, "pig")).key).toBe(host.key);
});

test("a result that no file would take is not said to be kept, and is logged with its bots once one does", async () => {
  const { folder, read } = folderWith();
  const host = await hostIn(folder, "tic-tac-toe");
  // Permissions do not stop root, so folders stand in the files' way.
  const blocked = [host.saved, "tic-tac-toe.playtests.csv"].map((path) => join(folder, path));
  rmSync(blocked[0]);
  for (const path of blocked) mkdirSync(path);
  const ann = await seatedAt(host, "Ann");
  await ann.ask({ is: "start", game: 1 });
  await playOut(ann);
  await until(() => /The result is not saved[^]*Played by Ann and 1 random bot/.test(host.said()));
  expect(host.said()).not.toContain("result is kept");

  for (const path of blocked) rmSync(path, { recursive: true });
  await ann.ask({ is: "start", game: 2 });
  await playOut(ann, 2);
  const lines = read("tic-tac-toe.playtests.csv").trim().split(/\r?\n/);
  expect(lines.map((line) => line.split(",").at(-1))).toEqual(["bots", "1", "1"]);
});

test("a game whose steps today's rules would follow differently is not resumed, though its stamp is the same", async () => {
  const { folder, read } = folderWith({
    "tic-tac-toe.host.json": OLD_TABLE.replace("take_turn.square", "take_turn.other"),
  });
  const saved = read("tic-tac-toe.host.json");
  await expect(hostIn(folder, "tic-tac-toe")).rejects.toThrow("does not go step for step");
  expect(read("tic-tac-toe.host.json")).toBe(saved);
  await hostIn(folder, "tic-tac-toe --new");
  expect(JSON.parse(read("tic-tac-toe.record.json")).version).toBe(JSON.parse(OLD_TABLE).version);
});
