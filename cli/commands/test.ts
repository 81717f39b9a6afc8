import type { Command } from "commander";
import { printable, type RulesError, UsageError } from "../../dsl/diagnostic.ts";
import { counted, suggestion } from "../../dsl/wording.ts";
import { PlayError } from "../../interpreter/match.ts";
import { USUAL_GAMES } from "../../workshop/run-sizes.ts";
import { Run } from "../../workshop/simulate.ts";
import { type BalanceResult, checkBalanceOf } from "../../workshop/testing/balance-checks.ts";
import { runScenarios, type ScenarioResult } from "../../workshop/testing/scenarios.ts";
import { trial } from "../../workshop/testing/trial.ts";
import { EXIT, replayAdvice } from "../failures.ts";
import { openKeepingTexts } from "../locate.ts";
import { WORKERS_OPTION, withWholeRuns } from "../many-games.ts";
import { examples, type GameOptions, gameCommand, originOf, playersOption, wholeNumber } from "../options.ts";
import { framed, paint, print, printJson, printWarnings, traceLines } from "../terminal.ts";

interface Options extends GameOptions {
  games: number;
  only?: string;
  trace?: boolean;
  workers?: number;
}

function printScenario({ id, about, status, diagnostic, trace }: ScenarioResult, traced: boolean): void {
  const mark = { passed: paint.green("✓"), failed: paint.red("✗"), skipped: paint.dim("-") }[status];
  print(
    `${mark} ${printable(about)}${status === "passed" ? "" : paint.dim(` (${id}${status === "skipped" ? ": not for this variant" : ""})`)}`,
  );
  if (traced) for (const line of traceLines(trace)) print(`    ${line}`);
  if (diagnostic) print(`\n${framed(diagnostic)}\n`);
}

function printBalance({ expectation, status, finding, diagnostic }: BalanceResult): void {
  const [mark, remark] = {
    passed: [paint.green("✓"), ""],
    failed: [paint.red("✗"), ""],
    unclear: [paint.yellow("?"), "; too close to call"],
    moved: [paint.yellow("!"), "; not so under this variant"],
    skipped: [paint.dim("-"), "not for this variant"],
  }[status];
  const aside = `${finding ?? ""}${remark}`;
  print(`${mark} ${printable(expectation)}${aside && paint.dim(` (${aside})`)}`);
  if (diagnostic) print(`\n${framed(diagnostic)}\n`);
}

function balanceSummary(balance: BalanceResult[]): string {
  const statuses = balance.map(({ status }) => status);
  const counts = [...new Set(statuses)].map(
    (status) => `${statuses.filter((each) => each === status).length} ${status}`,
  );
  return counts.length > 0 ? ` Balance: ${counts.join(", ")}.` : "";
}

function printTrial(failure: RulesError | undefined, games: number): void {
  print(
    `${failure ? paint.red("✗") : paint.green("✓")} ${counted(games, "random game")} end, and keep the invariants.`,
  );
  for (const diagnostic of failure?.diagnostics ?? []) print(`\n${framed(diagnostic)}\n`);
  if (failure instanceof PlayError) print(replayAdvice(failure));
}

async function test(name: string, options: Options): Promise<void> {
  const { game, rules } = openKeepingTexts(originOf(name, options));
  printWarnings(game.warnings);
  const { players, seed, only } = options;
  const playerCounts = players === undefined ? game.playerCounts : [game.program(players).players];
  const scenarios = runScenarios(game, {
    rules,
    seed,
    only: ({ id, seats }) => id.includes(only ?? "") && (players === undefined || seats.length === players),
  });
  const balance = await withWholeRuns(options, (play) =>
    checkBalanceOf(game, {
      seed,
      only: (each) => each.id.includes(only ?? "") && (players ?? each.players) === each.players,
      play: async (wanted) => {
        const run = new Run(game, wanted);
        await play(run, { is: "simulate", rules, options: wanted }, wanted.games, "checking the balance");
        return run.figures();
      },
    }),
  );
  if (!balance) return;
  if (only !== undefined && scenarios.length + balance.length === 0) {
    throw new UsageError(
      `no scenario has \`${only}\` in its name: ${suggestion(
        only,
        [...game.rules.scenarios, ...game.rules.balance].map(({ id }) => id),
        "leave out --only to run them all",
      )}`,
    );
  }
  const games = only === undefined ? options.games : 0;
  const failure = trial(game, { games, playerCounts, seed });
  const [passed = 0, failed = 0, skipped = 0] = ["passed", "failed", "skipped"].map(
    (status) => scenarios.filter((each) => each.status === status).length,
  );
  const isUnbalanced = balance.some(({ status }) => status === "failed");
  process.exitCode = failed > 0 || failure || isUnbalanced ? EXIT.failed : EXIT.fine;
  if (options.json) {
    const play = {
      games: games * playerCounts.length,
      diagnostics: failure?.diagnostics ?? [],
      ...(failure instanceof PlayError && { record: failure.record }),
    };
    return printJson({
      passed,
      failed,
      skipped,
      scenarios: scenarios.map((each) => (options.trace ? each : { ...each, trace: undefined })),
      play,
      balance,
    });
  }
  // Warnings and then failures come last, where the eye is when the command ends.
  const gravity = ({ status, diagnostic }: ScenarioResult): number => (status === "failed" ? 2 : diagnostic ? 1 : 0);
  const inOrder = scenarios.toSorted((a, b) => gravity(a) - gravity(b));
  for (const scenario of inOrder) printScenario(scenario, options.trace ?? false);
  if (failed > 0 && rules.variants.length > 0) {
    const ids = scenarios.flatMap(({ id, status }) => (status === "failed" ? id : []));
    print(`If a variant means to change these, waive them in its rules:\n  remove scenario ${ids.join(", ")}\n`);
  }
  if (games > 0) printTrial(failure, games * playerCounts.length);
  for (const result of balance) printBalance(result);
  print(
    `\n${counted(passed, "scenario")} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}${failure ? "; random play failed" : ""}.${balanceSummary(balance)}`,
  );
}

export function addTest(program: Command): void {
  gameCommand(program, "test", { players: playersOption("try only this number of players (default: every number)") })
    .description("run the game's scenarios, test its invariants in random games, and check its balance")
    .option("--only <text>", "run only the scenarios and balance expectations with this in their name")
    .option("--trace", "show which rule did what in each scenario")
    .option("--games <n>", "random games at each number of players", wholeNumber(0), USUAL_GAMES.trial)
    .option(...WORKERS_OPTION)
    .addHelpText(...examples("test my-game", "test my-game --only cancel_out --trace"))
    .action(test);
}
