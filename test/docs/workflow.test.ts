import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { folderWith } from "../support/command.ts";
import { commitAll, gitIn } from "../support/git.ts";
import { runInProcess } from "../support/in-process.ts";
import { wordsOf } from "./command-lines.ts";
import { fencesOf } from "./pages.ts";

const FENCES = fencesOf("docs/pull-request.md");
const { steps } = parse(FENCES.find(({ body }) => body.includes("runs-on")).body).jobs.rules;

test("the workflow holds a pull request to its own changes, though main has moved on", async () => {
  const rules = (goal, sides) => `extends: pig\nparams:\n  goal: ${goal}\n\n  losing_roll: 1\n\n  sides: ${sides}\n`;
  const { folder, write } = folderWith({ "github/game.yaml": rules(100, 6) });
  const hosted = join(folder, "github");
  const git = gitIn(hosted);
  commitAll(hosted, "Start");
  git("switch", "-qc", "idea");
  write("github/game.yaml", rules(50, 6));
  commitAll(hosted, "The pull request");
  git("switch", "-qc", "trial-merge", "HEAD~1");
  write("github/game.yaml", rules(100, 8));
  commitAll(hosted, "Someone else's change to main");
  git("merge", "-q", "--no-ff", "--no-edit", "idea");
  const depth = steps.find(({ uses }) => uses?.startsWith("actions/checkout")).with["fetch-depth"];
  gitIn(folder)("clone", "-q", `--depth=${depth}`, pathToFileURL(hosted).href, "runner");
  const [, line] = /npx houserules (.*) > /.exec(steps.find(({ id }) => id === "diff").run);
  const { stdout } = await runInProcess(join(folder, "runner"), [...wordsOf(line), "--games", "0"]);
  expect(stdout.match(/^- .*/gm)).toEqual(["- Goal: 100 → 50"]);
});

test("the workflow comments on a branch of the same repository, even where that is itself a fork", () => {
  const condition = steps.find(({ run }) => run?.includes("gh pr comment")).if;
  expect(condition).toContain("github.event.pull_request.head.repo.full_name == github.repository");
  expect(condition).not.toContain(".fork");
});

test("the .gitignore is written by no shell, so git can read it whichever is used", () => {
  const { folder, read } = folderWith();
  const line = FENCES[0].body.split("\n").find((each) => each.includes(".gitignore"));
  expect(line).not.toContain(">");
  execFileSync(process.execPath, wordsOf(line).slice(1), { cwd: folder });
  expect(read(".gitignore")).toBe("node_modules\n");
});
