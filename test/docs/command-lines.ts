import { existsSync } from "node:fs";
import { expect } from "vitest";
import { checkLanguage, originOf } from "../../cli/commands/common/options.ts";
import { bundledGames, openGame } from "../../cli/files/locate.ts";
import { programFor } from "../../cli/program.ts";
import { botNamesFor } from "../../workshop/bots/registry.ts";
import { panelStrength } from "../../workshop/simulation/panel/members.ts";
import { isSearch } from "../../workshop/simulation/runner/defaults.ts";
import { runInProcess } from "../support/in-process.ts";

/** The words of a line, as a shell would split it. */
export function wordsOf(line) {
  return [...line.replace(/ +#.*/, "").matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)].map(([, ...word]) => word.join(""));
}

function openAsAsked(name, options) {
  const game = openGame(originOf(name, options));
  game.program(typeof options.players === "number" ? options.players : undefined);
  checkLanguage(game, options.lang);
  for (const bot of options.bots ?? []) if (bot !== "human" && !panelStrength(game, [bot])) botNamesFor(game, [bot], 1);
}

/** What is done in place of a command that would serve until it was stopped. */
const SERVERS = {
  host: openAsAsked,
  playground: (folder = ".") => expect(existsSync(folder), `there is a folder ${folder}`).toBe(true),
  lsp: () => {},
};

/** The least work that still reads every flag. Output that a page quotes needs all its games. */
function shrink(command, isQuoted) {
  const { bots = [], games = Infinity, depth = Infinity } = command.opts();
  const fewGames = command.name() === "test" || bots.some(isSearch) ? 1 : 20;
  const hasty = bots.length > 0 && {
    bots: bots.map((bot) =>
      bot
        .replace(/^search(:\d+)?$/, "search:2")
        .replace(/^(learned(:\d+)?|easy|practised|strong)$/, "learned:1")
        .replace(/^panel(:\d+)?$/, "panel:1"),
    ),
  };
  const always = { workers: 1, htmlOnly: true, rivalGames: 0 };
  const small = {
    games: Math.min(games, fewGames),
    depth: Math.min(depth, 3),
    tries: 2,
    // For a few games, generating code takes longer than playing, unless a bot imagines many more.
    engine: bots.some(isSearch) ? "fast" : "reference",
    ...(["audit", "diff"].includes(command.name()) && { bots: ["random"] }),
    ...hasty,
  };
  for (const [name, value] of Object.entries({ ...always, ...(isQuoted ? {} : small) }))
    if (command.options.some((option) => option.attributeName() === name)) command.setOptionValue(name, value);
}

export function runExample(folder, args, { answers = [], isQuoted = false } = {}) {
  const prepare = (program) => {
    program.hook("preAction", (_, command) => shrink(command, isQuoted));
    for (const command of program.commands) if (command.name() in SERVERS) command.action(SERVERS[command.name()]);
  };
  return runInProcess(folder, args, { answers, prepare });
}

const UNFINISHED = ["missingArgument", "optionMissingArgument", "missingMandatoryOptionValue"];

/** For a command named in a sentence, which may be cut short or hold a GAME: its flags exist, and a bundled game loads. */
export async function expectAccepted(args) {
  const program = await programFor([]);
  for (const command of [program, ...program.commands]) command.configureOutput({ writeOut() {}, writeErr() {} });
  for (const command of program.commands)
    command.action((name) => {
      const isGame = command.registeredArguments[0]?.name() === "game" && bundledGames().includes(name);
      if (isGame && !args.some((word) => /^[A-Z_]+$|\.ya?ml$/.test(word))) openAsAsked(name, command.opts());
    });
  const error = await program.parseAsync(args, { from: "user" }).then(
    () => undefined,
    (thrown) => thrown,
  );
  const isFine = !error || error.exitCode === 0 || UNFINISHED.some((code) => error.code === `commander.${code}`);
  expect(isFine ? undefined : error.message, `houserules ${args.join(" ")}`).toBeUndefined();
}
