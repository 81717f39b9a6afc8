import { computed, signal } from "@preact/signals";
import type { Paper, Printout } from "../../../workshop/print.ts";
import { sentenceOf } from "../../ui/notices.ts";
import { asyncEffect } from "../../workers/async-effect.ts";
import { WorkerClient } from "../../workers/worker-client.ts";
import { base, gameTab, language, lastGood, players } from "../../workspace/state.ts";
import { differences } from "../../workspace/texts.ts";
import type { tasks } from "./print.worker.ts";

const worker = new WorkerClient<typeof tasks>(
  () => new Worker(new URL("./print.worker.ts", import.meta.url), { type: "module" }),
  { graceSeconds: 2, timeoutSeconds: 60 },
);

export const paper = signal<Paper>(/-(?:US|CA|MX)$/.test(navigator.language) ? "letter" : "a4");
export const isForAnyNumber = signal(true);
export const onlyChanged = signal(false);

/** The base, if the rules differ from it. Files that only one side has are not read unless something else differs. */
export const comparedWith = computed(() => {
  const [before, after] = [base.value, lastGood.value];
  if (!after) return undefined;
  const isStackedAlike = JSON.stringify([before.variants, before.set]) === JSON.stringify([after.variants, after.set]);
  const isEdited = differences(before.texts, after.texts).some((path) => Object.hasOwn(before.texts, path));
  return isStackedAlike && !isEdited ? undefined : before;
});

/** A text says why there is none. */
export const printout = signal<Printout | string>("Laying out the pages…");
export const isBusy = signal(false);

function show(result: Printout | string): void {
  printout.value = result;
  isBusy.value = false;
}

asyncEffect(
  async (signal) => {
    if (gameTab.value !== "print") return;
    const [rules, before] = [lastGood.value, comparedWith.value];
    if (!rules) return show("The pages are laid out once the rules have no errors.");
    const options = {
      language: language.value,
      paper: paper.value,
      players: isForAnyNumber.value ? undefined : players.value,
      onlyChanged: onlyChanged.value && before !== undefined,
    };
    isBusy.value = true;
    show(await worker.call("print", [rules, before, options], { signal }));
  },
  (error) => show(sentenceOf(error)),
);
