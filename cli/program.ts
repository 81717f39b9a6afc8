import { join } from "node:path";
import { Command, CommanderError } from "commander";
import { version } from "../package.json";
import { bundledGames, packageFolder } from "./files/locate.ts";
import { displayPath } from "./files/paths.ts";
import { EXIT, reportFailure } from "./terminal/failures.ts";
import { printJson } from "./terminal/output.ts";
import { guardStandardStreams } from "./terminal/standard-streams.ts";

/** In the order that the help lists them. A command's code is loaded only when it is needed, for a quick start. */
const COMMANDS = new Map<string, () => Promise<(program: Command) => void>>([
  ["new", async () => (await import("./commands/new.ts")).addNew],
  ["check", async () => (await import("./commands/check.ts")).addCheck],
  ["play", async () => (await import("./commands/play.ts")).addPlay],
  ["playground", async () => (await import("./commands/playground.ts")).addPlayground],
  ["simulate", async () => (await import("./commands/simulate.ts")).addSimulate],
  ["explore", async () => (await import("./commands/explore.ts")).addExplore],
  ["solve", async () => (await import("./commands/solve.ts")).addSolve],
  ["sweep", async () => (await import("./commands/sweep.ts")).addSweep],
  ["tune", async () => (await import("./commands/tune.ts")).addTune],
  ["audit", async () => (await import("./commands/audit.ts")).addAudit],
  ["show", async () => (await import("./commands/show.ts")).addShow],
  ["diff", async () => (await import("./commands/diff.ts")).addDiff],
  ["replay", async () => (await import("./commands/replay.ts")).addReplay],
  ["test", async () => (await import("./commands/test.ts")).addTest],
  ["print", async () => (await import("./commands/print.ts")).addPrint],
  ["host", async () => (await import("./commands/host.ts")).addHost],
  ["lsp", async () => (await import("./commands/lsp.ts")).addLsp],
]);

function whereToStart(): string {
  return `
Where to start:
  houserules playground
  houserules new my-game
  houserules help simulate

The first opens a page on which to try the bundled games and change them. The
second starts a game of your own. The third gives one command's flags.

The bundled games: ${bundledGames().join(", ")}
The tutorial, and the manual beside it: ${displayPath(join(packageFolder(), "docs", "tutorial.md"))}`;
}

/** The parser for these arguments. If they name a command, it knows only that one. */
export async function programFor([first = ""]: readonly string[]): Promise<Command> {
  const program = new Command("houserules")
    .description("Write a tabletop game as data, play it, and see what a house rule does to it.")
    .version(version)
    .addHelpText("after", whereToStart)
    .exitOverride();
  const named = COMMANDS.get(first);
  for (const load of named ? [named] : COMMANDS.values()) (await load())(program);
  for (const command of program.commands)
    command.showHelpAfterError(`For its flags and examples: houserules help ${command.name()}`);
  return program;
}

/** Carries out a command, and sets the exit status. Only a bug of ours is thrown. */
export async function runProgram(program: Command, args: readonly string[]): Promise<void> {
  const json = args.includes("--json");
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) process.exitCode = reportFailure(error, json);
    else if (error.exitCode !== 0) {
      if (json) printJson({ error: error.message.replace(/^error: /, "") });
      process.exitCode = EXIT.usage;
    }
  }
}

export async function main(args: readonly string[]): Promise<void> {
  guardStandardStreams();
  await runProgram(await programFor(args), args);
}
