import { computed, effect, signal } from "@preact/signals";
import type { RuleTexts } from "../../../dsl/source.ts";
import { type CellValue, cellsOf, type GridTable, type Revised, withValues } from "../../../workshop/authoring.ts";
import { asyncEffect } from "../../workers/async-effect.ts";
import { snapshotOf } from "../../workers/rules-snapshot.ts";
import { WorkerClient } from "../../workers/worker-client.ts";
import {
  base,
  edited,
  firstError,
  houseRule,
  language,
  lastGood,
  openCount,
  players,
  reveal,
  rulesTab,
} from "../../workspace/state.ts";
import { isInGame } from "./destination.ts";
import type { tasks } from "./grid.worker.ts";

/** What came of the last thing that was tried in the grid. */
export interface Report {
  heading: string;
  problems?: Revised["problems"];
  /** It changed the rules, and so can be undone. */
  isDone?: boolean;
}

/** After a tweak the grid shows the new value already, so reading it back can wait until the charts have had the processor. */
const READ_BACK_MILLISECONDS = 800;

const read = signal<{ opening: number; rules: RuleTexts; tables: GridTable[] } | undefined>(undefined);
/** The values that tweaks have put into `rules`, for as long as they have not been read back. */
const written = signal<{ rules: RuleTexts; values: Map<string, CellValue>; isAll: boolean } | undefined>(undefined);
const reported = signal<{ rules: RuleTexts; report: Report } | undefined>(undefined);

export const unread = computed<ReadonlyMap<string, CellValue>>(() =>
  written.value?.rules === edited.value && read.value?.rules !== edited.value ? written.value.values : new Map(),
);

/** There are none until the rules have been read. */
export const tables = computed(() =>
  read.value?.opening === openCount.value
    ? read.value.tables.map((table) => withValues(table, unread.value))
    : undefined,
);
/** The first cell that an error points at. */
export const faultyCell = computed(() =>
  tables.value?.flatMap(({ rows }) => rows.flatMap(cellsOf)).find(({ error }) => error !== undefined),
);
/** It lasts until the rules change again. */
export const report = computed(() => (reported.value?.rules === edited.value ? reported.value.report : undefined));

export function showReport(news: Report | undefined): void {
  reported.value = news && { rules: edited.peek(), report: news };
}

/** Makes a change to the rules, and shows `values` in their cells until it has been read back. Without any, that is at once. */
export function changeRules(change: () => void, values: ReadonlyMap<string, CellValue>): void {
  const earlier = unread.peek();
  const isAll = values.size > 0 && (written.peek()?.isAll !== false || read.peek()?.rules === edited.peek());
  change();
  written.value = { rules: edited.peek(), values: new Map([...earlier, ...values]), isAll };
}

export const gridWorker = new WorkerClient<typeof tasks>(
  () => new Worker(new URL("./grid.worker.ts", import.meta.url), { type: "module" }),
  { graceSeconds: 5, timeoutSeconds: 60 },
);

/** Out of sight, the grid skips the half-typed rules between one sound version and the next. */
const shownRules = computed(() => (rulesTab.value === "tweak" ? edited.value : lastGood.value));

asyncEffect(
  async (signal) => {
    const [rules, opening] = [shownRules.value, openCount.value];
    if (!rules) return;
    const request = {
      edited: snapshotOf(rules),
      base: snapshotOf(base.value),
      houseRule: houseRule.value,
      isInGame: isInGame.value,
      players: players.value,
      language: language.value,
    };
    const isShown = written.peek()?.rules === rules && written.peek()?.isAll && read.peek()?.rules !== rules;
    await new Promise((resolve) => setTimeout(resolve, isShown ? READ_BACK_MILLISECONDS : 0));
    read.value = { opening, rules, tables: await gridWorker.call("grid", [request], { signal }) };
  },
  (error) => showReport({ heading: "The grid could not be read.", problems: [error.message] }),
);

// Work that is opened with an error opens in the editor, unless the grid can take the error back.
let shownFor = -1;
effect(() => {
  const error = firstError.value;
  if (!error || lastGood.value || !tables.value || shownFor === openCount.value) return;
  shownFor = openCount.value;
  if (!faultyCell.peek() && rulesTab.peek() === "tweak") reveal(error);
});
