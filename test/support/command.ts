import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { dedent } from "./games.ts";

export const COMMAND = resolve("dist/houserules.js");

/** A working folder holding these files, in which to run the built command. It goes when the test ends. */
export function folderWith(files: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "houserules test "));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const write = (path, text) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  for (const [path, text] of Object.entries(files)) write(path, dedent(text));

  /** `args` is a list, or a line that is split at its spaces. `lines` are typed in, and then the input ends. */
  const run = (args: string | string[], lines: string[] = [], env = {}) => {
    const words = typeof args === "string" ? args.split(" ") : args;
    const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...words], {
      cwd: folder,
      input: lines.map((line) => `${line}\n`).join(""),
      encoding: "utf8",
      env: { ...process.env, TMPDIR: folder, ...env },
    });
    return { status, stdout, stderr, json: () => JSON.parse(stdout) };
  };
  const read = (path) => readFileSync(join(folder, path), "utf8");
  return { folder, run, write, read, readJson: (path) => JSON.parse(read(path)) };
}
