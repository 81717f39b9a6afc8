import { describe, expect, test } from "vitest";
import { programFor } from "../../cli/program.ts";
import { expectAccepted, wordsOf } from "./command-lines.ts";
import { fencesOf, GUIDE, PAGES, proseOf, readPage } from "./pages.ts";
import { expectToWork, Reader } from "./reader.ts";

const { commands } = await programFor([]);
const hasCommands = (page) => fencesOf(page).some(({ marks }) => ["sh", "console"].includes(marks[0]));

describe("the manual's commands", () => {
  test.each(PAGES.filter((page) => hasCommands(page) && !GUIDE.includes(page)))(
    "in %s work in the order given, and print what it quotes",
    (page) => expectToWork(page),
  );

  test.each(PAGES)("that %s names in a sentence, a workflow or an editor's settings are accepted", async (page) => {
    const settings = fencesOf(page).filter(({ marks }) => ["yaml", "lua", "toml"].includes(marks[0]));
    const lines = [
      ...proseOf(page).matchAll(/`(?:npx )?houserules ([^`]+)`/g),
      ...settings.flatMap(({ body }) => [...body.matchAll(/npx houserules (.+)/g)]),
    ].map(([, line]) => wordsOf(line.replace("COMMAND", "check").split(" > ")[0]));
    for (const { body } of settings.filter(({ marks }) => marks[0] !== "yaml"))
      lines.push(JSON.parse(`[${/"houserules"(?:, |\nargs = \[)(".*")/.exec(body)[1]}]`));
    for (const args of lines) await expectAccepted(args);
  });

  test("have every flag that a page names by itself", () => {
    const flags = commands.flatMap(({ options }) => options.map(({ long }) => long));
    const names = commands.map((command) => command.name()).join("|");
    const named = PAGES.flatMap((page) =>
      [...proseOf(page).matchAll(new RegExp(`\`(?:(?:${names}) )?(--[a-z][\\w-]*)`, "g"))].map(([, flag]) => [
        page,
        flag,
      ]),
    );
    // The benchmarks have flags of their own.
    expect(named.filter(([page, flag]) => !flags.includes(flag) && page !== "docs/architecture.md")).toEqual([]);
  });

  test.each(commands.map((command) => [command.name(), command]))(
    "have every flag of %s on their page",
    (name, { options }) => {
      const section = (title) => readPage("docs/commands.md").split(`\n## ${title}\n`)[1].split("\n## ")[0];
      const named = `${section("What the commands share")}${section(name)}`.match(/--[\w-]+/g);
      expect(options.map(({ long }) => long).filter((flag) => !named.includes(flag))).toEqual([]);
    },
  );
});

describe("the help", () => {
  const examplesIn = ({ stdout }) => stdout.match(/(?<=^ {2})houserules .*/gm) ?? [];

  test("says where to start, in lines that work", async () => {
    const reader = new Reader();
    const help = await reader.houserules(["--help"]);
    expect(help.stdout).toMatch(/Where to start:\n {2}houserules playground\n[^]*infection2[^]*tutorial\.md/);
    for (const line of examplesIn(help)) await reader.type(line);
  });

  test("of every command has examples, which work when they are tried in order", async () => {
    const reader = new Reader();
    for (const name of commands.map((command) => command.name())) {
      const lines = examplesIn(await reader.houserules([name, "--help"]));
      expect(lines[0], name).toMatch(`houserules ${name}`);
      for (const line of lines) await reader.type(line);
    }
  });
});
