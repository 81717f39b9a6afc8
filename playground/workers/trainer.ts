import { effect, signal } from "@preact/signals";
import { least } from "d3-array";
import type { CurvePoint, Trainings } from "../../workshop/bots.ts";
import {
  DEFAULT_SEED,
  LruCache,
  type RunContext,
  Scheduler,
  type Task,
  trainingsOfTable,
} from "../../workshop/simulation.ts";
import { trainingThreads } from "./game-thread.ts";
import type { RulesSnapshot } from "./rules-snapshot.ts";
import { BROWSER_CACHE } from "./training-cache.ts";

/** Training has every core, so it stands still for this long after each key. */
const TYPING_MILLISECONDS = 600;

/** Bots that are to learn a game. */
export interface Lesson {
  snapshot: RulesSnapshot;
  players: number;
  bots: readonly string[];
  /** How many trainings of each. All by default. */
  count?: number;
  /** The same for all the edits of one game, whose trainings can go on from each other. */
  opening: number;
}

/** There are no trainings after an error, or if the names turn out to be those of the game's own bots. */
export interface TrainerResult {
  trainings?: Trainings;
  isProvisional: boolean;
  error?: Error;
}

export interface TrainerProgress {
  /** Of the fresh trainings, from 0 to 1. */
  done: number;
  curves: readonly (readonly CurvePoint[])[];
}

/** Figures that come quickly are on their way, and training waits for them. */
export const isTrainingHeld = signal(false);
const isTyping = signal(false);

/** Lower goes first, and a task with none waits. */
const ranks = new WeakMap<Task, () => number | undefined>();

const scheduler = new Scheduler(trainingThreads(), (tasks) => {
  if (document.hidden || isTyping.peek() || isTrainingHeld.peek()) return undefined;
  const order = (task: Task): number | undefined => {
    const rank = ranks.get(task)?.();
    return rank === undefined ? undefined : 2 * rank + task.done / task.size;
  };
  return least(tasks, order);
});

let typing: ReturnType<typeof setTimeout> | undefined;
const onKey = (): void => {
  isTyping.value = true;
  clearTimeout(typing);
  typing = setTimeout(() => (isTyping.value = false), TYPING_MILLISECONDS);
};
document.addEventListener("keydown", onKey, { capture: true });
document.addEventListener("visibilitychange", () => scheduler.wake());
effect(() => {
  if (!isTyping.value && !isTrainingHeld.value) scheduler.wake();
});

/** The last trainings of each table, under whatever rules. */
const latest = new LruCache<string, { trainings?: Trainings }>(24);

/**
 * The trainings of one lesson. If they are not in the cache, it first goes on briefly from those of the last edit, for a
 * provisional result. The settled one comes of fresh trainings, and so owes nothing to earlier edits.
 */
export class Trainer {
  readonly result = signal<TrainerResult | undefined>(undefined);
  /** There while fresh trainings are under way. */
  readonly progress = signal<TrainerProgress | undefined>(undefined);
  /** Whether it had an earlier training to go on from, and so is quick to have a result. */
  readonly isQuick: boolean;
  private readonly last: { trainings?: Trainings };
  private controller?: AbortController;
  private rank?: number;

  constructor(private readonly lesson: Lesson) {
    const { opening, players, bots, count } = lesson;
    this.last = latest.get(JSON.stringify([opening, players, bots, count]), () => ({}));
    this.isQuick = this.last.trainings !== undefined;
  }

  /** Starts, or goes on. Lower ranks are trained first, and with none it waits, and keeps what it has. */
  pursue(rank: number | undefined): void {
    this.rank = rank;
    const result = this.result.peek();
    if (result?.isProvisional !== false && !this.controller)
      void this.settle((this.controller = new AbortController()));
    scheduler.wake();
  }

  /** Trainings that are not finished are lost. */
  drop(): void {
    this.controller?.abort();
    [this.controller, this.progress.value] = [undefined, undefined];
  }

  private train(context: Omit<RunContext, "scheduler">, from?: Trainings): Promise<Trainings | undefined> {
    const { snapshot, players, bots, count } = this.lesson;
    const rank = (): number | undefined => (this.rank === undefined ? undefined : 2 * this.rank + (from ? 0 : 1));
    const play: Scheduler["play"] = (tasks, options) => {
      for (const task of tasks) ranks.set(task, rank);
      return scheduler.play(tasks, options);
    };
    const request = { rules: snapshot.rules, players, seed: DEFAULT_SEED, bots, count, from };
    return trainingsOfTable({ ...context, scheduler: { play }, cache: BROWSER_CACHE }, request);
  }

  private async settle(controller: AbortController): Promise<void> {
    const { signal } = controller;
    const take = (result: TrainerResult): void => {
      if (signal.aborted) return;
      this.last.trainings = result.trainings ?? this.last.trainings;
      this.result.value = result;
    };
    const onProgress: RunContext["onProgress"] = (done, _, curves) => {
      if (!curves || signal.aborted) return;
      const from = this.progress.peek() || this.result.peek() ? undefined : this.last.trainings;
      this.progress.value = { done, curves };
      // If the rules go wrong, the fresh trainings will say so.
      if (from)
        this.train({ signal }, from).then(
          (trainings) => take({ trainings, isProvisional: true }),
          () => {},
        );
    };
    try {
      take({ trainings: await this.train({ signal, onProgress }), isProvisional: false });
    } catch (error) {
      take({ error: error as Error, isProvisional: false });
    }
    if (this.controller === controller) this.drop();
  }
}

const trainers = new LruCache<string, Trainer>(48);

/** The same for as long as the lesson is among the recent ones. It does nothing until it is pursued. */
export function trainerFor(lesson: Lesson): Trainer {
  const { snapshot, players, bots, count, opening } = lesson;
  return trainers.get(JSON.stringify([snapshot.number, players, bots, count, opening]), () => new Trainer(lesson));
}

/** Pursues the trainers that `wanted` gives, with their ranks, and drops each when it no longer does. Gives the way to stop. */
export function keepTraining(wanted: () => ReadonlyMap<Trainer, number | undefined>): () => void {
  let before: Trainer[] = [];
  const stop = effect(() => {
    const now = wanted();
    for (const trainer of before) if (!now.has(trainer)) trainer.drop();
    for (const [trainer, rank] of now) trainer.pursue(rank);
    before = [...now.keys()];
  });
  return () => {
    stop();
    for (const trainer of before) trainer.drop();
  };
}
