import { range } from "d3-array";
import { RulesError } from "../../../dsl/source.ts";
import { Engine } from "../../../interpreter/engine.ts";
import type { Game } from "../../../interpreter/game.ts";
import type { GameRecord } from "../../../interpreter/runtime.ts";
import type { Bot } from "../../bots/model/bot.ts";
import { botNamesFor, lineupsFor } from "../../bots/registry.ts";
import { addSearches, noSearches } from "../../bots/search/search-counts.ts";
import { learnedStrength, type Trainings, trainingCount, verdictOnTraining } from "../../bots/trainings.ts";
import type { Collection, LoadedRules, Onlooker, Setup } from "../collectors/collector.ts";
import { collectorsIn, type Specs, specsByTraining } from "../collectors/registry.ts";
import { addFailure, type Collected, type Failure, firstError } from "./collected.ts";
import type { Plan, PlanTrainings } from "./job.ts";
import { Playouts } from "./playouts.ts";

/** Of one batch. */
const MOST_FAILURES: Record<Required<Plan>["onFailure"], number> = { stop: 1, "count a few": 5, count: Infinity };
/** Reading a clock takes a good part of the time of a short game. */
const MOST_GAMES_UNTIMED = 64;

function onlookerFor(collections: readonly Collection<unknown>[]): Onlooker | undefined {
  const watching = collections.filter((collection) => "watch" in collection);
  if (watching.length === 0) return undefined;
  return (seat, option) => {
    for (let at = 0; at < watching.length; at++) watching[at]!.watch!(seat, option);
    return option;
  };
}

/** The collectors of some specs, at work on one batch. */
function collecting(setup: Setup, specs: Specs): { collections: Collection<unknown>[]; results(): object } {
  const collectors = collectorsIn(specs);
  const collections = collectors.map(([name, collector]) => collector.start(setup, specs[name]));
  return {
    collections,
    results: () => Object.fromEntries(collectors.map(([name], at) => [name, collections[at]!.result()])),
  };
}

/** Line-ups take the games in turn. */
function inGame<Item>(byLineup: readonly Item[], index: number): Item {
  if (byLineup.length === 0) throw new Error("learnt bots cannot play until they are trained");
  return byLineup[index % byLineup.length]!;
}

/** The one loop over games: plays any of a plan's on the calling thread, and hands each to the plan's collectors. */
export class Runner<Wanted extends Specs = Specs> {
  /** One for each line-up, and none while learnt bots are untrained. */
  private readonly playouts: Playouts[];
  private readonly baseline?: Playouts[];
  private readonly setup: Setup;

  /**
   * Throws a UsageError if the players, the bots or a collector's spec do not fit the rules, which needs no training.
   * A plan is plain data, so bots that no name stands for are given beside it.
   */
  constructor(
    readonly plan: Plan<Wanted>,
    readonly rules: LoadedRules,
    private readonly bots: readonly (string | Bot)[] = plan.bots,
  ) {
    const { players, baselinePlayers = players, seed, engine } = plan;
    const { game, baseline } = rules;
    const playoutsOf = (played: Game, seats: number, trainings?: Trainings): Playouts[] => {
      botNamesFor(played, bots, seats);
      if (!trainings && bots.some((bot) => typeof bot === "string" && learnedStrength(played, bot))) return [];
      return lineupsFor(played, bots, seats, engine, trainings).map(
        (lineup) => new Playouts(played, lineup.bots, seed, { ...plan, policies: lineup.policies }),
      );
    };
    const program = game.program(players);
    const [instrumented] = collectorsIn(plan.collect).flatMap(([, each]) => each.instrument?.(rules, players) ?? []);
    this.playouts = playoutsOf(game, players, plan.trainings);
    this.baseline = baseline && playoutsOf(baseline, baselinePlayers, plan.baselineTrainings);
    this.setup = {
      game,
      program,
      baseline: baseline?.program(baselinePlayers),
      engine,
      watched: new Engine(instrumented ?? program, engine),
      replay: (on, index, onlooker) => this.replay(on, index, onlooker),
      picksOf: (index) => inGame(this.playouts, index).picksOf(index),
      policyOf: (index, bot = Object.keys(plan.trainings ?? {})[0] ?? "") => {
        const trained = plan.trainings?.[bot];
        return trained && inGame(trained, index).policy;
      },
    };
    this.play(0, 0);
  }

  /** The same plan, with what its learnt bots are to play by. */
  trained({ trainings, baselineTrainings }: PlanTrainings): Runner<Wanted> {
    if (!trainings && !baselineTrainings) return this;
    return new Runner({ ...this.plan, trainings, baselineTrainings }, this.rules, this.bots);
  }

  /** Plays from one index up to another. It plays at least one game, and then asks `isTimeUp` now and again. */
  play(from: number, to: number, isTimeUp?: () => boolean): Collected<Wanted> {
    const { plan, setup, baseline } = this;
    const whole = collecting(setup, plan.collect);
    const parts = range(trainingCount(plan.trainings ?? plan.baselineTrainings)).map(() =>
      collecting(setup, specsByTraining(plan.collect)),
    );
    const tables = (from < to ? range(Math.max(1, parts.length)) : []).map((at) => {
      const collections = [...whole.collections, ...(parts[at]?.collections ?? [])];
      const [playouts, earlier] = [inGame(this.playouts, at), baseline && inGame(baseline, at)];
      return { playouts, earlier, collections, onlooker: onlookerFor(collections) };
    });
    const failures: Failure[] = [];
    let failuresLeft = MOST_FAILURES[plan.onFailure ?? "stop"];
    let index = from;
    for (let nextTimed = from + 1; index < to && failuresLeft > 0; index++) {
      if (index === nextTimed) {
        if (isTimeUp?.()) break;
        nextTimed += Math.min(index - from, MOST_GAMES_UNTIMED);
      }
      // A division takes a good part of the time of a short game.
      const { playouts, earlier, collections, onlooker } = tables[tables.length > 1 ? index % tables.length : 0]!;
      try {
        const paired = earlier?.playUnrecorded(index);
        const ended = onlooker ? playouts.playWatched(setup.watched, index, onlooker) : playouts.playUnrecorded(index);
        for (let at = 0; at < collections.length; at++) collections[at]!.add(ended, index, paired);
      } catch (error) {
        if (!(error instanceof RulesError)) throw error;
        addFailure(failures, { diagnostic: firstError(error), count: 1, example: index });
        for (const collection of collections) collection.addFailed?.(index);
        failuresLeft--;
      }
    }
    const searches = noSearches();
    for (const each of this.playouts) addSearches(searches, each.takeSearches());
    const trainings = parts.map((part, at) => ({
      ...part.results(),
      verdict: verdictOnTraining(plan.trainings, at),
      baselineVerdict: verdictOnTraining(plan.baselineTrainings, at),
    }));
    return {
      ...whole.results(),
      games: index - from,
      failures,
      searches,
      notice: [...(baseline ?? []), ...this.playouts, setup.watched].find(({ notice }) => notice)?.notice,
      ...(trainings.length > 0 && { trainings }),
    } as Collected<Wanted>;
  }

  /** Goes through a game's picks on any engine. */
  replay(engine: Engine, index: number, onlooker: Onlooker): void {
    inGame(this.playouts, index).replay(engine, index, onlooker);
  }

  /** One game, up to its end or to where it fails. */
  record(index: number): GameRecord {
    return inGame(this.playouts, index).record(index);
  }

  /** Meets a failure of any thread's again on this one, and throws it as a PlayError, with its record. */
  rethrow({ example, diagnostic }: Failure): never {
    if (this.baseline) inGame(this.baseline, example).play(example);
    inGame(this.playouts, example).play(example);
    throw new RulesError([diagnostic]);
  }
}
