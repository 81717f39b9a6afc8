import { computed, effect, signal } from "@preact/signals";
import type { Paper } from "../../../workshop/print/pages/paper.ts";
import type { Printout } from "../../../workshop/print/printout.ts";
import { WorkerClient } from "../../workers/worker-client.ts";
import { sentenceOf } from "../../workspace/notices.ts";
import { differences } from "../../workspace/shelf.ts";
import { base, gameTab, language, lastGood, players } from "../../workspace/state.ts";
import type { PrintTasks } from "./print.worker.ts";

const errands = new WorkerClient<PrintTasks>(
  () => new Worker(new URL("./print.worker.ts", import.meta.url), { type: "module" }),
  { outdated: 2_000, utmost: 60_000 },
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

let latest = 0;

effect(() => {
  if (gameTab.value !== "print") return;
  const [rules, before] = [lastGood.value, comparedWith.value];
  const request = ++latest;
  const settle = (result: Printout | string | undefined): void => {
    if (result === undefined || request !== latest) return;
    printout.value = result;
    isBusy.value = false;
  };
  if (!rules) return settle("The pages are laid out once the rules have no errors.");
  const options = {
    language: language.value,
    paper: paper.value,
    players: isForAnyNumber.value ? undefined : players.value,
    onlyChanged: onlyChanged.value && before !== undefined,
  };
  isBusy.value = true;
  errands.ask("print", [rules, before, options]).then(settle, (error: unknown) => settle(sentenceOf(error)));
});
