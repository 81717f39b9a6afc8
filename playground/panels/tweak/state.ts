import { batch, computed, signal } from "@preact/signals";
import { fileName, type RuleTexts, UsageError } from "../../../dsl/source.ts";
import {
  type CellValue,
  type GridCell,
  type GridTable,
  sameValue,
  type Tweak,
  withTweaks,
  withValues,
} from "../../../workshop/authoring.ts";
import { asyncEffect } from "../../workers/async-effect.ts";
import { snapshotOf } from "../../workers/rules-snapshot.ts";
import { WorkerClient } from "../../workers/worker-client.ts";
import { base, edited, ensureHouseRule, houseRule, lastGood, players, setText } from "../../workspace/state.ts";
import type { tasks } from "./grid.worker.ts";

/** What came of the last thing that was tried in the grid. */
export interface Report {
  heading: string;
  problems: string[];
  undo?: () => void;
}

/** After a tweak the grid shows the new value already, so reading it back can wait until the charts have had the processor. */
const READ_BACK_MILLISECONDS = 800;

const read = signal<{ rules: RuleTexts; tables: GridTable[] } | undefined>(undefined);
/** The values that tweaks have put into `rules`, for as long as they have not been read back. */
const written = signal<{ rules: RuleTexts; values: Map<string, CellValue> } | undefined>(undefined);
const reported = signal<{ rules: RuleTexts; report: Report } | undefined>(undefined);

const unread = computed<ReadonlyMap<string, CellValue>>(() =>
  written.value?.rules === edited.value && read.value?.rules !== edited.value ? written.value.values : new Map(),
);

/** There are none until the rules have been read. */
export const tables = computed(() => read.value?.tables.map((table) => withValues(table, unread.value)));
/** It lasts until the rules change again. */
export const report = computed(() => (reported.value?.rules === edited.value ? reported.value.report : undefined));

export function showReport(news: Report | undefined): void {
  reported.value = news && { rules: edited.peek(), report: news };
}

/** Writes all the tweaks into the house rule, or says why not and writes none. Gives a way to take them back. */
export function applyTweaks(tweaks: readonly Tweak[]): (() => void) | undefined {
  return batch(() => {
    const values = new Map([...unread.peek(), ...tweaks.map(({ cell, value }) => [cell.id, value] as const)]);
    const path = ensureHouseRule();
    const before = edited.peek().texts[path] ?? "";
    try {
      setText(path, withTweaks(before, tweaks));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      showReport({ heading: `Nothing was written into ${fileName(path)}.`, problems: [error.message] });
      return undefined;
    }

    written.value = { rules: edited.peek(), values };
    return () => setText(path, before);
  });
}

export function setCell(cell: GridCell, value: CellValue): void {
  if (!sameValue(value, cell.value)) applyTweaks([{ cell, value }]);
}

const reader = new WorkerClient<typeof tasks>(
  () => new Worker(new URL("./grid.worker.ts", import.meta.url), { type: "module" }),
  { graceSeconds: 5, timeoutSeconds: 60 },
);

asyncEffect(
  async (signal) => {
    const rules = lastGood.value;
    if (!rules) return void (read.value = undefined);
    const request = {
      edited: snapshotOf(rules),
      base: snapshotOf(base.value),
      houseRule: houseRule.value,
      players: players.value,
    };
    await new Promise((resolve) => setTimeout(resolve, written.peek()?.rules === rules ? READ_BACK_MILLISECONDS : 0));
    read.value = { rules, tables: await reader.call("grid", [request], { signal }) };
  },
  (error) => showReport({ heading: "The grid could not be read.", problems: [error.message] }),
);
