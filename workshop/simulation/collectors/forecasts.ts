import { STOP } from "../../../interpreter/engine.ts";
import { HEAD } from "../../../interpreter/runtime.ts";
import { certainty, type Forecast, Forecaster } from "../../bots/learned/forecaster.ts";
import { type Collector, oncePerSetup } from "./collector.ts";

export interface ForecastSpec {
  /** Not the run's own, or a forecast would know the luck that is to come. */
  seed: number;
  /** The decisions from one forecast to the next. */
  stride: number;
  /** How many times the game is finished for each. */
  playouts: number;
}

/** The forecasts that were made as one game went on. */
export interface Course {
  index: number;
  decisions: number;
  /** Each with the number of decisions that had been made. */
  points: { after: number; forecast: Forecast }[];
  end: Forecast;
}

/** In a long game the stride grows to this share of the decisions so far. */
const LONGEST_STRIDE = 0.1;
const MOST_POINTS = 128;

const forecasterOf = oncePerSetup(({ game, program, engine }) => new Forecaster(game, program.players, engine));

/**
 * For games of learnt bots, in runs of a limited size. Where a forecast is made does not depend on how long the game
 * turns out to be, since that would tell of how it ends.
 */
export const forecasts: Collector<ForecastSpec, Course[]> = {
  start(setup, { seed, stride, playouts }) {
    const courses: Course[] = [];
    return {
      add(ended, index) {
        const [forecaster, policy] = [forecasterOf(setup), setup.policyOf(index)];
        if (!policy) throw new Error("only learnt bots make forecasts");
        const course: Course = { index, decisions: ended.state[HEAD.decisions]!, points: [], end: certainty(ended) };
        const { points, decisions } = course;
        for (let after = 0; after < decisions; after += Math.max(stride, Math.floor(LONGEST_STRIDE * after))) {
          let left = after;
          setup.replay(forecaster.engine, index, (_, option) => (left-- > 0 ? option : STOP));
          const first = (index * MOST_POINTS + points.length) * playouts;
          points.push({ after, forecast: forecaster.forecast(policy, seed, first, playouts) });
        }
        courses.push(course);
      },
      result: () => courses,
    };
  },
  merge(courses, later) {
    for (const course of later) courses.push(course);
  },
};
