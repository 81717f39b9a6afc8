import { CHARTED } from "../../workshop/simulation/figures/charts.ts";
import { mergeCollected } from "../../workshop/simulation/runner/collected.ts";
import { Runner } from "../../workshop/simulation/runner/runner.ts";

/** Plays the batches between these indexes from the last to the first, and sends each as if from another thread. */
export function collectInBatches(runner, ...cuts: number[]) {
  const batches = cuts.slice(1).map((to, at) => [cuts[at], to]);
  const played = batches.toReversed().map(([from, to]) => structuredClone(runner.play(from, to)));
  const [collected, ...later] = played.toReversed();
  for (const more of later) mergeCollected(runner.plan.collect, collected, more);
  return collected;
}

export function figuresInBatches({ runner, figures }, ...cuts: number[]) {
  return figures(collectInBatches(runner, ...cuts));
}

/** Plays as the playground's Balance does. */
export function balanceRunner(game, seating) {
  return new Runner({ seed: 0, bots: ["random"], ...seating, collect: CHARTED, onFailure: "count" }, { game });
}
