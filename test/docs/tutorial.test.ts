import { spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll, expect, test } from "vitest";
import { fencesOf, readPage } from "./pages.ts";

// The tutorial is followed as a reader would follow it. Its fences are marked:
//   yaml file PATH, rules file PATH       write a file
//   yaml append PATH, rules append PATH   add to its end
//   diff PATH                             change the `-` lines into the `+` lines
//   console [ANSWER …]                    run the `$` line, typing those answers, and compare what it prints
// After a deliberate change of output, `npx vitest run test/docs/tutorial.test.ts -u` quotes it afresh.

const PAGE = "docs/tutorial.md";
const folder = mkdtempSync(join(tmpdir(), "houserules-tutorial-"));
afterAll(() => rmSync(folder, { recursive: true }));

function houserules(args, answers: string[] = []) {
  const input = answers.map((answer) => `${answer}\n`).join("");
  const options = { cwd: folder, input, encoding: "utf8" } as const;
  const { stdout, stderr, status } = spawnSync(process.execPath, [resolve("dist/houserules.js"), ...args], options);
  return { printed: `${(stdout + stderr).trim()}\n`, status };
}

/** A `…` on a line of its own stands for any lines, and inside a line for any part of it. */
function matches(quoted, printed) {
  const escaped = quoted.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`^${escaped.replace(/^…\n/gm, "(?:.*\n)*").replaceAll("…", ".*")}$`).test(printed);
}

function requoted(quoted, printed) {
  if (matches(quoted, printed)) return quoted;
  const loose = quoted.split("\n").filter((line) => line.includes("…") && line !== "…");
  return printed.replace(/^.+$/gm, (line) => loose.find((each) => matches(each, line)) ?? line);
}

function patch(path, diff) {
  const side = (sign) => diff.match(new RegExp(`(?<=^[${sign} ]).*\n`, "gm")).join("");
  const pieces = readFileSync(path, "utf8").split(side("-"));
  expect(pieces, `places in ${path} that the change fits`).toHaveLength(2);
  writeFileSync(path, pieces.join(side("+")));
}

function edit({ marks, body }) {
  const path = join(folder, marks.at(-1));
  mkdirSync(dirname(path), { recursive: true });
  if (marks[0] === "diff") patch(path, body);
  else if (marks[1] === "append") appendFileSync(path, `\n${body}`);
  else writeFileSync(path, body);
}

test("the tutorial's game works at every stage, and its commands print what it quotes", async () => {
  const page = readPage(PAGE);
  let [rewritten, done] = ["", 0];
  const stagesWithErrors = [];
  for (const fence of fencesOf(PAGE)) {
    const { marks, body, start } = fence;
    if (marks[0] === "console") {
      const [, command, quoted] = /^\$ houserules (.*)\n([^]*)/.exec(body);
      const { printed } = houserules(command.split(" "), marks.slice(1));
      rewritten += `${page.slice(done, start)}$ houserules ${command}\n${requoted(quoted, printed)}`;
      done = start + body.length;
    } else {
      edit(fence);
      // The first file alone is not yet a game.
      if (marks[1] === "file" && marks[2].endsWith("game.yaml")) continue;
      const { printed, status } = houserules(["check", "customs"]);
      if (status !== 0) stagesWithErrors.push(printed);
    }
  }
  expect(stagesWithErrors).toEqual([expect.stringMatching(/`crate`[^]*\n1 error\.\n$/)]);
  expect(houserules(["test", "customs", "--variant", "bribes"]).status).toBe(0);
  const rules = join(folder, "customs/play.rules");
  writeFileSync(rules, readFileSync(rules, "utf8").replace("secretly ", ""));
  expect(houserules(["test", "customs"]).printed).toMatch(/✓ Silk that is found.*\n✗ A crate that is waved/);
  await expect(rewritten + page.slice(done)).toMatchFileSnapshot(resolve(PAGE));
});
