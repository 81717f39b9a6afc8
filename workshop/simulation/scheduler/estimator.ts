import { RulesError } from "../../../dsl/source.ts";
import type { Specs } from "../collectors/registry.ts";
import type { Collected } from "../runner/collected.ts";
import type { JobRules, Plan } from "../runner/job.ts";
import type { Runner } from "../runner/runner.ts";
import { Run } from "./run.ts";
import type { RunContext } from "./scheduler.ts";
import { trainingsFor } from "./trainings.ts";

/** What a simulation or a comparison plays, and how it makes figures of that. The games may be played anywhere. */
export interface Estimator<Figures, Wanted extends Specs = Specs> {
  runner: Runner<Wanted>;
  figures(collected: Collected<Wanted>): Figures;
}

/** The same estimator, once its learnt bots are trained, on each side by that side's own rules. Throws as `trainingsOfTable` does. */
export async function trainedEstimator<Figures, Wanted extends Specs>(
  context: RunContext,
  estimator: Estimator<Figures, Wanted>,
  texts: JobRules,
  doing?: string,
): Promise<Estimator<Figures, Wanted>> {
  const { runner } = estimator;
  const { players, baselinePlayers = players, seed, bots } = runner.plan;
  const { game, baseline } = runner.rules;
  const requests = [{ rules: texts.rules, game, players, seed, bots }];
  if (baseline && texts.baseline)
    requests.push({ rules: texts.baseline, game: baseline, players: baselinePlayers, seed, bots });
  const [trainings, baselineTrainings] = (await trainingsFor(context, requests, doing)).map((each) => {
    if (each instanceof RulesError) throw each;
    return each;
  });
  return { ...estimator, runner: runner.trained({ trainings, baselineTrainings }) };
}

/** The figures of the games so far. If the rules went wrong, throws the earliest such game's PlayError: none is dropped. */
export function figuresOfRun<Figures, Wanted extends Specs>(
  estimator: Estimator<Figures, Wanted>,
  { error, collected = estimator.runner.play(0, 0) }: Pick<Run<Plan<Wanted>>, "error" | "collected">,
): Figures {
  if (error) throw error;
  if (collected.failures[0]) estimator.runner.rethrow(collected.failures[0]);
  return estimator.figures(collected);
}

const PROGRESS_REPORTS = 100;

/** For a caller that cannot wait for a promise: plays on its own thread, with no pause. */
export function estimateNow<Figures, Wanted extends Specs>(
  estimator: Estimator<Figures, Wanted>,
  games: number,
  onProgress?: (played: number) => void,
): Figures {
  const run = new Run(estimator.runner.plan, games, Math.ceil(games / PROGRESS_REPORTS));
  while (run.hasWork) {
    onProgress?.(run.played);
    const batch = run.take();
    run.add(batch, { collected: estimator.runner.play(batch.from, batch.to), milliseconds: 0 });
  }
  return figuresOfRun(estimator, run);
}
