import { cachedSources } from "../../dsl/source/cached-sources.ts";
import { Game } from "../../interpreter/game.ts";
import type { GameRecord } from "../../interpreter/runtime/record.ts";
import { type Seating } from "../../workshop/bots/seating.ts";
import { type Batch, Survey } from "../../workshop/simulation/balance/survey.ts";
import { type Legend, legendOf } from "../../workshop/simulation/collectors/legend.ts";
import { LruCache } from "../../workshop/simulation/scheduler/lru-cache.ts";
import type { RulesSnapshot } from "./editions.ts";

/** Everything that settles the games of a run. */
export interface Deal extends Seating {
  edition: RulesSnapshot;
}

export interface TimedBatch extends Batch {
  legend: Legend;
  /** Playing time, without loading the rules. */
  milliseconds: number;
  /** Why games run slower here than they could. */
  notice?: string;
}

const games = new LruCache<number, Game>(4);
const surveys = new LruCache<string, { survey: Survey; legend: Legend }>(16);

function surveyOf({ edition, ...seating }: Deal): { survey: Survey; legend: Legend } {
  return surveys.get(JSON.stringify([edition.number, seating]), () => {
    const game = games.get(edition.number, () => Game.from(cachedSources(edition.rules)));
    return { survey: new Survey(game, seating), legend: legendOf(game, seating.players) };
  });
}

/** What the workers of the page's pool can do. They keep the rules that they used last. */
export const GAME_TASKS = {
  /** Plays at least one game, and stops early once it has taken `allowance` milliseconds. */
  batch({ deal, from, to, allowance }: { deal: Deal; from: number; to: number; allowance: number }): TimedBatch {
    const { survey, legend } = surveyOf(deal);
    const start = performance.now();
    const batch = survey.play(from, to, () => performance.now() - start >= allowance);
    return { ...batch, legend, milliseconds: performance.now() - start, notice: survey.notice };
  },

  record({ deal, index }: { deal: Deal; index: number }): GameRecord {
    return surveyOf(deal).survey.record(index);
  },
};

export type GameTasks = typeof GAME_TASKS;
