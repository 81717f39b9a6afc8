import { type Command, InvalidArgumentError } from "commander";
import { printable } from "../../dsl/diagnostic.ts";
import { counted } from "../../dsl/wording.ts";
import type { Game } from "../../interpreter/game.ts";
import { seatOfId } from "../../interpreter/naming.ts";
import { type Mean, type Share, shareOf } from "../../workshop/intervals.ts";
import { type Simulation, simulate } from "../../workshop/simulate.ts";
import {
  commaList,
  GAME_ARGUMENT,
  type GameOptions,
  originOf,
  wholeNumber,
  withGameOptions,
  withWarningsShown,
} from "../options.ts";
import { paint, print, printJson, printSections, withProgress } from "../terminal.ts";
import { MOST_WORKERS, openForWorkers, simulateOnWorkers } from "../workers.ts";

interface Options extends GameOptions {
  games: number;
  bots?: string[];
  workers: number;
}

const BAR_WIDTH = 24;
const MOST_LABEL_VALUES = 12;

function engineNamed(name: string): string {
  if (name === "reference") return name;
  throw new InvalidArgumentError("This version has only the reference engine: leave out --engine.");
}

function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

function shareRow([name, { count, share, low, high }]: [string, Share]): string[] {
  return [
    name,
    count.toLocaleString("en-US"),
    percent(share),
    `${percent(low)} to ${percent(high)}`,
    "█".repeat(Math.round(share * BAR_WIDTH)),
  ];
}

function meanRow([name, { mean, low, high }]: [string, Mean]): string[] {
  return [name, "", mean.toFixed(2), `${low.toFixed(2)} to ${high.toFixed(2)}`];
}

function labelRows(counts: Record<string, number>, games: number): string[][] {
  const values = Object.entries(counts).sort(([, a], [, b]) => b - a);
  const rest = values.splice(MOST_LABEL_VALUES);
  if (rest.length > 0) values.push([`${rest.length} others`, rest.reduce((sum, [, count]) => sum + count, 0)]);
  return values.map(([value, count]) => {
    const seat = seatOfId(value);
    return shareRow([seat === undefined ? value : `player ${seat + 1}`, shareOf(count, games)]);
  });
}

function printTable(game: Game, run: Simulation, seconds: number): void {
  const shares = (title: string): string[] => [title, "games", "share", "95% interval"];
  const means = (title: string): string[] => [title, "", "mean", "95% interval"];
  const sections = [
    [shares("Outcome"), ...Object.entries(run.outcomes).map(shareRow)],
    [shares("Wins"), ...run.seats.map((share, seat) => shareRow([`player ${seat + 1}`, share]))],
    [means("Metric"), ...Object.entries(run.metrics).map(meanRow)],
    [means("Points of a player"), ...Object.entries(run.scoring ?? {}).map(meanRow)],
    ...Object.entries(run.labels).map(([id, counts]) => [shares(id), ...labelRows(counts, run.games)]),
  ];
  const changes = [...game.origin.variants, ...game.origin.set];
  print(paint.bold(printable(`${game.name}${changes.length > 0 ? ` with ${changes.join(", ")}` : ""}`)));
  const bots = new Set(run.bots).size === 1 ? `${run.bots[0]} bots` : `bots ${run.bots.join(", ")}`;
  print(
    `${counted(run.games, "game")}, ${counted(run.players, "player")}, ${bots}, seed ${run.seed}, ${seconds.toFixed(1)} s`,
  );
  printSections(sections, "lrrrl");
}

async function run(name: string, options: Options): Promise<void> {
  const rules = openForWorkers(originOf(name, options));
  const game = withWarningsShown(rules.game);
  const { games, players, seed, bots, workers, json } = options;
  game.program(players);
  const started = performance.now();
  const simulation = await withProgress((show) => {
    const onProgress = (played: number): void =>
      show(played / games, `${played.toLocaleString("en-US")} of ${counted(games, "game")}`);
    const wanted = { games, players, seed, bots, onProgress };
    return workers > 1 ? simulateOnWorkers(rules, wanted, workers) : simulate(game, wanted);
  });
  const seconds = (performance.now() - started) / 1000;
  if (json) printJson({ ...simulation, seconds });
  else printTable(game, simulation, seconds);
}

export function addSimulate(program: Command): void {
  withGameOptions(program.command("simulate").argument("<game>", GAME_ARGUMENT))
    .description("let bots play many games, and show the odds")
    .option("--games <n>", "how many games to play", wholeNumber(1), 10_000)
    .option(
      "--bots <names>",
      "one bot for every seat, or one for each with commas between (default: random)",
      commaList,
    )
    .option("--workers <n>", "how many threads play; the figures are the same for any", wholeNumber(1, MOST_WORKERS), 1)
    .option("--engine <name>", "the engine that plays: reference is the only one", engineNamed)
    .addHelpText("after", "\nExample:\n  houserules simulate my-game --players 4 --set params.goal=50")
    .action(run);
}
