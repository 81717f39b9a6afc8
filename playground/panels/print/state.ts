import { computed, signal } from "@preact/signals";
import type { CardSize } from "../../../dsl/model.ts";
import { UsageError } from "../../../dsl/source.ts";
import type { Texts } from "../../../workshop/authoring.ts";
import type { Paper, PrintOptions, Printout } from "../../../workshop/print.ts";
import { withPictures } from "../../../workshop/print-files.ts";
import { sentenceOf } from "../../ui/notices.ts";
import { asyncEffect } from "../../workers/async-effect.ts";
import { WorkerClient } from "../../workers/worker-client.ts";
import { base, gameTab, language, lastGood, players } from "../../workspace/state.ts";
import { differences } from "../../workspace/texts.ts";
import { previewAddresses } from "./pictures.ts";
import type { tasks } from "./print.worker.ts";

const worker = new WorkerClient<typeof tasks>(
  () => new Worker(new URL("./print.worker.ts", import.meta.url), { type: "module" }),
  { graceSeconds: 2, timeoutSeconds: 60 },
);

export const paper = signal<Paper>(/-(?:US|CA|MX)$/.test(navigator.language) ? "letter" : "a4");
export const isForAnyNumber = signal(true);
export const onlyChanged = signal(false);
export const size = signal<CardSize | undefined>(undefined);
export const bleed = signal(0);
export const frontsOnly = signal(false);

/** The base, if the rules differ from it. Files that only one side has are not read unless something else differs. */
export const comparedWith = computed(() => {
  const [before, after] = [base.value, lastGood.value];
  if (!after) return undefined;
  const isStackedAlike = JSON.stringify([before.variants, before.set]) === JSON.stringify([after.variants, after.set]);
  const isEdited = differences(before.texts, after.texts).some((path) => Object.hasOwn(before.texts, path));
  return isStackedAlike && !isEdited ? undefined : before;
});

/** With its pictures in place for the preview. A text says why there is none. */
export const printout = signal<Printout | string>("Laying out the pages…");
export const isBusy = signal(false);

function show(result: Printout | string): void {
  printout.value = result;
  isBusy.value = false;
}

const NO_RULES = "The pages are laid out once the rules have no errors.";

function options(): Omit<PrintOptions, "base"> {
  return {
    language: language.value,
    paper: paper.value,
    players: isForAnyNumber.value ? undefined : players.value,
    onlyChanged: onlyChanged.value && comparedWith.value !== undefined,
    size: size.value,
    bleed: bleed.value,
    frontsOnly: frontsOnly.value,
  };
}

/** All that can be downloaded, and the texts that hold its pictures' pointers. */
export async function wholePrintout(): Promise<{ printout: Printout; texts: Texts }> {
  const rules = lastGood.value;
  if (!rules) throw new UsageError(NO_RULES);
  return {
    printout: await worker.call("print", [rules, comparedWith.value, { ...options(), images: true }]),
    texts: rules.texts,
  };
}

asyncEffect(
  async (signal) => {
    if (gameTab.value !== "print") return;
    const rules = lastGood.value;
    if (!rules) return show(NO_RULES);
    isBusy.value = true;
    const result = await worker.call("print", [rules, comparedWith.value, options()], { signal });
    const addresses = await previewAddresses(result.pictures, rules.texts);
    const documents = result.documents.map((page) => ({ ...page, html: withPictures(page, addresses) }));
    if (!signal.aborted) show({ ...result, documents });
  },
  (error) => show(sentenceOf(error)),
);
