import type { Command } from "commander";
import { capitalised, counted } from "../../dsl/source.ts";
import type { Game } from "../../interpreter/game.ts";
import { describeSearches } from "../../workshop/bots.ts";
import { AMOUNT, amount, PERCENT, percent } from "../../workshop/format.ts";
import {
  type BreakdownOptions,
  botsInWords,
  canTell,
  defaultGames,
  intervalInWords,
  labelShare,
  type Mean,
  NO_INTERVAL,
  panelStrength,
  type Share,
  type Simulation,
  sideInWords,
  simulationOf,
  valueInWords,
  whyNoInterval,
} from "../../workshop/simulation.ts";
import { openKeepingTexts } from "../files/locate.ts";
import { printSections } from "../terminal/columns.ts";
import { print, printJson, printTitle } from "../terminal/output.ts";
import { gamesOption, type ManyGamesOptions, playShowingProgress, withManyGamesOptions } from "./common/many-games.ts";
import { examples, gameCommand, originOf, withWarningsShown } from "./common/options.ts";
import { printBreakdown } from "./simulate/breakdown.ts";
import { panelAsJson, playPanel, printPanel } from "./simulate/panel.ts";
import { printTrainings } from "./simulate/trainings.ts";

const BAR_WIDTH = 24;
const MOST_LABEL_VALUES = 12;

type SimulateFlags = Omit<ManyGamesOptions, "games"> & BreakdownOptions & { games?: number };

function shareRow([name, figure]: [string, Share]): string[] {
  const { count, share } = figure;
  return [
    name,
    count.toLocaleString("en-US"),
    percent(share),
    intervalInWords(figure, PERCENT),
    "█".repeat(Math.round(share * BAR_WIDTH)),
  ];
}

function meanRow([name, figure]: [string, Mean]): string[] {
  return [name, "", amount(figure.mean), intervalInWords(figure, AMOUNT)];
}

function labelRows(run: Simulation, id: string): string[][] {
  const values = Object.entries(run.labels[id] ?? {})
    .sort(([, a], [, b]) => b - a)
    .map(([value]) => value);
  const rest = values.splice(MOST_LABEL_VALUES);
  const row = (name: string, own: string[]): string[] => shareRow([name, labelShare(run, id, own)]);
  return [
    ...values.map((value) => row(valueInWords(value), [value])),
    ...(rest.length > 0 ? [row(`${rest.length} others`, rest)] : []),
  ];
}

function printTable(game: Game, run: Simulation, seconds: number): void {
  const shares = (title: string): string[] => [title, "games", "share", "95% interval"];
  const means = (title: string): string[] => [title, "", "mean", "95% interval"];
  const sides = Object.entries(run.sides ?? {});
  const sections = [
    [shares("Wins by side"), ...sides.map(([id, side]) => shareRow([sideInWords(id, side.outcomes), side]))],
    [shares("Outcome"), ...Object.entries(run.outcomes).map(shareRow)],
    [shares("Wins"), ...run.seats.map((share, seat) => shareRow([`player ${seat + 1}`, share]))],
    [means("Aim"), ...(run.aims ?? []).map((aim, seat) => meanRow([`player ${seat + 1}`, aim]))],
    [means("Metric"), ...Object.entries(run.metrics).map(meanRow)],
    [means("Points of a player"), ...Object.entries(run.scoring ?? {}).map(meanRow)],
    ...Object.keys(run.labels).map((id) => [shares(id), ...labelRows(run, id)]),
  ];
  printTitle(game);
  print(
    `${counted(run.games, "game")}, ${counted(run.players, "player")}, ${botsInWords(run.bots)}, seed ${run.seed}, ${seconds.toFixed(1)} s`,
  );
  printSections(sections, "lrrrl");
  if (![run.metrics, run.scoring ?? {}, run.aims ?? []].every((figures) => Object.values(figures).every(canTell)))
    print(`\n${capitalised(NO_INTERVAL)}: ${whyNoInterval(run.games)}.`);
  printBreakdown(run);
  printTrainings(run, game.rules.aim !== undefined);
  if (run.searches) print(`\n${describeSearches(run.searches)}`);
}

async function simulate(name: string, given: SimulateFlags): Promise<void> {
  const options = { ...given, games: given.games ?? defaultGames("run", given.bots) };
  const { game, rules } = openKeepingTexts(originOf(name, options));
  const strength = panelStrength(game, options.bots);
  const estimator = simulationOf(withWarningsShown(game), strength ? { ...options, bots: undefined } : options);
  const { figures, plan: _plan, ...ending } = await playShowingProgress(estimator, { rules }, options);
  if (!options.json && figures.games > 0) printTable(game, figures, ending.seconds);
  const panel =
    strength && figures.games > 0 ? await playPanel({ game, rules }, strength, figures, options) : undefined;
  if (options.json)
    printJson({ ...(figures.games > 0 ? figures : { games: 0 }), ...ending, ...(panel && panelAsJson(panel)) });
  else if (panel) printPanel(panel);
}

export function addSimulate(program: Command): void {
  withManyGamesOptions(gameCommand(program, "simulate"))
    .description("let bots play many games, and show the odds")
    .addOption(gamesOption("how many games to play", "run"))
    .option("--by <label>", "split the results by one of the game's labels")
    .option("--cards", "show how often players win, by the cards that they were dealt and played")
    .option("--halfway [variable]", "show how often the halfway leader wins, by the score sheet or by a variable")
    .addHelpText(
      ...examples(
        "simulate my-game",
        "simulate my-game --bots learned",
        "simulate my-game --players 4 --set params.rounds=2",
      ),
    )
    .action(simulate);
}
