import { type Execution, HEAD, maskOf } from "../../../interpreter/runtime.ts";
import {
  addHistogram,
  addToBar,
  addValue,
  type Bar,
  type Histogram,
  noBar,
  noHistogram,
} from "../statistics/histogram.ts";
import type { Collector } from "./collector.ts";
import { firstAim, measured } from "./tally.ts";

/** How the games are spread over everything that is charted, with an example of each. Its size is bounded. */
export interface Distributions {
  outcomes: Bar[];
  /** The games in which each seat was among the winners. */
  seats: Bar[];
  /** In decisions. */
  length: Histogram;
  metrics: Histogram[];
  labels: Histogram[];
  /** The points on each score line, of all the players together. */
  lines: Histogram[];
  /** By seat, in a game with an `aim`. */
  aims: Histogram[];
  /** The winner's points less the best of the others', and 0 for a shared win. Games that nobody wins have none. */
  margin: Histogram;
}

function marginOf({ program: { game, layout, players }, state }: Execution): number {
  const [winners, lines] = [state[HEAD.winners]!, game.scoring.length];
  const isShared = (winners & (winners - 1)) !== 0;
  if (isShared) return 0;
  let lead = 0;
  let rival = -Infinity;
  for (let seat = 0; seat < players; seat++) {
    let total = 0;
    for (let line = 0; line < lines; line++) total += state[layout.scores.at + seat * lines + line]!;
    if (winners & (1 << seat)) lead = total;
    else rival = Math.max(rival, total);
  }
  return lead - rival;
}

export const distributions: Collector<true, Distributions> = {
  start({ program: { game, layout, players } }) {
    const masks = game.labels.map(({ routine }) => maskOf(routine.result));
    const found: Distributions = {
      outcomes: game.outcomes.map(noBar),
      seats: Array.from({ length: players }, noBar),
      length: noHistogram(),
      metrics: game.metrics.map(noHistogram),
      labels: game.labels.map(noHistogram),
      lines: game.scoring.map(noHistogram),
      aims: Array.from({ length: layout.aims.size }, noHistogram),
      margin: noHistogram(),
    };
    const { outcomes, seats, length, metrics, labels, lines, aims, margin } = found;
    return {
      add(ended, index) {
        const { program, state } = ended;
        const winners = state[HEAD.winners]!;
        addToBar(outcomes[state[HEAD.outcome]!]!, 1, index);
        for (let seat = 0; seat < players; seat++) if (winners & (1 << seat)) addToBar(seats[seat]!, 1, index);
        addValue(length, state[HEAD.decisions]!, index);
        for (let at = 0; at < metrics.length; at++) addValue(metrics[at]!, measured(ended, at), index);
        for (let at = 0; at < lines.length; at++) addValue(lines[at]!, measured(ended, metrics.length + at), index);
        for (let seat = 0; seat < aims.length; seat++)
          addValue(aims[seat]!, measured(ended, firstAim(program) + seat), index);
        for (let at = 0; at < labels.length; at++)
          addValue(labels[at]!, state[program.layout.labels.at + at]! & masks[at]!, index);
        if (lines.length > 0 && winners !== 0 && players > 1) addValue(margin, marginOf(ended), index);
      },
      result: () => found,
    };
  },
  merge(found, later) {
    for (const part of ["outcomes", "seats"] as const)
      later[part].forEach(({ count, example }, index) => addToBar(found[part][index]!, count, example));
    for (const part of ["metrics", "labels", "lines", "aims"] as const)
      later[part].forEach((histogram, index) => addHistogram(found[part][index]!, histogram));
    for (const part of ["length", "margin"] as const) addHistogram(found[part], later[part]);
  },
};
