import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect } from "vitest";
import { DEFAULT_TRIES } from "../../workshop/lab/tune/defaults.ts";
import { folderWith } from "../support/command.ts";
import { commitAll, gitIn } from "../support/git.ts";
import { runExample, wordsOf } from "./command-lines.ts";
import { fencesOf, isQuotationOf, readPage } from "./pages.ts";

const PROJECT = resolve(".");
const { scripts } = JSON.parse(readFileSync("package.json", "utf8"));

function requoted(quoted, printed) {
  if (isQuotationOf(quoted, printed)) return quoted;
  const loose = quoted.split("\n").filter((line) => line.includes("…") && line !== "…");
  return printed.replace(/^.+$/gm, (line) => loose.find((each) => isQuotationOf(each, line)) ?? line);
}

function patch(path, diff) {
  const side = (sign) => diff.match(new RegExp(`(?<=^[${sign} ]).*\n`, "gm")).join("");
  const pieces = readFileSync(path, "utf8").split(side("-"));
  expect(pieces, `places in ${path} that the change fits`).toHaveLength(2);
  writeFileSync(path, pieces.join(side("+")));
}

/** Runs one program of a line, which must end well unless it `fails`. */
async function outputOf(reader, program, args, fails, about) {
  if (program === "node") return execFileSync(process.execPath, args, { cwd: reader.folder, encoding: "utf8" });
  if (program === "git" && ["init", "add", "commit", "switch"].includes(args[0]))
    return gitIn(reader.folder)(...args, ...(args[0] === "add" ? [] : ["--quiet"]));
  // Installing takes too long to do for each page, and has tests of its own.
  if (program === "npm" && ["ci", "init", "install", "pack"].includes(args[0])) return "";
  if (program === "npm") {
    expect(scripts, about).toHaveProperty([args[0] === "run" ? args[1] : args[0]]);
    return "";
  }
  expect(program, `${about}: no test knows how to run this`).toBe("houserules");
  const { status, stdout, printed } = await reader.houserules(args);
  // Allowed too few tries, a tuning reads its target and its values, and then says how many it needs.
  const needed = /it takes (\d+) candidates/.exec(printed)?.[1];
  if (needed) expect(Number(needed), about).toBeLessThanOrEqual(DEFAULT_TRIES);
  else expect(status, `${about}\n${printed}`).toBe(fails ? 1 : 0);
  return stdout;
}

/** Someone who follows a page from top to bottom, in an empty folder of their own. */
export class Reader {
  readonly folder = folderWith().folder;

  constructor(private readonly fences = []) {}

  async houserules(args, options?) {
    await this.supply(args);
    const { printed, ...rest } = await runExample(this.folder, args, options);
    return { ...rest, printed: `${printed.replaceAll(`${PROJECT}/`, "").trim()}\n` };
  }

  /** A line of a shell. */
  async type(line, { fails = false, place = "" } = {}) {
    for (const part of line.split(" && ")) {
      const [typed, file] = part.trim().replace(/^npx /, "").split(" > ");
      const [program, ...args] = wordsOf(typed);
      const output = await outputOf(this, program, args, fails, `${place} ${typed}`);
      if (file) writeFileSync(join(this.folder, file), output);
    }
  }

  edit({ marks, body }) {
    const path = join(this.folder, marks.at(-1));
    mkdirSync(dirname(path), { recursive: true });
    if (marks[0] === "diff") patch(path, body);
    else if (marks[1] === "append") appendFileSync(path, `\n${body}`);
    else writeFileSync(path, body);
  }

  /** What pages take for granted: a game called my-game, a variant of theirs saved as a file, and a commit to compare with. */
  private async supply(args) {
    if (args[0] === "new" && !args.includes("--variant-of")) return;
    const lacks = (path) => !existsSync(join(this.folder, path));
    if (args.includes("my-game") && lacks("my-game")) await runExample(this.folder, ["new", "my-game"]);
    const variant = this.fences.find(({ marks }) => marks.join(" ") === `yaml variant ${args[1]}`);
    const file = args.find((word, at) => args[at - 1] === "--variant" && word.endsWith(".yaml") && lacks(word));
    if (file && variant) writeFileSync(join(this.folder, file), variant.body);
    if (args.includes("--base") && lacks(".git")) {
      gitIn(this.folder)("init", "--quiet", "-b", "main");
      commitAll(this.folder, "Start");
    }
  }
}

/** Does what a page says, and compares what it quotes. `afterEdit` is handed each fence that changed a file. */
export async function expectToWork(
  page,
  { reader = new Reader(fencesOf(page)), afterEdit = async (_fence, _reader) => {} } = {},
) {
  const [text, fences] = [readPage(page), fencesOf(page)];
  let [rewritten, done] = ["", 0];
  for (const fence of fences) {
    const { marks, body, start, place } = fence;
    if (marks[0] === "sh") {
      for (const line of body.split("\n").filter((each) => !/^\s*(#|$)/.test(each)))
        await reader.type(line, { fails: marks[1] === "fails", place });
    } else if (marks[0] === "console") {
      const [, prompt, command, quoted] = /^(\$ (?:npx )?houserules (.*)\n)([^]*)/.exec(body);
      const { printed } = await reader.houserules(wordsOf(command), { answers: marks.slice(1), isQuoted: true });
      rewritten += text.slice(done, start) + prompt + requoted(quoted, printed);
      done = start + body.length;
    } else if (marks[0] === "diff" || ["file", "append"].includes(marks[1])) {
      reader.edit(fence);
      await afterEdit(fence, reader);
    }
  }
  if (done > 0) await expect(rewritten + text.slice(done)).toMatchFileSnapshot(resolve(page));
  return reader;
}
