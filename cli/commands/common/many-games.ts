import { type Command, Option } from "commander";
import { counted } from "../../../dsl/source.ts";
import { ENGINES, type EngineName } from "../../../interpreter/engine.ts";
import {
  DEFAULT_GAMES,
  type Estimator,
  figuresOfRun,
  type JobRules,
  jobOf,
  type Plan,
  Run,
  type RunContext,
  trainedEstimator,
  unlessStopped,
} from "../../../workshop/simulation.ts";
import { diskCache } from "../../files/training-cache.ts";
import { EXIT } from "../../terminal/failures.ts";
import { drawnCurves, meanCurve } from "../../terminal/learning.ts";
import { printJson, printStderr, withProgress } from "../../terminal/output.ts";
import { MOST_WORKERS, ThreadPool } from "../../threads/thread-pool.ts";
import { commaList, type GameOptions, wholeNumber } from "./options.ts";

export interface ManyGamesOptions extends GameOptions {
  games: number;
  bots?: string[];
  workers?: number;
  engine?: EngineName;
}

export const WORKERS_OPTION = [
  "--workers <n>",
  "how many threads play (default: one for each core, in a long run)",
  wholeNumber(1, MOST_WORKERS),
] as const;

export function gamesOption(about: string, size: "run" | "sample", least = 1): Option {
  const usual = `${DEFAULT_GAMES[size]}, or ${DEFAULT_GAMES.withSearch} with a search bot`;
  return new Option("--games <n>", `${about} (default: ${usual})`).argParser(wholeNumber(least));
}

export function withBotsAndWorkers(command: Command, usual = "random"): Command {
  return command
    .option(
      "--bots <names>",
      `such as random, learned, search or panel; one for every seat, or one for each with commas between (default: ${usual})`,
      commaList,
    )
    .option(...WORKERS_OPTION);
}

/** The flags of a command that plays one long run. */
export function withManyGamesOptions(command: Command, usualBots?: string): Command {
  return withBotsAndWorkers(command, usualBots).addOption(
    new Option("--engine <name>", "the engine that plays (default: fast)").choices(ENGINES),
  );
}

const CURVE_WIDTH = 20;
const INTERRUPTED = new Error("interrupted");

export function wasInterrupted(): boolean {
  return process.exitCode === EXIT.interrupted;
}

/** Lends `work` the threads, the cache of trainings, a progress bar, and a signal that Ctrl-C aborts. A second Ctrl-C ends the command at once. */
export async function withRunContext<Result>(
  workers: number | undefined,
  work: (context: Required<RunContext>) => Promise<Result>,
): Promise<Result> {
  const [scheduler, interruption] = [new ThreadPool(workers), new AbortController()];
  const interrupt = (): void => {
    process.exitCode = EXIT.interrupted;
    interruption.abort(INTERRUPTED);
  };
  process.once("SIGINT", interrupt);
  try {
    return await withProgress((show) => {
      const onProgress: RunContext["onProgress"] = (done, doing, curves) =>
        show(done, curves ? `${doing} ${drawnCurves([meanCurve(curves)], CURVE_WIDTH).join("")}` : doing);
      return work({ scheduler, signal: interruption.signal, cache: diskCache(), onProgress });
    });
  } finally {
    process.off("SIGINT", interrupt);
    await scheduler.close();
  }
}

/** For work that needs many whole runs. Gives nothing, and says so, if Ctrl-C leaves it with no result. */
export async function withWholeRuns<Result>(
  { workers, json }: Pick<ManyGamesOptions, "workers" | "json">,
  work: (context: RunContext) => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await withRunContext(workers, work);
  } catch (error) {
    if (error !== INTERRUPTED) throw error;
    if (json) printJson({ interrupted: true });
    printStderr("Stopped before there was a result.");
    return undefined;
  }
}

/**
 * Trains any learnt bots and plays one run, with a progress bar. Says how long that took, and whether Ctrl-C cut it
 * short: during training, that leaves the figures of no games. A whole run gives its `plan`, with the trainings. `doing` goes before the bar's caption.
 */
export async function playShowingProgress<Figures>(
  untrained: Estimator<Figures>,
  rules: JobRules,
  { games, workers }: Pick<ManyGamesOptions, "games" | "workers">,
  doing?: string,
): Promise<{ figures: Figures; plan?: Plan; seconds: number; interrupted?: true }> {
  const started = performance.now();
  const caption = (played: number): string => `${played.toLocaleString("en-US")} of ${counted(games, "game")}`;
  const prefixed = (text: string): string => (doing ? `${doing}: ${text}` : text);
  const played = await withRunContext(workers, async (context) => {
    const { scheduler, signal, onProgress } = context;
    const estimator = await unlessStopped(context, trainedEstimator(context, untrained, rules, prefixed("Training")));
    if (!estimator) return undefined;
    const run = new Run(jobOf(estimator.runner, rules), games);
    await scheduler.play([run], { signal, onProgress: (done) => onProgress(done, prefixed(caption(run.done))) });
    return { estimator, run, seconds: (performance.now() - started) / 1000 };
  });
  if (!played) {
    printStderr("Stopped during training, before any game was counted.");
    return {
      figures: figuresOfRun(untrained, { collected: undefined }),
      seconds: (performance.now() - started) / 1000,
      interrupted: true,
    };
  }
  const { estimator, run, seconds } = played;
  const figures = figuresOfRun(estimator, run);
  if (run.collected?.notice) printStderr(`note: ${run.collected.notice}`);
  if (run.played === games) return { figures, plan: estimator.runner.plan, seconds };
  printStderr(`Stopped after ${caption(run.played)}.`);
  return { figures, seconds, interrupted: true };
}
