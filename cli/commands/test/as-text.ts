import { counted, inWords, printable, type RulesError } from "../../../dsl/source.ts";
import { PlayError } from "../../../interpreter/match.ts";
import type { ScenarioResult } from "../../../workshop/authoring.ts";
import { learningNotes } from "../../../workshop/simulation.ts";
import { traceLines } from "../../terminal/columns.ts";
import { replayAdvice } from "../../terminal/failures.ts";
import { diagnosticText, paint, print } from "../../terminal/output.ts";
import { type Results, type TestOptions, tallyOf, type VariantResults } from "./results.ts";

function markOf(status: ScenarioResult["status"]): string {
  return { passed: paint.green("✓"), failed: paint.red("✗"), skipped: paint.dim("-") }[status];
}

function printScenario({ id, about, status, diagnostic, trace }: ScenarioResult, traced: boolean): void {
  print(
    `${markOf(status)} ${printable(about)}${status === "passed" ? "" : paint.dim(` (${id}${status === "skipped" ? ": not for this variant" : ""})`)}`,
  );
  if (traced) for (const line of traceLines(trace)) print(`    ${line}`);
  if (diagnostic) print(`\n${diagnosticText(diagnostic)}\n`);
}

function printBalance({
  expectation,
  status,
  finding,
  diagnostic,
  forPlayers,
  learning,
}: Results["balance"][number]): void {
  const [mark, remark] = {
    passed: [paint.green("✓"), ""],
    failed: [paint.red("✗"), ""],
    unclear: [paint.yellow("?"), "; too close to call"],
    moved: [paint.yellow("!"), "; not so under this variant"],
    skipped: [
      paint.dim("-"),
      forPlayers ? `skipped: it is for ${counted(forPlayers, "player")}` : "not for this variant",
    ],
  }[status];
  const aside = `${finding ?? ""}${remark}`;
  print(`${mark} ${printable(expectation)}${aside && paint.dim(` (${aside})`)}`);
  for (const note of learningNotes(learning)) print(`  ${paint.yellow(printable(note))}`);
  if (diagnostic) print(`\n${diagnosticText(diagnostic)}\n`);
}

/** Such as ` Balance: 2 passed, 1 failed.` */
function statusSummary(title: string, results: readonly { status: string }[]): string {
  const statuses = results.map(({ status }) => status);
  const counts = [...new Set(statuses)].map(
    (status) => `${statuses.filter((each) => each === status).length} ${status}`,
  );
  return counts.length > 0 ? ` ${title}: ${counts.join(", ")}.` : "";
}

function printTrial(failure: RulesError | undefined, games: number): void {
  print(
    `${failure ? paint.red("✗") : paint.green("✓")} ${counted(games, "random game")} end, and keep the invariants.`,
  );
  for (const diagnostic of failure?.diagnostics ?? []) print(`\n${diagnosticText(diagnostic)}\n`);
  if (failure instanceof PlayError) print(replayAdvice(failure));
}

function printOtherTables(scenarios: Results["scenarios"]): void {
  const counts = scenarios.flatMap(({ forPlayers }) => forPlayers ?? []);
  if (counts.length === 0) return;
  const numbers = [...new Set(counts)].sort((a, b) => a - b).map(String);
  print(
    `${markOf("skipped")} ${counted(counts.length, "scenario")} skipped, being for ${inWords(numbers, "or")} players: leave out --players to run ${counts.length > 1 ? "them" : "it"}.`,
  );
}

function listsPasses({ verbose, trace, only }: TestOptions): boolean {
  return verbose === true || trace === true || only !== undefined;
}

/** Without what has passed and has nothing to add. */
function withoutPasses(results: Results): Results {
  return {
    ...results,
    scenarios: results.scenarios.filter(({ status, diagnostic }) => status !== "passed" || diagnostic),
    balance: results.balance.filter(({ status, learning }) => status !== "passed" || learningNotes(learning)[0]),
  };
}

export function printResults(results: Results, options: TestOptions, isVaried: boolean): void {
  const { scenarios, balance, games, failure } = listsPasses(options) ? results : withoutPasses(results);
  const { trace = false } = options;
  // Warnings and then failures come last, where the eye is when the command ends.
  const gravity = ({ status, diagnostic }: ScenarioResult): number => (status === "failed" ? 2 : diagnostic ? 1 : 0);
  const inOrder = scenarios.filter(({ forPlayers }) => !forPlayers).sort((a, b) => gravity(a) - gravity(b));
  for (const scenario of inOrder) printScenario(scenario, trace);
  const failed = scenarios.flatMap(({ id, status }) => (status === "failed" ? id : []));
  if (failed.length > 0 && isVaried)
    print(`If a variant means to change these, waive them in its rules:\n  remove scenario ${failed.join(", ")}\n`);
  printOtherTables(scenarios);
  if (games > 0) printTrial(failure, games);
  for (const result of balance) printBalance(result);
}

function summaryOf(results: Results): string {
  const { passed, failed, skipped } = tallyOf(results);
  return `${counted(passed, "scenario")} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}${results.failure ? "; random play failed" : ""}.${statusSummary("Balance", results.balance)}`;
}

/** Of a variant, only what needs a look. */
function remarkable({ scenarios, balance, games, failure }: Results): Results {
  return {
    scenarios: scenarios.filter(({ diagnostic }) => diagnostic),
    balance: balance.filter(({ status }) => status === "failed" || status === "unclear"),
    games: failure ? games : 0,
    failure,
  };
}

export function printVariant({ id, status, diagnostics, results }: VariantResults, options: TestOptions): void {
  const { scenarios = [], balance = [] } = results ? remarkable(results) : {};
  if (status === "passed" && !listsPasses(options) && [...diagnostics, ...scenarios, ...balance].length === 0) return;
  const otherwise =
    status === "failed" ? "its files have errors." : `not for ${counted(options.players ?? 0, "player")}.`;
  print(`${markOf(status)} ${printable(`With the variant ${id}`)}: ${results ? summaryOf(results) : otherwise}`);
  for (const diagnostic of diagnostics) print(`\n${diagnosticText(diagnostic)}\n`);
  if (results) printResults(options.only === undefined ? remarkable(results) : results, options, true);
}

export function printSummary(results: Results, variants: readonly VariantResults[]): void {
  print(`\n${summaryOf(results)}${statusSummary("Variants", variants)}`);
}
