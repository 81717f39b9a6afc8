import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { programFor } from "../../../cli/program.ts";
import { readPage } from "../../docs/pages.ts";
import { COMMAND, folderWith } from "../../support/command.ts";
import { runInProcess } from "../../support/in-process.ts";
import { needTerminal } from "../../support/needs.ts";

/** A quick use of each command that ends by itself, in an order that works, with the fields that its JSON has for good. */
const USES = [
  ["new mine", "files next"],
  ["check mine", "diagnostics cards"],
  ["play mine --humans 0 --save a.json", "result record saved"],
  ["replay a.json --set params.rounds=3", "view result divergence versions"],
  ["simulate mine --games 20", "games players seed bots seconds outcomes seats metrics labels"],
  ["explore kuhn-poker", "players terminals decisions informationStates perft outcomes unfinished metrics"],
  [
    "solve kuhn-poker",
    "players value gain exploitability iterations guaranteed converged notes outcomes terminals decisions informationStates situations strategy",
  ],
  ["sweep mine --games 20 --players 2", "name games seed bots axes cells files"],
  [
    "tune mine --games 20 --vary params.rounds=2,3 --target player_1_wins_at_least_1%",
    "name status changes words goals confirmation bots tried failed possible files",
  ],
  [
    "audit mine --games 20 --bots panel:1",
    "name games players seed bots trainings learning findings unjudged clean panel unconfirmed sections",
  ],
  ["show mine params", "game variants path value file line values"],
  [
    "diff mine --set params.rounds=2 --bots random --games 20",
    "changes games players playersBefore seed bots outcomes seats metrics scoring notes commitMessage byPlayers",
  ],
  ["test mine --games 1", "passed failed skipped scenarios play balance"],
  [
    "print mine --html-only",
    "name version rulesVersion files printed takeOut decks images overruled diagnostics notes",
  ],
].map(([line, fields]) => ({
  args: line.split(" ").map((word) => word.replaceAll("_", " ")),
  fields: fields.split(" "),
}));
const SERVERS = ["playground --port 0 --no-open", "host mine --port 0"].map((line) => line.split(" "));

test("every command's JSON has the promised fields, and the manual names them", async () => {
  const { folder } = folderWith();
  const { commands } = await programFor([]);
  expect(new Set([...USES.map(({ args }) => args[0]), "playground", "host", "lsp"])).toEqual(
    new Set(commands.map((command) => command.name())),
  );
  for (const { args, fields } of USES) {
    const { stdout } = await runInProcess(folder, [...args, "--json"]);
    expect(Object.keys(JSON.parse(stdout)).sort(), args[0]).toEqual(fields.toSorted());
    const section = readPage("docs/json.md").split(`\n## ${args[0]}\n`)[1].split("\n## ")[0];
    const unnamed = fields.filter((field) => !section.includes(`\`${field}\``));
    expect(unnamed, args[0]).toEqual([]);
  }
});

test("every command that needs a game takes the five shared flags", async () => {
  const { commands } = await programFor([]);
  for (const command of commands.filter(({ registeredArguments: [first] }) => first?.name() === "game"))
    expect(command.options.map(({ long }) => long)).toEqual(
      expect.arrayContaining(["--variant", "--set", "--players", "--seed", "--json"]),
    );
});

describe("colours, progress bars and cursor codes", () => {
  /** One process runs every command, and then the help and an error. `script` gives it a real pseudo-terminal. */
  function printedBy({ isTerminal, ...env }) {
    const lines = [
      ...USES.map(({ args }) => args),
      ["--help"],
      ["check", "mine", "--set", "params.rond=1"],
      ...SERVERS,
    ];
    const { folder } = folderWith({
      "all.mjs": `
        for (const stream of [process.stdout, process.stderr]) stream.setMaxListeners(0);
        for (const [at, args] of ${JSON.stringify(lines)}.entries()) {
          process.argv.splice(2, Infinity, ...args);
          await import(${JSON.stringify(`${pathToFileURL(COMMAND).href}?`)} + at);
        }
        process.stdout.write("", () => process.exit(0));`,
    });
    if (isTerminal) needTerminal();
    const [program, ...args] = isTerminal
      ? ["script", "-qec", '"$NODE" all.mjs', "/dev/null"]
      : [process.execPath, "all.mjs"];
    const { stdout, stderr } = spawnSync(program, args, {
      cwd: folder,
      encoding: "utf8",
      env: {
        ...process.env,
        NODE: process.execPath,
        SHELL: "/bin/sh",
        TMPDIR: folder,
        TERM: "xterm",
        NO_COLOR: "",
        ...env,
      },
    });
    expect(stdout).toMatch(/Made mine[^]*Where to start[^]*1 error[^]*playground is at[^]*take a seat/);
    return (stdout + stderr).replaceAll("\r\n", "\n");
  }
  const COLOUR = /\p{Cc}\[\d+m/u;
  const ANY_CODE = /[^\P{Cc}\n]|░/u;

  test("go to a terminal", () => {
    const printed = printedBy({ isTerminal: true });
    expect(printed).toMatch(COLOUR);
    expect(printed).toContain("░");
  });

  test("lose the colours with NO_COLOR", () =>
    expect(printedBy({ isTerminal: true, NO_COLOR: "1" })).not.toMatch(COLOUR));

  test("never go to a dumb terminal", () =>
    expect(printedBy({ isTerminal: true, TERM: "dumb" })).not.toMatch(ANY_CODE));

  test("never go down a pipe", () => expect(printedBy({ isTerminal: false, FORCE_COLOR: "1" })).not.toMatch(ANY_CODE));
});

describe("a pipe", () => {
  const start = (line) => spawn(process.execPath, [COMMAND, ...line.split(" ")]);

  test("that is closed early ends the command quietly", async () => {
    const child = start("show pig");
    child.stdout.destroy();
    expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
  });

  test("for errors that is closed early leaves the exit status as it was", async () => {
    const child = start("check no-such-game");
    child.stderr.destroy();
    expect(await once(child, "exit")).toEqual([2, null]);
  });

  test("with a slow reader is given the whole of a large JSON value", async () => {
    const params = Array.from({ length: 4_000 }, (_, at) => `p${at}: ${at}`).join(", ");
    const child = spawn(process.execPath, [COMMAND, "show", "pig", "--variant", "many.yaml", "params", "--json"], {
      cwd: folderWith({ "many.yaml": `params: { add: { ${params} } }` }).folder,
    });
    child.stderr.resume();
    await once(child.stdout, "readable");
    await sleep(200);
    const printed = await text(child.stdout);
    expect(printed.length).toBeGreaterThan(400_000);
    expect(JSON.parse(printed).value.p3999).toBe(3999);
  });
});
