import { effect } from "@preact/signals";
import { type Diagnostic, diagnostic } from "../../../dsl/source/diagnostic.ts";
import type { RuleTexts } from "../../../dsl/source/files.ts";
import type { GameRecord } from "../../../interpreter/runtime/record.ts";
import { WorkerClient } from "../../workers/worker-client.ts";
import { checked, edited } from "../../workspace/state.ts";
import { helpWithBrokenOpenings } from "./broken-openings.ts";
import { services } from "./services.ts";
import type { Trials } from "./trial.worker.ts";

/** Trial games wait for a pause in the typing. */
const PAUSE = 800;

const trials = new WorkerClient<Trials>(
  () => new Worker(new URL("./trial.worker.ts", import.meta.url), { type: "module" }),
  {
    outdated: 1_000,
    utmost: 60_000,
  },
);

/** For a problem that a trial game ran into: that game. */
export const trialGames = new WeakMap<Diagnostic, { record: GameRecord; rules: RuleTexts }>();

function failed(severity: Diagnostic["severity"], rules: RuleTexts, what: string, error: unknown): Diagnostic {
  const start = { file: { path: rules.game, text: rules.texts[rules.game] ?? "" }, start: 0, end: 0 };
  const message = `${what}, because ${(error as Error).message}`;
  return diagnostic(severity, start, message, "undo the last change; if that does not help, reload the page");
}

async function tryOut(rules: RuleTexts): Promise<Diagnostic[]> {
  try {
    const problems = (await trials.ask("trial", [rules])) ?? [];
    for (const { diagnostic, record } of problems) if (record) trialGames.set(diagnostic, { record, rules });
    return problems.map((problem) => problem.diagnostic);
  } catch (error) {
    return [failed("warning", rules, "no trial game was finished", error)];
  }
}

async function check(rules: RuleTexts): Promise<void> {
  const found = await services.ask("check", [rules]).catch((error) => ({
    diagnostics: [failed("error", rules, "the rules were not checked", error)],
    summary: undefined,
  }));
  if (!found) return;
  checked(rules, found.diagnostics, found.summary);
  if (!found.summary) return;
  await new Promise((resolve) => setTimeout(resolve, PAUSE));
  const more = rules === edited.peek() ? await tryOut(rules) : [];
  if (more.length > 0) checked(rules, [...found.diagnostics, ...more]);
}

/** Keeps the diagnostics up to date. It starts with the page, and so must not import Monaco. */
export function startChecking(): void {
  effect(() => void check(edited.value));
  helpWithBrokenOpenings();
}
