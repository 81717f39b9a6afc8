import { batch, computed, signal } from "@preact/signals";
import { mayBeLearned } from "../../../workshop/bots.ts";
import { CHARTED, DEFAULT_SEED, type Job, LruCache, mayBePanel, PANEL, Run } from "../../../workshop/simulation.ts";
import { type RulesSnapshot, snapshotOf } from "../../workers/rules-snapshot.ts";
import { type Trainer, type TrainerResult, trainerFor } from "../../workers/trainer.ts";
import { base, lastGood, openCount, players, summary } from "../../workspace/state.ts";

export const DEFAULT_BOT = "random";

/** How many games each run stops at. */
export const games = signal(10_000);
/** The bot in every seat that `seatBots` does not name. */
export const tableBot = signal(PANEL);
export const seatBots = signal<readonly (string | undefined)[]>([]);
/** The game's own bots, by the number of the rules' snapshot. They are known once those rules have played a game. */
export const writtenBots = signal<ReadonlyMap<number, readonly string[]>>(new Map());

/** A game's own bot may be called `panel`, but the picker's entry is always the panel. */
export const isPanel = computed(() => mayBePanel(tableBot.value) && seatBots.value.length === 0);
/** The bot that the charts are of, in the seats that have none of their own. */
export const chartedBot = computed(() => (mayBePanel(tableBot.value) ? DEFAULT_BOT : tableBot.value));

// Another game has other bots.
openCount.subscribe(() => {
  batch(() => {
    tableBot.value = PANEL;
    seatBots.value = [];
  });
});

export class BalanceRun extends Run<Job<typeof CHARTED>> {
  /** Its bots have only gone on from those of other rules. */
  isProvisional = false;
}

/** The base, then the edited rules. There is one run if they are the same, and none while their bots are trained. */
export type ComparedRuns = BalanceRun[];

export interface WantedRuns {
  now: ComparedRuns;
  byPlayers: Map<number, ComparedRuns>;
  /** Random bots have the seats of learnt ones, which have no training yet. */
  areStandIns: boolean;
}

/** One for each number of players that the rules allow. */
export interface Table {
  players: number;
  bots: string[];
  /** For the base, then the edited rules. They have trainers only if a bot may have to learn. */
  sides: { snapshot: RulesSnapshot; trainer?: Trainer }[];
}

export const tables = computed<Table[]>(() => {
  const [rules, range] = [lastGood.value, summary.value?.players];
  if (!rules || !range) return [];
  const snapshots = [...new Set([snapshotOf(base.value), snapshotOf(rules)])];
  return Array.from({ length: range.max - range.min + 1 }, (_, offset) => {
    const count = range.min + offset;
    const bots = Array.from({ length: count }, (_, seat) => seatBots.value[seat] ?? chartedBot.value);
    const lesson = { players: count, bots: [...new Set(bots.filter(mayBeLearned))].sort(), opening: openCount.value };
    const sides = snapshots.map((snapshot) => ({
      snapshot,
      trainer: lesson.bots.length > 0 ? trainerFor({ ...lesson, snapshot }) : undefined,
    }));
    return { players: count, bots, sides };
  });
});

export const tableOnShow = computed(() => tables.value.find((table) => table.players === players.value));

/** Room for the base and a few edits with every number of players. The base is asked for at each edit, and so stays. */
const runs = new LruCache<string, BalanceRun>(100);

function runOf(snapshot: RulesSnapshot, bots: string[], learnt: TrainerResult = { isProvisional: false }): BalanceRun {
  const seating = { players: bots.length, seed: DEFAULT_SEED, bots };
  const { trainings, isProvisional, error } = learnt;
  const keys = Object.values(trainings ?? {}).flatMap((each) => each.map(({ key }) => key));
  return runs.get(JSON.stringify([snapshot.number, seating, games.value, keys]), () => {
    const job = { rules: snapshot.rules, ...seating, trainings, collect: CHARTED, onFailure: "count" } as const;
    return Object.assign(new BalanceRun(job, games.value), { isProvisional, error });
  });
}

export function runsAt({ bots, sides }: Table): ComparedRuns {
  const isTrained = sides.every(({ trainer }) => !trainer || trainer.result.value);
  return isTrained ? sides.map(({ snapshot, trainer }) => runOf(snapshot, bots, trainer?.result.value)) : [];
}

function standInsAt({ bots, sides }: Table): ComparedRuns {
  const standIns = bots.map((bot) => (mayBeLearned(bot) ? DEFAULT_BOT : bot));
  return sides.map(({ snapshot }) => runOf(snapshot, standIns));
}

/** After an edit, the last figures stay until the bots have caught up. Only a first training is long enough to need stand-ins. */
export const wanted = computed<WantedRuns | undefined>(() => {
  const shown = tableOnShow.value;
  if (!shown) return undefined;
  const areStandIns = shown.sides.some(({ trainer }) => trainer && !trainer.result.value && !trainer.isQuick);
  const byPlayers = new Map(tables.value.map((table) => [table.players, (areStandIns ? standInsAt : runsAt)(table)]));
  return { now: byPlayers.get(shown.players) ?? [], byPlayers, areStandIns };
});
