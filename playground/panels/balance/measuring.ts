import { batch, computed, signal } from "@preact/signals";
import type { Sample } from "../../../workshop/simulation/figures/charts.ts";
import { type Shifts, shiftsBetween } from "../../../workshop/simulation/figures/shifts.ts";
import { DEFAULT_SEED } from "../../../workshop/simulation/runner/defaults.ts";
import { LruCache } from "../../../workshop/simulation/scheduler/lru-cache.ts";
import { editionOf } from "../../workers/editions.ts";
import { gamePool } from "../../workers/game-pool.ts";
import { StreamedRun } from "../../workers/streamed-run.ts";
import { base, edited, gameTab, isStale, lastGood, openings, players, summary } from "../../workspace/state.ts";
import { nextRun } from "./schedule.ts";

const USUAL_BOT = "random";
const REDRAW_MILLISECONDS = 120;
/** Older figures stay on show until the new ones have this many games, or this much playing time, behind them. */
const ENOUGH = { games: 1000, milliseconds: 150 };

/** How many games each run stops at. */
export const games = signal(10_000);
/** The bot in every seat that `seatBots` does not name. */
export const tableBot = signal(USUAL_BOT);
export const seatBots = signal<readonly (string | undefined)[]>([]);
/** The bots that the game has, as last heard. */
export const knownBots = signal<readonly string[]>([USUAL_BOT]);

/** The base, then the edited rules. There is one run if they are the same. */
export type ComparedRuns = StreamedRun[];

interface Plan {
  now: ComparedRuns;
  byPlayers: Map<number, ComparedRuns>;
}

/** The runs as they stood at one moment. */
export interface BalanceReading extends Plan {
  samples: (Sample | undefined)[];
  shifts?: Shifts;
}

/** Room for the base and a few edits with every number of players. The base is asked for at each edit, and so stays. */
const runs = new LruCache<string, StreamedRun>(100);

const plan = computed<Plan | undefined>(() => {
  const [rules, range] = [lastGood.value, summary.value?.players];
  if (!rules || !range) return undefined;
  const editions = [...new Set([editionOf(base.value), editionOf(rules)])];
  const sides = (count: number): ComparedRuns => {
    const bots = Array.from({ length: count }, (_, seat) => seatBots.value[seat] ?? tableBot.value);
    const seating = { players: count, seed: DEFAULT_SEED, bots };
    return editions.map((edition) =>
      runs.get(
        JSON.stringify([edition.number, seating, games.value]),
        () => new StreamedRun({ edition, ...seating }, games.value),
      ),
    );
  };
  const counts = Array.from({ length: range.max - range.min + 1 }, (_, offset) => range.min + offset);
  return { now: sides(players.value), byPlayers: new Map(counts.map((count) => [count, sides(count)])) };
});

export const isBalanceOpen = computed(() => gameTab.value === "balance");
export const reading = signal<BalanceReading | undefined>(undefined);
/** The figures on show are of other rules or bots than the newest, which are on their way. */
export const isBehind = computed(
  () => reading.value?.now !== plan.value?.now || (edited.value !== lastGood.value && !isStale.value),
);

function isWorthShowing(run: StreamedRun): boolean {
  return run.isOver || run.played >= ENOUGH.games || run.spent >= ENOUGH.milliseconds;
}

let redrawing: ReturnType<typeof setTimeout> | undefined;

function publish(): void {
  const current = plan.peek();
  clearTimeout(redrawing);
  redrawing = undefined;
  if (!current) reading.value = undefined;
  if (!current?.now.every(isWorthShowing)) return;
  const samples = current.now.map((run) => run.sample);
  const [before, after] = samples;
  batch(() => {
    reading.value = { ...current, samples, shifts: before && after && shiftsBetween(before, after) };
    knownBots.value = samples.at(-1)?.legend.bots ?? knownBots.peek();
  });
}

gamePool.draw(() => {
  const current = plan.peek();
  const all = (): StreamedRun[] => [...(plan.peek()?.byPlayers.values() ?? [])].flat();
  const others = isBalanceOpen.peek() ? all().filter((each) => !current?.now.includes(each)) : [];
  const run = current && nextRun(current.now, others);
  return run?.job(
    () => all().includes(run),
    () => {
      if (run.isOver || isBehind.peek()) publish();
      else redrawing ??= setTimeout(publish, REDRAW_MILLISECONDS);
    },
  );
});

plan.subscribe(() => {
  publish();
  gamePool.wake();
});
isBalanceOpen.subscribe(() => gamePool.wake());

// Another game has other bots.
openings.subscribe(() => {
  batch(() => {
    tableBot.value = USUAL_BOT;
    seatBots.value = [];
  });
});
