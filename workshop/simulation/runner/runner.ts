import { RulesError } from "../../../dsl/source.ts";
import { Engine } from "../../../interpreter/engine.ts";
import type { Game } from "../../../interpreter/game.ts";
import type { GameRecord } from "../../../interpreter/runtime.ts";
import type { Bot } from "../../bots/model/bot.ts";
import { botsFor } from "../../bots/registry.ts";
import type { Collection, LoadedRules, Onlooker, Setup } from "../collectors/collector.ts";
import { collectorsIn, type Specs } from "../collectors/registry.ts";
import { addFailure, type Collected, type Failure, firstError } from "./collected.ts";
import type { Plan } from "./job.ts";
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

/** The one loop over games: plays any of a plan's on the calling thread, and hands each to the plan's collectors. */
export class Runner<Wanted extends Specs = Specs> {
  private readonly playouts: Playouts;
  private readonly baseline?: Playouts;
  private readonly setup: Setup;

  /**
   * Throws a UsageError if the players, the bots or a collector's spec do not fit the rules.
   * A plan is plain data, so bots that no name stands for are given beside it.
   */
  constructor(
    readonly plan: Plan<Wanted>,
    rules: LoadedRules,
    bots: readonly (string | Bot)[] = plan.bots,
  ) {
    const { players, baselinePlayers = players, seed, engine } = plan;
    const { game, baseline } = rules;
    const playoutsOf = (played: Game, seats: number): Playouts =>
      new Playouts(played, botsFor(played, bots, seats, engine), seed, plan);
    const program = game.program(players);
    const [instrumented] = collectorsIn(plan.collect).flatMap(([, each]) => each.instrument?.(rules, players) ?? []);
    this.playouts = playoutsOf(game, players);
    this.baseline = baseline && playoutsOf(baseline, baselinePlayers);
    this.setup = {
      game,
      program,
      baseline: baseline?.program(baselinePlayers),
      engine,
      watched: new Engine(instrumented ?? program, engine),
      replay: (on, index, onlooker) => this.playouts.replay(on, index, onlooker),
      picksOf: (index) => this.playouts.picksOf(index),
    };
    this.play(0, 0);
  }

  /** Plays from one index up to another. It plays at least one game, and then asks `isTimeUp` now and again. */
  play(from: number, to: number, isTimeUp?: () => boolean): Collected<Wanted> {
    const { plan, setup, playouts, baseline } = this;
    const collectors = collectorsIn(plan.collect);
    const collections = collectors.map(([name, collector]) => collector.start(setup, plan.collect[name]));
    const onlooker = onlookerFor(collections);
    const failures: Failure[] = [];
    let failuresLeft = MOST_FAILURES[plan.onFailure ?? "stop"];
    let index = from;
    for (let nextTimed = from + 1; index < to && failuresLeft > 0; index++) {
      if (index === nextTimed) {
        if (isTimeUp?.()) break;
        nextTimed += Math.min(index - from, MOST_GAMES_UNTIMED);
      }
      try {
        const paired = baseline?.playUnrecorded(index);
        const ended = onlooker ? playouts.playWatched(setup.watched, index, onlooker) : playouts.playUnrecorded(index);
        for (let at = 0; at < collections.length; at++) collections[at]!.add(ended, index, paired);
      } catch (error) {
        if (!(error instanceof RulesError)) throw error;
        addFailure(failures, { diagnostic: firstError(error), count: 1, example: index });
        for (const collection of collections) collection.addFailed?.(index);
        failuresLeft--;
      }
    }
    const results = Object.fromEntries(collectors.map(([name], at) => [name, collections[at]!.result()]));
    const notice = baseline?.notice ?? playouts.notice ?? setup.watched.notice;
    return {
      ...results,
      games: index - from,
      failures,
      searches: playouts.takeSearches(),
      notice,
    } as Collected<Wanted>;
  }

  /** One game, up to its end or to where it fails. */
  record(index: number): GameRecord {
    return this.playouts.record(index);
  }

  /** Meets a failure of any thread's again on this one, and throws it as a PlayError, with its record. */
  rethrow({ example, diagnostic }: Failure): never {
    this.baseline?.play(example);
    this.playouts.play(example);
    throw new RulesError([diagnostic]);
  }
}
