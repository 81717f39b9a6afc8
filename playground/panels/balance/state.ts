import { batch, computed, signal } from "@preact/signals";
import type { GameRecord } from "../../../interpreter/runtime.ts";
import {
  CHARTED,
  DEFAULT_SEED,
  type Job,
  LruCache,
  Run,
  type Sample,
  Scheduler,
  type Shifts,
  shiftsBetween,
} from "../../../workshop/simulation.ts";
import { GameThread } from "../../workers/game-thread.ts";
import { snapshotOf } from "../../workers/rules-snapshot.ts";
import { base, edited, gameTab, isStale, lastGood, openCount, players, summary } from "../../workspace/state.ts";
import { nextRun } from "./schedule.ts";

const DEFAULT_BOT = "random";
const REDRAW_MILLISECONDS = 120;
/** Older figures stay on show until the new ones have this many games, or this much playing time, behind them. */
const ENOUGH = { games: 1000, milliseconds: 150 };

/** How many games each run stops at. */
export const games = signal(10_000);
/** The bot in every seat that `seatBots` does not name. */
export const tableBot = signal(DEFAULT_BOT);
export const seatBots = signal<readonly (string | undefined)[]>([]);
/** The bots that the game has, as last heard. */
export const knownBots = signal<readonly string[]>([DEFAULT_BOT]);

export type BalanceRun = Run<Job<typeof CHARTED>>;

/** The base, then the edited rules. There is one run if they are the same. */
export type ComparedRuns = BalanceRun[];

interface WantedRuns {
  now: ComparedRuns;
  byPlayers: Map<number, ComparedRuns>;
}

/** The runs as they stood at one moment. */
export interface BalanceResults extends WantedRuns {
  samples: (Sample | undefined)[];
  shifts?: Shifts;
}

/** Room for the base and a few edits with every number of players. The base is asked for at each edit, and so stays. */
const runs = new LruCache<string, BalanceRun>(100);

const wanted = computed<WantedRuns | undefined>(() => {
  const [rules, range] = [lastGood.value, summary.value?.players];
  if (!rules || !range) return undefined;
  const snapshots = [...new Set([snapshotOf(base.value), snapshotOf(rules)])];
  const runsWith = (count: number): ComparedRuns => {
    const bots = Array.from({ length: count }, (_, seat) => seatBots.value[seat] ?? tableBot.value);
    const seating = { players: count, seed: DEFAULT_SEED, bots };
    return snapshots.map((snapshot) =>
      runs.get(
        JSON.stringify([snapshot.number, seating, games.value]),
        () => new Run({ rules: snapshot.rules, ...seating, collect: CHARTED, onFailure: "count" }, games.value),
      ),
    );
  };
  const counts = Array.from({ length: range.max - range.min + 1 }, (_, offset) => range.min + offset);
  return { now: runsWith(players.value), byPlayers: new Map(counts.map((count) => [count, runsWith(count)])) };
});

export const isBalanceOpen = computed(() => gameTab.value === "balance");
export const results = signal<BalanceResults | undefined>(undefined);
/** The figures on show are of other rules or bots than the newest, which are on their way. */
export const isBehind = computed(
  () => results.value?.now !== wanted.value?.now || (edited.value !== lastGood.value && !isStale.value),
);

function isWorthShowing(run: BalanceRun): boolean {
  return run.isOver || run.played >= ENOUGH.games || run.spent >= ENOUGH.milliseconds;
}

let redrawing: ReturnType<typeof setTimeout> | undefined;

function publish(): void {
  const current = wanted.peek();
  clearTimeout(redrawing);
  redrawing = undefined;
  if (!current) results.value = undefined;
  if (!current?.now.every(isWorthShowing)) return;
  const samples = current.now.map((run) => run.collected);
  const [before, after] = samples;
  batch(() => {
    results.value = { ...current, samples, shifts: before && after && shiftsBetween(before, after) };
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

wanted.subscribe((current) => {
  publish();
  const all = current ? [current.now, ...current.byPlayers.values()].flat() : [];
  for (const [run, controller] of playing) {
    if (all.includes(run)) continue;
    playing.delete(run);
    controller.abort();
  }
  for (const run of all) if (!playing.has(run)) playing.set(run, play(run));
  scheduler.wake();
});
isBalanceOpen.subscribe(() => scheduler.wake());
document.addEventListener("visibilitychange", () => scheduler.wake());

/** Plays one game of a run again, with a record. */
export function recordOf({ job }: BalanceRun, index: number): Promise<GameRecord> {
  return threads[0]!.record(job, index);
}

// Another game has other bots.
openCount.subscribe(() => {
  batch(() => {
    tableBot.value = DEFAULT_BOT;
    seatBots.value = [];
  });
});
