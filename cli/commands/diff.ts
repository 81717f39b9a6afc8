import { type Command, Option } from "commander";
import { PlayError } from "../../interpreter/match.ts";
import { changesBetween } from "../../workshop/changes/changes.ts";
import { commitMessage } from "../../workshop/changes/commit-message.ts";
import { type Comparison, PairedRun } from "../../workshop/paired.ts";
import { USUAL_GAMES, usualGames } from "../../workshop/run-sizes.ts";
import { markdownOf } from "../diff/as-markdown.ts";
import { printReport } from "../diff/as-text.ts";
import { errorAt, type Sides, sidesOf } from "../diff/sides.ts";
import type { Job } from "../jobs.ts";
import { type ManyGamesOptions, playShowingProgress, withManyGamesOptions } from "../many-games.ts";
import { BASE_FLAG, examples, gameCommand, originOf, wholeNumber, withWarningsShown } from "../options.ts";
import { print, printJson } from "../terminal.ts";

interface Options extends ManyGamesOptions {
  base?: string;
  markdown?: boolean;
}

async function compare(
  { before, after }: Sides,
  options: Options,
  sameRules: boolean,
): Promise<Comparison & { interrupted?: true }> {
  const { games, players, seed, bots, engine } = options;
  const wanted = { games, players, seed, bots, engine, sameRules };
  const run = new PairedRun(before.game, after.game, wanted);
  const job: Job = { is: "diff", before: before.rules, after: after.rules, options: wanted };
  const { interrupted } = await playShowingProgress(run, job, options);
  return { ...run.figures(), interrupted };
}

function playersNote({ players, playersBefore }: Comparison): string[] {
  if (players === playersBefore) return [];
  return [
    `The earlier rules are played by ${playersBefore} and the later by ${players}, as they do not both allow that number. Some of any difference comes from that.`,
  ];
}

async function diff(name: string, given: Omit<Options, "games"> & { games?: number }): Promise<void> {
  const options = { ...given, games: given.games ?? usualGames("run", given.bots) };
  const { base, games } = options;
  const sides = sidesOf(originOf(name, options), base);
  withWarningsShown(sides.after.game);
  const changes = changesBetween(sides.before.loaded, sides.after.loaded);
  let comparison: Comparison | undefined;
  try {
    if (games > 0) comparison = await compare(sides, options, changes.length === 0);
  } catch (error) {
    // A record of the old rules could not be replayed from the work tree.
    throw base !== undefined && error instanceof PlayError && error.record.game === sides.before.game.origin.game
      ? errorAt(base, error)
      : error;
  }
  const notes = [...sides.notes, ...(comparison ? playersNote(comparison) : [])];
  const report = { title: sides.title, notes, changes, comparison };
  if (options.markdown) return print(markdownOf(report));
  if (!options.json) return printReport(report);
  const figures = { games, outcomes: {}, ...comparison, before: undefined, after: undefined };
  printJson({ changes, ...figures, base: sides.commit, notes, commitMessage: commitMessage(changes) });
}

export function addDiff(program: Command): void {
  withManyGamesOptions(gameCommand(program, "diff"))
    .description("say what a variant or a commit changes in the rules, and what that does to the odds")
    .option(BASE_FLAG, "compare with the same game and variants at this commit, not with the plain game")
    .option(
      "--games <n>",
      `how many games each side plays; with 0, only the changes are listed (default: ${USUAL_GAMES.run}, or ${USUAL_GAMES.withSearch} with a search bot)`,
      wholeNumber(0),
    )
    .addOption(new Option("--markdown", "write it for a pull request").conflicts("json"))
    .addHelpText(...examples("diff my-game --variant my-house-rule", "diff my-game --base main --markdown"))
    .action(diff);
}
