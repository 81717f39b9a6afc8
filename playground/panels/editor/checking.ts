import { type Diagnostic, diagnostic, type RuleTexts } from "../../../dsl/source.ts";
import type { GameRecord } from "../../../interpreter/runtime.ts";
import { asyncEffect } from "../../workers/async-effect.ts";
import { WorkerClient } from "../../workers/worker-client.ts";
import { checked, edited } from "../../workspace/state.ts";
import { handleInitialErrors } from "./initial-errors.ts";
import { services } from "./services.ts";
import type { tasks } from "./trial.worker.ts";

/** Trial games wait for a pause in the typing. */
const PAUSE = 800;

const trials = new WorkerClient<typeof tasks>(
  () => new Worker(new URL("./trial.worker.ts", import.meta.url), { type: "module" }),
  { graceSeconds: 1, timeoutSeconds: 60 },
);

/** For a problem that a trial game ran into: that game. */
export const trialGames = new WeakMap<Diagnostic, { record: GameRecord; rules: RuleTexts }>();

function failed(severity: Diagnostic["severity"], rules: RuleTexts, what: string, error: unknown): Diagnostic {
  const start = { file: { path: rules.game, text: rules.texts[rules.game] ?? "" }, start: 0, end: 0 };
  const message = `${what}, because ${(error as Error).message}`;
  return diagnostic(severity, start, message, "undo the last change; if that does not help, reload the page");
}

async function tryOut(rules: RuleTexts, signal: AbortSignal): Promise<Diagnostic[]> {
  try {
    const problems = await trials.call("trial", [rules], { signal });
    for (const { diagnostic, record } of problems) if (record) trialGames.set(diagnostic, { record, rules });
    return problems.map((problem) => problem.diagnostic);
  } catch (error) {
    signal.throwIfAborted();
    return [failed("warning", rules, "no trial game was finished", error)];
  }
}

async function check(signal: AbortSignal): Promise<void> {
  const rules = edited.value;
  const { diagnostics, summary } = await services.call("check", [rules], { signal, isUrgent: true });
  checked(rules, diagnostics, summary);
  if (!summary) return;
  await new Promise((resolve) => setTimeout(resolve, PAUSE));
  const more = await tryOut(rules, signal);
  if (more.length > 0) checked(rules, [...diagnostics, ...more]);
}

/** Keeps the diagnostics up to date. It starts with the page, and so must not import Monaco. */
export function startChecking(): void {
  asyncEffect(check, (error) => {
    const rules = edited.peek();
    checked(rules, [failed("error", rules, "the rules were not checked", error)]);
  });
  handleInitialErrors();
}
