import { spawnSync } from "node:child_process";
import fs, { chmodSync, existsSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { writeFile } from "../../../cli/files/writing.ts";
import { COMMAND, folderWith } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { runInProcess } from "../../support/in-process.ts";
import { STONES } from "../small-games.ts";

test("Node's compile cache, where there is one, is on before any of the command's code is loaded", () => {
  const hook = `import module from "node:module";
    module.enableCompileCache = () => console.error("the cache is on");`;
  const args = ["--import", `data:text/javascript,${encodeURIComponent(hook)}`, COMMAND, "check", "pig"];
  expect(spawnSync(process.execPath, args, { encoding: "utf8" })).toMatchObject({
    status: 0,
    stderr: "the cache is on\n",
  });
  expect(fs.readFileSync(COMMAND, "utf8").match(/^import .*/gm)).toEqual([expect.stringContaining("node:module")]);
});

describe("as on Windows", () => {
  function asWindows() {
    const spy = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
    onTestFinished(() => spy.mockRestore());
    return folderWith();
  }

  test.each(["aux", "Con.yaml", "games/nul/mine", "part: two", "why?", "dots..."])(
    "nothing is made under the name %s",
    async (name) => {
      const { folder } = asWindows();
      const { status, stderr } = await runInProcess(folder, ["new", name]);
      expect([status, stderr, readdirSync(folder)]).toEqual([2, expect.stringContaining("Windows allows"), []]);
    },
  );

  test("a file that another program has open is replaced once it lets go, and else is left whole", () => {
    const { folder, write, read } = asWindows();
    write("console.json", "old");
    const busy = () => {
      throw Object.assign(new Error("busy"), { code: "EPERM" });
    };
    const rename = vi.spyOn(fs, "renameSync").mockImplementationOnce(busy).mockImplementationOnce(busy);
    syncBuiltinESMExports();
    onTestFinished(() => [rename.mockRestore(), syncBuiltinESMExports()]);
    writeFile(join(folder, "console.json"), "new");
    rename.mockImplementation(busy);
    expect(() => writeFile(join(folder, "console.json"), "newer")).toThrow("another program has it open");
    expect([readdirSync(folder), read("console.json")]).toEqual([["console.json"], "new"]);
  });

  test("a checkout with other line ends than its commit has no changes", async () => {
    const { folder, write, read } = folderWith({ "game.yaml": STONES });
    commitAll(folder, "Start");
    write("game.yaml", read("game.yaml").replaceAll("\n", "\r\n"));
    const { stdout } = await runInProcess(folder, "diff . --base HEAD --games 0 --json".split(" "));
    expect(JSON.parse(stdout).changes).toEqual([]);
  });
});

describe("as on macOS", () => {
  test("a record that was saved through a linked folder opens from inside that folder", async () => {
    const { folder } = folderWith({ "stones/game.yaml": STONES, "private/tmp/.keep": "" });
    symlinkSync(join(folder, "private/tmp"), join(folder, "tmp"), "junction");
    await runInProcess(folder, "play stones --humans 0 --save tmp/a.json".split(" "));
    expect(await runInProcess(join(folder, "tmp"), ["replay", "a.json"])).toMatchObject({ status: 0, stderr: "" });
    expect(await runInProcess(folder, ["replay", "tmp/a.json"])).toMatchObject({ status: 0, stderr: "" });
  });

  test("a variant whose file keeps an accent apart from its letter is found by its name", async () => {
    const { folder } = folderWith({ "game.yaml": STONES, ["variants/più.yaml".normalize("NFD")]: "name: More" });
    expect((await runInProcess(folder, ["check", ".", "--variant", "più"])).status).toBe(0);
  });
});

describe.skipIf(process.platform === "win32")("a file that is written again", () => {
  test("keeps its permissions, and a link to it stays a link", () => {
    const { folder, read } = folderWith({ "real.json": "old" });
    chmodSync(join(folder, "real.json"), 0o600);
    symlinkSync("real.json", join(folder, "link.json"));
    writeFile(join(folder, "link.json"), "new");
    expect([read("real.json"), statSync(join(folder, "real.json")).mode & 0o777]).toEqual(["new", 0o600]);
    expect(lstatSync(join(folder, "link.json")).isSymbolicLink()).toBe(true);
  });

  test("must be a plain file", () => {
    const pipe = join(folderWith().folder, "pipe");
    spawnSync("mkfifo", [pipe]);
    expect(() => writeFile(pipe, "text")).toThrow("not a plain file");
    expect(existsSync(pipe) && statSync(pipe).isFIFO()).toBe(true);
  });
});
