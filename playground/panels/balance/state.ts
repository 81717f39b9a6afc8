import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { GameRecord } from "../../../interpreter/runtime.ts";
import { type Run, type Sample, Scheduler, type Shifts, shiftsBetween } from "../../../workshop/simulation.ts";
import { GameThread } from "../../workers/game-thread.ts";
import { snapshotOf } from "../../workers/rules-snapshot.ts";
import { isTrainingHeld, keepTraining } from "../../workers/trainer.ts";
import { edited, gameTab, isStale, lastGood } from "../../workspace/state.ts";
import { type MemberRuns, panelRuns, panelSeats } from "./panel-runs.ts";
import { hasHeadStart, nextRun } from "./schedule.ts";
import { type BalanceRun, DEFAULT_BOT, tableOnShow, tables, type WantedRuns, wanted, writtenBots } from "./wanted.ts";

const REDRAW_MILLISECONDS = 120;
/** Older figures stay on show until the new ones have this many games, or this much playing time, behind them. */
const ENOUGH = { games: 1000, milliseconds: 150 };
/** Learnt bots are slow over their first games, until their code has warmed up. */
const ENOUGH_IF_LEARNT = { games: 400, milliseconds: 1500 };

/** The bots that the game has, as last heard. */
export const knownBots = signal<readonly string[]>([DEFAULT_BOT]);

/** The runs as they stood at one moment. */
export interface BalanceResults extends WantedRuns {
  samples: (Sample | undefined)[];
  shifts?: Shifts;
  /** The panel's members besides the random bots of `now`. */
  panel: MemberRuns[];
}

export const isBalanceOpen = computed(() => gameTab.value === "balance");
export const results = signal<BalanceResults | undefined>(undefined);
/** The figures on show are of other rules or bots than the newest, which are on their way. */
export const isBehind = computed(
  () => results.value?.now !== wanted.value?.now || (edited.value !== lastGood.value && !isStale.value),
);

function isWorthShowing(run: BalanceRun): boolean {
  const { games, milliseconds } = run.job.trainings ? ENOUGH_IF_LEARNT : ENOUGH;
  return run.isOver || run.played >= games || run.spent >= milliseconds;
}

function noteWrittenBots(runs: readonly BalanceRun[]): void {
  const known = runs.flatMap(({ job, collected }) =>
    collected ? [[snapshotOf(job.rules).number, collected.legend.written] as const] : [],
  );
  if (known.some(([number]) => !writtenBots.peek().has(number))) writtenBots.value = new Map(known);
}

let redrawing: ReturnType<typeof setTimeout> | undefined;

function publish(): void {
  const current = wanted.peek();
  clearTimeout(redrawing);
  redrawing = undefined;
  isTrainingHeld.value = current?.now.some(hasHeadStart) === true;
  if (!current) results.value = undefined;
  if (!current?.now.length || !current.now.every(isWorthShowing)) return;
  const samples = current.now.map((run) => run.collected);
  const [before, after] = samples;
  batch(() => {
    noteWrittenBots(current.now);
    const shifts = before && after && shiftsBetween(before, after);
    results.value = { ...current, samples, shifts, panel: panelRuns.peek() };
    knownBots.value = samples.at(-1)?.legend.bots ?? knownBots.peek();
  });
}

/** They leave a core for typing. */
const threads = Array.from({ length: Math.max(1, (navigator.hardwareConcurrency || 2) - 1) }, () => new GameThread());

const scheduler = new Scheduler<Run>(threads, (ready) => {
  const now: readonly Run[] = wanted.peek()?.now ?? [];
  const [shown, others] = [ready.filter((run) => now.includes(run)), ready.filter((run) => !now.includes(run))];
  return document.hidden ? undefined : nextRun(shown, isBalanceOpen.peek() ? others : []);
});

/** A run that is still wanted after an edit, as the base is, keeps the batches that are out. */
const playing = new Map<BalanceRun, AbortController>();

function play(run: BalanceRun): AbortController {
  const controller = new AbortController();
  const onProgress = (): void => {
    if (run.isOver || isBehind.peek()) publish();
    else redrawing ??= setTimeout(publish, REDRAW_MILLISECONDS);
  };
  void scheduler.play([run], { signal: controller.signal, onProgress });
  return controller;
}

function keepPlaying(all: readonly BalanceRun[]): void {
  publish();
  for (const [run, controller] of playing) {
    if (all.includes(run)) continue;
    playing.delete(run);
    controller.abort();
  }
  for (const run of all) if (!playing.has(run)) playing.set(run, play(run));
  scheduler.wake();
}

effect(() => {
  const [current, panel] = [wanted.value, panelRuns.value.map(({ runs }) => runs)];
  untracked(() => keepPlaying(current ? [current.now, ...panel, ...current.byPlayers.values()].flat() : []));
});
isBalanceOpen.subscribe(() => scheduler.wake());
document.addEventListener("visibilitychange", () => scheduler.wake());

const areOthersDue = computed(() => isBalanceOpen.value && results.value?.now.every(({ isOver }) => isOver) === true);

keepTraining(() => {
  const rankOf = (isOnShow: boolean): number | undefined => (isOnShow ? 1 : areOthersDue.value ? 2 : undefined);
  // A panel trains only while its figures are in sight, and after the quick ones.
  return new Map(
    [...tables.value, ...panelSeats.value.flatMap(({ table }) => table ?? [])].flatMap((table) =>
      table.sides.flatMap(({ trainer }) => (trainer ? [[trainer, rankOf(table === tableOnShow.value)] as const] : [])),
    ),
  );
});

/** Plays one game of a run again, with a record. */
export function recordOf({ job }: BalanceRun, index: number): Promise<GameRecord> {
  return threads[0]!.record(job, index);
}
