import { type Command, InvalidArgumentError, Option } from "commander";
import { inWords } from "../../dsl/source.ts";
import { PlayError } from "../../interpreter/match.ts";
import { byImportance, type Change } from "../../workshop/authoring.ts";
import { defaultGames, PANEL } from "../../workshop/simulation.ts";
import { EXIT, replayAdvice } from "../terminal/failures.ts";
import { print, printJson, printStderr, supportsAnsi } from "../terminal/output.ts";
import { gamesOption, wasInterrupted, withManyGamesOptions } from "./common/many-games.ts";
import { BASE_FLAG, examples, gameCommand, originOf, withWarningsShown } from "./common/options.ts";
import { NO_VARIANTS_OPTION, type VariantsOption } from "./common/variants.ts";
import { diffAsJson } from "./diff/as-json.ts";
import { markdownOf } from "./diff/as-markdown.ts";
import { printPanel, printReport } from "./diff/as-text.ts";
import { type DiffOptions, isFaultOf, oddsOf } from "./diff/odds.ts";
import { needsPanel, type PanelOrder, panelOddsOf, panelOrderOf } from "./diff/panel.ts";
import { failuresIn } from "./diff/panel-report.ts";
import type { DiffReport, Odds } from "./diff/report.ts";
import { changesOf, type DiffSides, diffSidesOf, errorAt } from "./diff/sides.ts";
import { type VariantReport, variantReports } from "./diff/variants.ts";

interface Options extends DiffOptions, VariantsOption {
  base?: string;
  markdown?: boolean;
}

async function oddsOfGame(sides: DiffSides, changes: Change[], options: Options): Promise<Odds | undefined> {
  try {
    return await oddsOf({ ...sides, changes }, options);
  } catch (error) {
    // A record of the old rules could not be replayed from the work tree.
    throw sides.history && isFaultOf(sides.before.game, error) ? errorAt(sides.history.ref, error) : error;
  }
}

function printReports(game: DiffReport, variants: readonly VariantReport[]): void {
  printReport(game);
  for (const section of variants) {
    print();
    printReport(section);
    if (section.failure instanceof PlayError) print(`\n${replayAdvice(section.failure)}`);
  }
}

/** Plays the panel for each report that has odds. As text, each is printed as soon as it is known. */
async function addPanels(
  reports: DiffReport[],
  options: DiffOptions,
  order: PanelOrder,
  isText: boolean,
): Promise<void> {
  const due = reports.flatMap(({ title, odds }) => (odds && needsPanel(odds, order) ? { title, odds } : []));
  if (due.length > 0 && isText && !wasInterrupted() && supportsAnsi(process.stderr))
    printStderr("\nOther kinds of player follow. Ctrl-C keeps what is known, and --bots random leaves them out.");
  for (const { title, odds } of due) {
    odds.panel = await panelOddsOf(odds, options, order);
    if (failuresIn(odds.panel).length > 0) process.exitCode ||= EXIT.failed;
    if (isText) printPanel(odds.panel, reports.length > 1 ? title : undefined);
  }
}

async function diff(name: string, given: Omit<Options, "games"> & { games?: number }): Promise<void> {
  const origin = originOf(name, given);
  const sides = diffSidesOf(origin, given.base);
  const order = panelOrderOf(sides.after, given);
  const options = {
    ...given,
    games: given.games ?? defaultGames("run", given.bots),
    ...(order && { bots: undefined }),
  };
  withWarningsShown(sides.after.game);
  const changes = changesOf(sides);
  const odds = options.games > 0 ? await oddsOfGame(sides, changes, options) : undefined;
  const { ids, reports } = await variantReports({ origin, sides, changes }, options);
  const ofVariants = reports.flatMap(({ summary }) => summary ?? []);
  const offer =
    ids.length > 0 && !sides.history ? [`For what a variant does, add --variant ${inWords(ids, "or")}.`] : [];
  const report = {
    title: sides.title,
    notes: [...sides.notes, ...offer, ...(odds?.notes ?? [])],
    changes: byImportance([...changes, ...ofVariants]),
    odds,
  };
  if (reports.some(({ status }) => status === "broken")) process.exitCode ||= EXIT.failed;
  const sections = reports.filter(({ status }) => status !== "removed");
  // Tables in which nothing can have moved would stand between the reader and the variants.
  const shown = changes.length === 0 && reports.length > 0 ? { ...report, odds: undefined } : report;
  const isText = !options.json && !options.markdown;
  if (isText) printReports(shown, sections);
  if (order) await addPanels([shown, ...sections], options, order, isText);
  if (options.json) printJson(diffAsJson(report, reports, sides.history?.then.commit));
  if (options.markdown) print(markdownOf({ ...shown, diagnostics: [...sides.after.game.warnings] }, sections));
}

function playersOrAll(text: string): number | "all" {
  if (text !== "all" && !/^[1-9]\d*$/.test(text))
    throw new InvalidArgumentError("Give a whole number from 1, or `all`.");
  return text === "all" ? text : Number(text);
}

export function addDiff(program: Command): void {
  const players = new Option(
    "--players <n|all>",
    "the number of players (default: the usual number, and all where that can matter)",
  ).argParser(playersOrAll);
  withManyGamesOptions(gameCommand(program, "diff", { players }), `${PANEL}, or random with --json`)
    .description("say what a variant or a commit changes in the rules, and what that does to the odds")
    .option(BASE_FLAG, "compare with the same game and variants at this commit, not with the plain game")
    .addOption(gamesOption("how many games each side plays; with 0, only the changes are listed", "run", 0))
    .option(...NO_VARIANTS_OPTION)
    .addOption(new Option("--markdown", "write it for a pull request").conflicts("json"))
    .addHelpText(
      ...examples(
        "diff my-game --variant my-house-rule",
        "diff my-game --set params.rounds=2 --bots random",
        "diff my-game --base main --markdown",
      ),
    )
    .action(diff);
}
