import { type Command, Option } from "commander";
import { counted } from "../dsl/wording.ts";
import { ENGINES, type EngineName } from "../interpreter/engine.ts";
import { EXIT } from "./failures.ts";
import type { Batched, Job } from "./jobs.ts";
import { commaList, type GameOptions, wholeNumber } from "./options.ts";
import { printAside, withProgress } from "./terminal.ts";
import { MOST_WORKERS, Workers } from "./workers.ts";

export interface ManyGamesOptions extends GameOptions {
  games: number;
  bots?: string[];
  workers?: number;
  engine?: EngineName;
}

export function withBotsAndWorkers(command: Command): Command {
  return command
    .option(
      "--bots <names>",
      "one bot for every seat, or one for each with commas between (default: random)",
      commaList,
    )
    .option(
      "--workers <n>",
      "how many threads play (default: one for each core, in a long run)",
      wholeNumber(1, MOST_WORKERS),
    );
}

/** The flags of a command that plays one long run. */
export function withManyGamesOptions(command: Command): Command {
  return withBotsAndWorkers(command).addOption(
    new Option("--engine <name>", "the engine that plays (default: fast)").choices(ENGINES),
  );
}

/** Lends threads to `work`, with a signal that Ctrl-C aborts. A second Ctrl-C ends the command at once. */
export async function withWorkers<Result>(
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

/** Plays a run with a progress bar, and says how long that took, and whether Ctrl-C cut it short. */
export async function playShowingProgress(
  run: Batched,
  job: Job,
  { games, workers: count }: ManyGamesOptions,
): Promise<{ seconds: number; interrupted?: true }> {
  const started = performance.now();
  const caption = (): string => `${run.played.toLocaleString("en-US")} of ${counted(games, "game")}`;
  const seconds = await withWorkers(count, async (workers, signal) => {
    await withProgress((show) =>
      workers.play(run, job, games, { signal, onProgress: () => show(run.played / games, caption()) }),
    );
    return (performance.now() - started) / 1000;
  });
  if (run.notice) printAside(`note: ${run.notice}`);
  if (run.played === games) return { seconds };
  printAside(`Stopped after ${caption()}.`);
  return { seconds, interrupted: true };
}
