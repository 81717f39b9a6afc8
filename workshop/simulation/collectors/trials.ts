import { Stream } from "../../../interpreter/runtime.ts";
import { type Collection, type Collector, oncePerSetup, type Setup } from "./collector.ts";
import { type Change, Experimenter } from "./experimenter.ts";
import { TrialTable } from "./trial-table.ts";

/** `odds` is the share of its chances on which it is tried. */
export type Trial = Change & { odds: number };

export interface TrialsSpec {
  seed: number;
  /** Added to each game's index, so that a second look has other games. A multiple of the number of trainings. */
  first: number;
  trainings: number;
  /** A game that takes more decisions is given up. */
  longest: number;
  trials: Trial[];
}

/**
 * A game tries a change on `n` seats, which gain `d` in all, in the units of `TrialTable.payoff`. The seats of one game are
 * not independent, so the squares are of whole games.
 */
export interface TrialSums {
  n: number;
  d: number;
  nn: number;
  nd: number;
  dd: number;
  /** Tries that are left out, because the game did not end. */
  unfinished: number;
}

export interface TrialResult {
  byTraining: TrialSums[];
  /** The first game in which a seat had the thing, and did best. */
  example?: number;
}

const SUMS = ["n", "d", "nn", "nd", "dd", "unfinished"] as const;

const LOTS = { stream: 1001, size: 2 ** 24 };

const tableOf = oncePerSetup((setup) => new TrialTable(setup));

function start(setup: Setup, spec: TrialsSpec): Collection<TrialResult[]> {
  const table = tableOf(setup);
  const experimenter = new Experimenter(setup, table, {
    ...spec,
    followsDraws: spec.trials.some(({ is }) => is === "deal"),
  });
  const results = spec.trials.map(
    (): TrialResult => ({
      byTraining: Array.from({ length: spec.trainings }, () => ({ n: 0, d: 0, nn: 0, nd: 0, dd: 0, unfinished: 0 })),
    }),
  );
  return {
    add(_, played) {
      const index = spec.first + played;
      if (!experimenter.begin(index)) return;
      // Trials with the same odds have the same seats of the same games, so they are compared on the same luck.
      const stream = new Stream(spec.seed, index, LOTS.stream);
      const lots = Array.from({ length: table.players }, (_, seat) => stream.below(LOTS.size, seat) / LOTS.size);
      for (const [at, trial] of spec.trials.entries()) {
        const sums = results[at]!.byTraining[index % spec.trainings]!;
        let [n, d] = [0, 0];
        for (let seat = 0; seat < table.players; seat++) {
          if (lots[seat]! >= trial.odds) continue;
          const [gain, couldMatter] = experimenter.gainOf(trial, seat);
          if (Number.isNaN(gain)) sums.unfinished++;
          else [n, d] = [n + Number(couldMatter), d + gain];
          if (results[at]!.example === undefined && experimenter.shows(trial, seat)) results[at]!.example = index;
        }
        sums.n += n;
        sums.d += d;
        sums.nn += n * n;
        sums.nd += n * d;
        sums.dd += d * d;
      }
    },
    result: () => results,
  };
}

/** What changes to one seat of a learnt table do to that seat, with the same luck. */
export const trials: Collector<TrialsSpec, TrialResult[]> = {
  start,
  merge(results, later) {
    for (const [at, result] of results.entries()) {
      result.example ??= later[at]!.example;
      for (const [training, sums] of result.byTraining.entries())
        for (const name of SUMS) sums[name] += later[at]!.byTraining[training]![name];
    }
  },
};
