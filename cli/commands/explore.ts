import type { Command } from "commander";
import { counted, printable } from "../../dsl/source.ts";
import { type Exploration, type ExploreOptions, explore, POSITION_LIMIT } from "../../workshop/simulation.ts";
import { printSections } from "../terminal/columns.ts";
import { paint, print, printJson, titleOf, withProgress } from "../terminal/output.ts";
import {
  examples,
  type GameOptions,
  gameCommand,
  openWithWarnings,
  originOf,
  seedOption,
  wholeNumber,
} from "./common/options.ts";

const LARGEST_DENOMINATOR = 100_000;

/** The value as a small fraction, if it is one to within rounding. */
function fraction(value: number): string {
  for (let below = 1; below <= LARGEST_DENOMINATOR; below++) {
    const above = Math.round(value * below);
    if (Math.abs(above / below - value) < 1e-14 && (above !== 0 || value === 0))
      return below === 1 ? "" : `${above}/${below}`;
  }
  return "";
}

function printTable(found: Exploration): void {
  const count = (name: string, value: number): string[] => [name, value.toLocaleString("en-US")];
  const odds = ([name, value]: [string, number]): string[] => [name, `${(value * 100).toFixed(4)}%`, fraction(value)];
  const sections = [
    [
      ["The tree"],
      count("ended games", found.terminals),
      count("decisions", found.decisions),
      count("information states", found.informationStates),
    ],
    [
      ["Under random play"],
      ...Object.entries({
        ...found.outcomes,
        ...(found.unfinished > 0 && { "(not ended yet)": found.unfinished }),
      }).map(odds),
    ],
    [["Wins by side"], ...Object.entries(found.sides ?? {}).map(odds)],
    [["Expected"], ...Object.entries(found.metrics).map(([name, value]) => [name, value.toFixed(4), fraction(value)])],
    [["Histories of"], ...found.perft.map((histories, index) => count(counted(index + 1, "decision"), histories))],
  ];
  printSections(sections, "lrl");
}

async function run(name: string, options: GameOptions & ExploreOptions): Promise<void> {
  const game = openWithWarnings(originOf(name, options));
  const { depth } = options;
  const found = await withProgress((show) =>
    explore(game, { ...options, onProgress: (done) => show(done, `${Math.floor(done * 100)}% of the odds`) }),
  );
  if (options.json) return printJson(found);
  print(
    paint.bold(
      `${printable(titleOf(game))}, ${counted(found.players, "player")}, ${depth === undefined ? "the whole tree" : `${counted(depth, "decision")} deep`}`,
    ),
  );
  printTable(found);
}

export function addExplore(program: Command): void {
  gameCommand(program, "explore", { seed: seedOption().hideHelp() })
    .description("go through every way that a small game can be played, for exact counts and odds")
    .option("--depth <n>", "stop after this many decisions", wholeNumber(0))
    .option("--limit <n>", "the most positions to visit", wholeNumber(1), POSITION_LIMIT)
    .addHelpText(...examples("explore my-game --players 2 --set params.hand_size=3 --depth 2"))
    .action(run);
}
