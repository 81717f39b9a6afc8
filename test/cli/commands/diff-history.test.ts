import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../support/command.ts";
import { commitAll, gitIn } from "../../support/git.ts";
import { runInProcess } from "../../support/in-process.ts";

const game = (needs) => `format: 1
players: 2
params: { needs: ${needs} }
variables: { die: { start: 0 } }
outcomes: { hit: { when: die >= params.needs }, miss: { when: true } }
rules: "rule play: die = roll(6)"
`;
const needs = (before, after) => ({ changes: [{ path: "params.needs", before, after }] });

function repository(files, links = {}) {
  const { folder, write } = folderWith(files);
  const link = (path, target) => {
    rmSync(join(folder, path), { force: true });
    symlinkSync(target, join(folder, path));
  };
  for (const [path, target] of Object.entries(links)) link(path, target);
  commitAll(folder, "Start");
  const diff = async (name, ref = "HEAD") =>
    JSON.parse((await runInProcess(folder, ["diff", name, "--base", ref, "--games", "0", "--json"])).stdout);
  return { folder, write, link, diff };
}

describe.skipIf(process.platform === "win32")("a link leads where it led at the commit", () => {
  const EDITIONS = { "first/game.yaml": game(4), "second/game.yaml": game(6) };

  test.each([
    ["a file", ".", "game.yaml", "/game.yaml"],
    ["a folder", "current", "current", ""],
    ["a folder that is extended", "ours.yaml", "current", ""],
  ])("when it is to %s", async (_, name, path, rest) => {
    const { link, diff } = repository({ ...EDITIONS, "ours.yaml": "extends: ./current" }, { [path]: `first${rest}` });
    link(path, `second${rest}`);
    expect(await diff(name)).toMatchObject(needs(4, 6));
  });

  test("when it has taken the place of a file", async () => {
    const { link, diff } = repository({ ...EDITIONS, "game.yaml": game(5) });
    link("game.yaml", "second/game.yaml");
    expect(await diff(".")).toMatchObject(needs(5, 6));
  });

  test("and a shortcut that was never committed leads to the past of what it points at", async () => {
    const { link, write, diff } = repository(EDITIONS);
    link("shortcut", "first");
    link("shortcut.yaml", "first/game.yaml");
    write("first/game.yaml", game(2));
    expect([await diff("shortcut"), await diff("shortcut.yaml")]).toMatchObject([needs(4, 2), needs(4, 2)]);
  });
});

describe("a file that git does not keep is the same on both sides", () => {
  const ours = (number) => `extends: vendor/dice\nparams: { needs: ${number} }`;
  const note = expect.stringContaining("vendor/dice/game.yaml is not in this repository at HEAD");

  test("when it is ignored", async () => {
    const { write, diff } = repository({
      ".gitignore": "vendor",
      "vendor/dice/game.yaml": game(4),
      "game.yaml": ours(5),
    });
    write("game.yaml", ours(6));
    expect(await diff(".")).toMatchObject({ ...needs(5, 6), notes: [note] });
  });

  test("when it is a part that was never added", async () => {
    const { write, diff } = repository({ "game.yaml": `${game(4)}include: [more.yaml]` });
    write("more.yaml", "metrics: { die: die }");
    write("game.yaml", `${game(6)}include: [more.yaml]`);
    expect(await diff(".")).toMatchObject({ ...needs(4, 6), notes: [expect.stringContaining("more.yaml is not in")] });
  });

  test("but a game that is ignored whole has no history, rather than no changes", async () => {
    const { diff } = repository({ ".gitignore": "drafts", "drafts/game.yaml": game(4) });
    expect((await diff("drafts")).error).toContain("git does not keep drafts/game.yaml");
  });
});

test("house rules that have moved to another game are compared with the one that they extended", async () => {
  const { write, diff } = repository({
    "first/game.yaml": game(4),
    "second/game.yaml": game(6),
    "ours.yaml": "extends: ./first",
  });
  write("ours.yaml", "extends: ./second");
  expect(await diff("ours.yaml")).toMatchObject(needs(4, 6));
});

test("a branch that has moved on is not taken for this one's doing in silence", async () => {
  const { folder, write, diff } = repository({ "game.yaml": game(4) });
  const git = gitIn(folder);
  git("switch", "-qc", "ahead");
  write("game.yaml", game(6));
  commitAll(folder, "Ask for a six");
  expect((await diff(".", "HEAD~1")).notes).toEqual([]);
  git("switch", "-qc", "idea", "HEAD~1");
  const [, fork] = /ahead has commits that this branch lacks.* --base (\w+)/.exec((await diff(".", "ahead")).notes[0]);
  expect((await diff(".", fork)).changes).toEqual([]);
});
