import { type Command, Option } from "commander";
import { counted } from "../../dsl/wording.ts";
import { PlayError } from "../../interpreter/match.ts";
import { changesBetween } from "../../workshop/changes/changes.ts";
import { commitMessage } from "../../workshop/changes/commit-message.ts";
import { type Comparison, type PairedOptions, PairedRun } from "../../workshop/paired.ts";
import { markdownOf } from "../diff/as-markdown.ts";
import { printReport } from "../diff/as-text.ts";
import { errorAt, type Sides, sidesOf } from "../diff/sides.ts";
import {
  commaList,
  GAME_ARGUMENT,
  type GameOptions,
  originOf,
  wholeNumber,
  withGameOptions,
  withWarningsShown,
} from "../options.ts";
import { print, printJson, withProgress } from "../terminal.ts";

interface Options extends GameOptions {
  base?: string;
  games: number;
  bots?: string[];
  markdown?: boolean;
}

const BATCH = 50;

function compare({ before, after }: Sides, options: PairedOptions): Promise<Comparison> {
  const run = new PairedRun(before.game, after.game, options);
  return withProgress((show) => {
    while (run.played < options.games) {
      show(run.played / options.games, `${run.played.toLocaleString("en-US")} of ${counted(options.games, "game")}`);
      run.add(run.play(run.played, Math.min(options.games, run.played + BATCH)));
    }
    return run.figures();
  });
}

function playersNote({ players, playersBefore }: Comparison): string[] {
  if (players === playersBefore) return [];
  return [
    `The earlier rules are played by ${playersBefore} and the later by ${players}, as they do not both allow that number. Some of any difference comes from that.`,
  ];
}

async function diff(name: string, options: Options): Promise<void> {
  const { base, games, players, seed, bots } = options;
  const sides = sidesOf(originOf(name, options), base);
  withWarningsShown(sides.after.game);
  const changes = changesBetween(sides.before.loaded, sides.after.loaded);
  let comparison: Comparison | undefined;
  try {
    if (games > 0) comparison = await compare(sides, { games, players, seed, bots, sameRules: changes.length === 0 });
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
  withGameOptions(program.command("diff").argument("<game>", GAME_ARGUMENT))
    .description("say what a variant or a commit changes in the rules, and what that does to the odds")
    .option("--base <git ref>", "compare with the same game and variants at this commit, not with the plain game")
    .option(
      "--games <n>",
      "how many games each side plays; with 0, only the changes are listed",
      wholeNumber(0),
      10_000,
    )
    .option(
      "--bots <names>",
      "one bot for every seat, or one for each with commas between (default: random)",
      commaList,
    )
    .addOption(new Option("--markdown", "write it for a pull request").conflicts("json"))
    .addHelpText(
      "after",
      "\nExamples:\n  houserules diff my-game --variant my-house-rule\n  houserules diff my-game --base main --markdown",
    )
    .action(diff);
}
