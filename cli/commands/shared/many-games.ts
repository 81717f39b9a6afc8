import { type Command, Option } from "commander";
import { counted } from "../../../dsl/source/wording.ts";
import { ENGINES, type EngineName } from "../../../interpreter/engine.ts";
import { Stopped } from "../../../workshop/lab/orders.ts";
import { EXIT } from "../../terminal/failures.ts";
import { printAside, printJson, withProgress } from "../../terminal/output.ts";
import type { Batched, Job } from "../../threads/jobs.ts";
import { MOST_WORKERS, Workers } from "../../threads/thread-pool.ts";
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

export function withBotsAndWorkers(command: Command): Command {
  return command
    .option(
      "--bots <names>",
      "one bot for every seat, or one for each with commas between (default: random)",
      commaList,
    )
    .option(...WORKERS_OPTION);
}

/** The flags of a command that plays one long run. */
export function withManyGamesOptions(command: Command): Command {
  return withBotsAndWorkers(command).addOption(
    new Option("--engine <name>", "the engine that plays (default: fast)").choices(ENGINES),
  );
}

/** Lends threads to `work`, with a signal that Ctrl-C aborts. A second Ctrl-C ends the command at once. */
async function withWorkers<Result>(
  count: number | undefined,
  work: (workers: Workers, signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const [workers, interruption] = [new Workers(count), new AbortController()];
  const interrupt = (): void => {
    process.exitCode = EXIT.interrupted;
    interruption.abort();
  };
  process.once("SIGINT", interrupt);
  try {
    return await work(workers, interruption.signal);
  } finally {
    process.off("SIGINT", interrupt);
    await workers.close();
  }
}

/** Adds the job's games to `run`, with `doing` beside the progress bar. Throws Stopped at Ctrl-C. */
type PlayAll = (run: Batched, job: Job, games: number, doing: string) => Promise<void>;

/** For work that needs many whole runs. Gives nothing, and says so, if Ctrl-C leaves it with no result. */
export async function withWholeRuns<Result>(
  { workers: count, json }: Pick<ManyGamesOptions, "workers" | "json">,
  work: (play: PlayAll) => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await withWorkers(count, (workers, signal) =>
      withProgress((show) =>
        work(async (run, job, games, doing) => {
          const onProgress = (done: number): void => show(done / games, doing);
          onProgress(0);
          await workers.play(run, job, games, { signal, onProgress });
          if (signal.aborted) throw new Stopped();
        }),
      ),
    );
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
    if (json) printJson({ interrupted: true });
    printAside("Stopped before there was a result.");
    return undefined;
  }
}

/** Plays a run with a progress bar, and says how long that took, and whether Ctrl-C cut it short. `doing` goes before the bar's caption. */
export async function playShowingProgress(
  run: Batched,
  job: Job,
  { games, workers: count }: ManyGamesOptions,
  doing?: string,
): Promise<{ seconds: number; interrupted?: true }> {
  const started = performance.now();
  const caption = (): string => `${run.played.toLocaleString("en-US")} of ${counted(games, "game")}`;
  const seconds = await withWorkers(count, async (workers, signal) => {
    await withProgress((show) =>
      workers.play(run, job, games, {
        signal,
        onProgress: () => show(run.played / games, doing ? `${doing}: ${caption()}` : caption()),
      }),
    );
    return (performance.now() - started) / 1000;
  });
  if (run.notice) printAside(`note: ${run.notice}`);
  if (run.played === games) return { seconds };
  printAside(`Stopped after ${caption()}.`);
  return { seconds, interrupted: true };
}
