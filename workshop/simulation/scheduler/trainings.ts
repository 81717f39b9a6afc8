import { range } from "d3-array";
import { RulesError, type RuleTexts } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { PlayError } from "../../../interpreter/match.ts";
import type { Ban } from "../../bots/learned/play/policy.ts";
import { beginTraining, type Conditions, learntFrom, train } from "../../bots/learned/training/trainer.ts";
import { type Course, shareDone, TRAININGS } from "../../bots/learned/training/training.ts";
import type { Seating } from "../../bots/seating.ts";
import { mayBeLearned, type Trained, type Trainings } from "../../bots/trainings.ts";
import { entryOf, type SyncTrainingCache, type TrainingCache, trainedIn, trainingKey } from "../training/cache.ts";
import { type Learners, learnersOf } from "../training/steps.ts";
import { playWhole, type RunContext } from "./scheduler.ts";
import { LearnersRun, TrainingRun } from "./training-run.ts";

/** A table whose learnt bots are to be trained. */
export interface TrainingRequest extends Seating {
  rules: RuleTexts;
  /** The same rules, if the caller has them loaded. The record of a game that goes wrong then names them as it does. */
  game?: Game;
  /** How many trainings, from the first. All by default. */
  count?: number;
  /** Trainings of the same table under other rules. These go on from them briefly, so they are provisional, and are not cached. */
  from?: Trainings;
  /** Makes them go on from `from`, which is then of these very rules, under other conditions. Those are cached. */
  adapting?: Adapting;
}

export interface Adapting {
  /** Of the whole training's strength. */
  share: number;
  /** The seats that learn, while the others keep to what they had learnt. All by default. */
  learners?: number[];
  bans?: Ban[];
}

/** The share of its strength that a training has when it goes on from another. */
const GOING_ON = 0.1;

/** One training that a table needs. */
interface Wanted {
  bot: string;
  key: string;
  course: Course;
  from?: Trained;
  conditions?: Conditions;
  isCached: boolean;
}

function conditionsOf({ learners, bans }: Adapting, players: number, { policy }: Trained): Conditions {
  return { bans, partners: learners && range(players).map((seat) => (learners.includes(seat) ? "learner" : policy)) };
}

function wantedBy(request: Omit<TrainingRequest, "rules">, { meaning, strengths }: Learners): Wanted[] {
  const { players, seed, count = TRAININGS, adapting } = request;
  return Object.entries(strengths).flatMap(([bot, whole]) =>
    range(count).map((index) => {
      const from = request.from?.[bot]?.[index];
      const course = {
        players,
        seed,
        index,
        strength: from ? Math.ceil((adapting?.share ?? GOING_ON) * whole) : whole,
      };
      const origin = from && (adapting ? JSON.stringify([from.key, adapting.learners, adapting.bans]) : from.key);
      const conditions = from && adapting && conditionsOf(adapting, players, from);
      return {
        bot,
        key: trainingKey(meaning, course, origin),
        course,
        from,
        conditions,
        isCached: !from || conditions !== undefined,
      };
    }),
  );
}

function trainingsOf(wanted: readonly Wanted[], found: ReadonlyMap<string, Trained>): Trainings | undefined {
  const trainings: Record<string, Trained[]> = {};
  for (const { bot, key } of wanted) (trainings[bot] ??= []).push(found.get(key)!);
  return wanted.length > 0 ? trainings : undefined;
}

async function cached(cache: TrainingCache | undefined, key: string): Promise<Trained | undefined> {
  try {
    return trainedIn(await cache?.get(key), key);
  } catch {
    return undefined;
  }
}

async function store(cache: TrainingCache | undefined, trained: Trained): Promise<void> {
  try {
    await cache?.set(trained.key, entryOf(trained));
  } catch {
    // It will be trained again.
  }
}

/** Throws what is no fault of the rules. */
function faultOf(error: Error, game?: Game): RulesError {
  if (!(error instanceof RulesError)) throw error;
  return (error instanceof PlayError && game?.resume(error.record).failure) || error;
}

async function wantedByEach(
  context: RunContext,
  requests: readonly TrainingRequest[],
): Promise<(Wanted[] | RulesError)[]> {
  const asked = requests.map(({ rules, bots, game }) =>
    !game && bots.some(mayBeLearned) ? new LearnersRun(rules, bots) : undefined,
  );
  const runs = asked.filter((run) => run !== undefined);
  if (runs.length > 0) await playWhole(context, runs, "Reading the rules");
  return requests.map((request, at) => {
    const [{ game, bots }, run] = [request, asked[at]];
    if (run?.error) return faultOf(run.error);
    return bots.some(mayBeLearned) ? wantedBy(request, run?.result ?? learnersOf(game!, bots)) : [];
  });
}

/**
 * The trainings of each table, from the cache or else from the threads: undefined for a table at which nobody learns, and
 * the error for rules that go wrong. Throws the signal's reason once it is aborted, so no half-trained bot ever plays.
 */
export async function trainingsFor(
  context: RunContext,
  requests: readonly TrainingRequest[],
  doing = "Training",
): Promise<(Trainings | RulesError | undefined)[]> {
  const { scheduler, signal, cache, onProgress } = context;
  const tables = await wantedByEach(context, requests);
  const [found, runs] = [new Map<string, Trained>(), new Map<string, Wanted & { run: TrainingRun }>()];
  for (const [at, table] of tables.entries()) {
    let earlier: TrainingRun | undefined;
    for (const wanted of table instanceof RulesError ? [] : table) {
      const { key, course, from, conditions, isCached } = wanted;
      if (found.has(key) || runs.has(key)) continue;
      const kept = isCached ? await cached(cache, key) : undefined;
      if (kept) found.set(key, kept);
      else
        runs.set(key, {
          ...wanted,
          run: (earlier = new TrainingRun(requests[at]!.rules, course, { from: from?.policy, conditions }, earlier)),
        });
    }
  }
  const tasks = [...runs.values()].map(({ run }) => run);
  const storing: Promise<void>[] = [];
  const note = (done: number): void => {
    for (const { key, course, isCached, run } of runs.values()) {
      if (!run.result || found.has(key)) continue;
      const trained = { ...run.result, key, strength: course.strength };
      found.set(key, trained);
      if (isCached) storing.push(store(cache, trained));
    }
    onProgress?.(
      done,
      doing,
      tasks.map(({ curve }) => curve),
    );
  };
  if (tasks.length > 0) {
    note(0);
    await scheduler.play(tasks, { signal, onProgress: note });
    await Promise.all(storing);
    signal?.throwIfAborted();
  }
  return tables.map((table, at) => {
    if (table instanceof RulesError) return table;
    // The first training's error, whichever came sooner, so that it does not depend on the threads.
    const error = table.map(({ key }) => runs.get(key)?.run.error).find((each) => each !== undefined);
    return error ? faultOf(error, requests[at]!.game) : trainingsOf(table, found);
  });
}

/** For one table. Throws a RulesError if the rules go wrong. */
export async function trainingsOfTable(
  context: RunContext,
  request: TrainingRequest,
  doing?: string,
): Promise<Trainings | undefined> {
  const [trainings] = await trainingsFor(context, [request], doing);
  if (trainings instanceof RulesError) throw trainings;
  return trainings;
}

export interface TrainNowOptions {
  cache?: SyncTrainingCache;
  /** Called now and then while bots are trained, with the share that is done. */
  onTraining?: (done: number) => void;
}

/** For a caller that cannot wait for a promise: trains on its own thread, with no pause, and to the same result. */
export function trainNow(
  game: Game,
  seating: Seating & Pick<TrainingRequest, "count">,
  { cache, onTraining }: TrainNowOptions = {},
): Trainings | undefined {
  const table = seating.bots.some(mayBeLearned) ? wantedBy(seating, learnersOf(game, seating.bots)) : [];
  const found = new Map<string, Trained>();
  for (const [at, { key, course }] of table.entries()) {
    let trained = found.get(key) ?? trainedIn(cache?.get(key), key);
    if (!trained) {
      const training = beginTraining(game, course);
      while (shareDone(training) < 1) {
        train(game, training);
        onTraining?.((at + shareDone(training)) / table.length);
      }
      trained = { ...learntFrom(training), key, strength: course.strength };
      cache?.set(key, entryOf(trained));
    }
    found.set(key, trained);
  }
  return trainingsOf(table, found);
}
