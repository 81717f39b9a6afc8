import { setImmediate as nextTurn } from "node:timers/promises";
import type { Command } from "commander";
import { group } from "d3-array";
import { counted, printable } from "../../dsl/source.ts";
import { exactAmount, percent, wholePercent } from "../../workshop/format.ts";
import {
  DEFAULT_SEED,
  DEFAULT_SITUATIONS,
  optionsTaken,
  type RunContext,
  type Situation,
  SOLVE_LIMIT,
  type Solution,
  solutionCaption,
  solvingTree,
  trainingsOfTable,
  treeToSolve,
  type Work,
} from "../../workshop/simulation.ts";
import { columns, printSections } from "../terminal/columns.ts";
import { paint, print, printJson, printStderr, printTitle, terminalWidth } from "../terminal/output.ts";
import { wrapped } from "../terminal/text-blocks.ts";
import { openLab } from "./common/lab.ts";
import { wasInterrupted, withWholeRuns } from "./common/many-games.ts";
import {
  checkLanguage,
  commaList,
  examples,
  type GameOptions,
  gameCommand,
  LANGUAGE_OPTION,
  seedOption,
  wholeNumber,
} from "./common/options.ts";

interface Options extends GameOptions {
  bots?: string[];
  iterations?: number;
  limit: number;
  situations?: number;
  lang?: string;
}

const SITUATIONS_PRINTED = 20;
const DEAF_MILLISECONDS = 50;
/** The columns that the situation leaves to the others, and the fewest that it takes. */
const WIDTH = { others: 36, least: 30 };

/** Runs work to its end, with breaks in which Ctrl-C can be heard. */
async function finishedWithBreaks<Result>(work: Work<Result>, { onProgress }: RunContext): Promise<Result> {
  let since = performance.now();
  for (let step = work.next(); ; step = work.next()) {
    if (step.done) return step.value;
    if (performance.now() - since < DEAF_MILLISECONDS) continue;
    onProgress?.(step.value.done, step.value.doing);
    await nextTurn();
    since = performance.now();
  }
}

function rowsOf(situation: Situation, width: number): string[][] {
  const { reach, knows, seen, prompt } = situation;
  const story = [knows, seen, [prompt]].flatMap((part) => (part.length > 0 ? wrapped(part.join(" "), width) : []));
  const play = optionsTaken(situation);
  return Array.from({ length: Math.max(story.length, play.length) }, (_, line) => [
    line === 0 ? wholePercent(reach) : "",
    story[line] ?? "",
    play[line] ? `${Math.round(100 * play[line].share)}%` : "",
    play[line]?.label ?? "",
  ]);
}

function printStrategy({ strategy, situations }: Solution): void {
  const width = Math.max(WIDTH.least, terminalWidth(process.stdout) - WIDTH.others);
  const bySeat = [...group(strategy, ({ seat }) => seat)].sort(([a], [b]) => a - b);
  for (const [seat, own] of bySeat) {
    const rows = own.flatMap((situation, index) => [...(index > 0 ? [[]] : []), ...rowsOf(situation, width)]);
    const [heading = "", ...body] = columns([["Games", `Player ${seat + 1}'s situation`, "", "Play"], ...rows], "rlrl");
    print(["", paint.bold(heading), ...body].join("\n"));
  }
  if (strategy.length > 0 && strategy.length < situations)
    print(
      `\nThese are the likeliest ${strategy.length.toLocaleString("en-US")} of ${counted(situations, "situation")}. For more, use --situations with a number, or all.`,
    );
}

function printSolution(solution: Solution): void {
  const { value, gain, exploitability, outcomes, notes } = solution;
  print(printable(solutionCaption(solution)));
  printSections(
    [
      [
        ["Seat", "value", "a best reply gains"],
        ...value.map((own, seat) => [`Player ${seat + 1}`, exactAmount(own), exactAmount(gain[seat] ?? 0)]),
        ["Exploitability", "", exactAmount(exploitability)],
      ],
      [["Outcome", "share"], ...Object.entries(outcomes).map(([id, share]) => [id, percent(Number(share.toFixed(4)))])],
    ],
    "lrr",
  );
  for (const note of notes) print(["", ...wrapped(printable(note), terminalWidth(process.stdout))].join("\n"));
  printStrategy(solution);
}

async function run(name: string, flags: Options): Promise<void> {
  const { game, rules } = openLab(name, flags);
  checkLanguage(game, flags.lang);
  const situations = flags.situations ?? (flags.json ? DEFAULT_SITUATIONS : SITUATIONS_PRINTED);
  const options = { ...flags, situations, language: flags.lang };
  const solution = await withWholeRuns(flags, async (context) => {
    const { seed = DEFAULT_SEED, bots = [] } = flags;
    const tree = await finishedWithBreaks(treeToSolve(game, options, context.signal), context);
    const trainings = await trainingsOfTable(context, { rules, game, players: tree.program.players, seed, bots });
    return finishedWithBreaks(solvingTree(game, tree, { ...options, trainings }, context.signal), context);
  });
  if (!solution) return;
  if (wasInterrupted())
    printStderr(solution.iterations > 0 ? `Stopped after ${counted(solution.iterations, "iteration")}.` : "Stopped.");
  if (flags.json) return printJson({ ...solution, ...(wasInterrupted() && { interrupted: true }) });
  printTitle(game);
  printSolution(solution);
}

export function addSolve(program: Command): void {
  gameCommand(program, "solve", {
    seed: seedOption("the luck of a search or learnt bot that is measured (default: 0)"),
  })
    .description("find the best play in a small game, or measure a bot exactly")
    .option("--bots <names>", "measure these: one bot for every seat, or one for each with commas between", commaList)
    .option(
      "--situations <n|all>",
      `how many of the likeliest to show (default: ${SITUATIONS_PRINTED}, or ${DEFAULT_SITUATIONS} with --json)`,
      (text) => (text === "all" ? Number.POSITIVE_INFINITY : wholeNumber(0)(text)),
    )
    .option("--iterations <n>", "the most to spend (default: up to 5,000,000, by the game's size)", wholeNumber(1))
    .option("--limit <n>", "the most positions that the game may have", wholeNumber(1), SOLVE_LIMIT)
    .option(...LANGUAGE_OPTION)
    .addHelpText(...examples("solve kuhn-poker", "solve leduc-poker --bots random --situations 0"))
    .action(run);
}
