import type { Command } from "commander";
import type { Declared } from "../../dsl/model.ts";
import { type Diagnostic, ParseCache, RulesError, type RuleTexts, suggestion, UsageError } from "../../dsl/source.ts";
import { DEFAULT_GAMES } from "../../workshop/simulation.ts";
import { EXIT } from "../terminal/failures.ts";
import { printJson, printWarnings } from "../terminal/output.ts";
import { WORKERS_OPTION } from "./common/many-games.ts";
import { examples, gameCommand, originOf, playersOption, wholeNumber } from "./common/options.ts";
import {
  type CheckedRules,
  checkRules,
  foundUnder,
  NO_VARIANTS_OPTION,
  recordOf,
  trialShare,
  type VariantsOption,
  variantsToCover,
  withoutRepeats,
  withVariant,
} from "./common/variants.ts";
import { printResults, printSummary, printVariant } from "./test/as-text.ts";
import { hasFailed, type Results, type TestOptions, tallyOf, testRules, type VariantResults } from "./test/results.ts";

/**
 * The game's scenarios hold under a variant too. Its balance expectations could not fail there, so they are not played again;
 * nor, with `--only`, are its scenarios. Gives nothing if Ctrl-C stops it.
 */
async function testVariant(
  { game, rules }: CheckedRules,
  plain: RuleTexts,
  options: TestOptions,
): Promise<Pick<VariantResults, "status" | "results"> | undefined> {
  if (!game) return { status: "failed" };
  if (options.players !== undefined && !game.playerCounts.includes(options.players)) return { status: "skipped" };
  const results = await testRules(game, rules, options, {
    scenario: ({ span }) => options.only === undefined || !(span.file.path in plain.texts),
    expectation: ({ isInherited }) => !isInherited,
  });
  return results && { status: hasFailed(results) ? "failed" : "passed", results };
}

function isEmpty({ scenarios, balance }: Results): boolean {
  return scenarios.length + balance.length === 0;
}

function nothingNamed(only: string, tests: Declared[]): UsageError {
  const ids = tests.map(({ id }) => id);
  return new UsageError(
    `no scenario has \`${only}\` in its name: ${suggestion(only, ids, "leave out --only to run them all")}`,
  );
}

function resultsAsJson(results: Results, { trace }: TestOptions): object {
  const { scenarios, balance, games, failure } = results;
  return {
    ...tallyOf(results),
    scenarios: scenarios.map((each) => (trace ? each : { ...each, trace: undefined })),
    play: { games, diagnostics: failure?.diagnostics ?? [], ...recordOf(failure) },
    balance,
  };
}

function variantsAsJson(variants: VariantResults[], options: TestOptions): object {
  return {
    diagnostics: variants.flatMap(foundUnder),
    variants: variants.map(({ id, file, status, results }) => ({
      id,
      file,
      status,
      ...(results && resultsAsJson(results, options)),
    })),
  };
}

function warningsIn({ scenarios }: Results): Diagnostic[] {
  return scenarios.flatMap(({ status, diagnostic }) => (status === "passed" ? (diagnostic ?? []) : []));
}

async function test(name: string, options: TestOptions & VariantsOption): Promise<void> {
  const [origin, memory] = [originOf(name, options), new ParseCache()];
  const { game, rules, diagnostics } = checkRules(origin, { games: 0, memory });
  if (!game) throw new RulesError(diagnostics);
  printWarnings(diagnostics);
  const { players, only, json } = options;
  if (players !== undefined) game.program(players);
  const own = await testRules(game, rules, options);
  if (!own) return;
  if (!json) printResults(own, options, rules.variants.length > 0);
  const files = variantsToCover(origin, options, memory);
  const fresh = withoutRepeats([...diagnostics, ...warningsIn(own)]);
  const variants: VariantResults[] = [];
  for (const file of files) {
    // Each would only repeat a failure of the game's.
    if (hasFailed(own)) {
      variants.push({ ...file, status: "skipped", diagnostics: [] });
      continue;
    }
    const checked = checkRules(withVariant(origin, file), { games: 0, memory });
    const tested = await testVariant(checked, rules, { ...options, games: trialShare(options.games, files.length) });
    if (!tested) return;
    if (only !== undefined && tested.results && isEmpty(tested.results)) continue;
    for (const scenario of tested.results?.scenarios ?? [])
      if (scenario.status === "passed" && scenario.diagnostic) [scenario.diagnostic] = fresh([scenario.diagnostic]);
    const variant = { ...file, ...tested, diagnostics: fresh(checked.diagnostics) };
    variants.push(variant);
    if (!json) printVariant(variant, options);
  }
  if (only !== undefined && isEmpty(own) && variants.every(({ status }) => status === "skipped"))
    throw nothingNamed(only, [...game.rules.scenarios, ...game.rules.balance]);
  process.exitCode = hasFailed(own) || variants.some(({ status }) => status === "failed") ? EXIT.failed : EXIT.fine;
  if (json)
    printJson({ ...resultsAsJson(own, options), ...(variants.length > 0 && variantsAsJson(variants, options)) });
  else printSummary(own, variants);
}

export function addTest(program: Command): void {
  gameCommand(program, "test", { players: playersOption("try only this number of players (default: every number)") })
    .description(
      "run the game's scenarios, test its invariants in random games, and check its balance; then its variants'",
    )
    .option("--only <text>", "run only the scenarios and balance expectations with this in their name")
    .option("--verbose", "list what passes too")
    .option("--trace", "show which rule did what in each scenario")
    .option("--games <n>", "random games at each number of players", wholeNumber(0), DEFAULT_GAMES.trial)
    .option(...NO_VARIANTS_OPTION)
    .option(...WORKERS_OPTION)
    .addHelpText(...examples("test my-game", "test my-game --only cancel_out --trace"))
    .action(test);
}
