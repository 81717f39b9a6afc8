import { effect } from "@preact/signals";
import type { Diagnostic } from "../../dsl/diagnostic.ts";
import type { RuleTexts } from "../../dsl/files.ts";
import { checked, edited } from "../workspace/state.ts";
import type { Summary } from "../workspace/summary.ts";

/** Keeps the diagnostics up to date. It starts with the page, and so must not import Monaco. */
export function startChecking(): void {
  const worker = new Worker(new URL("./checking.worker.ts", import.meta.url), { type: "module" });
  let sent: RuleTexts | undefined;
  const send = (rules: RuleTexts): void => {
    if (sent) return;
    sent = rules;
    worker.postMessage(rules);
  };
  worker.onmessage = ({ data }: MessageEvent<{ diagnostics: Diagnostic[]; summary?: Summary }>) => {
    const rules = sent;
    sent = undefined;
    if (rules === edited.peek()) checked(rules, data.diagnostics, data.summary);
    else send(edited.peek());
  };
  effect(() => send(edited.value));
}
