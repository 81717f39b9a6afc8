import { dirname } from "node:path";
import type { Command } from "commander";
import { printable, UsageError } from "../dsl/diagnostic.ts";
import type { Game } from "../interpreter/game.ts";
import type { Lab } from "../workshop/lab/measure.ts";
import { type Bench, OrderRun, Stopped } from "../workshop/lab/orders.ts";
import { kindOfPath } from "./disk.ts";
import { openKeepingTexts } from "./locate.ts";
import { withBotsAndWorkers, withWorkers } from "./many-games.ts";
import {
  GAME_ARGUMENT,
  type GameOptions,
  JSON_OPTION,
  originOf,
  wholeNumber,
  withRuleOptions,
  withWarningsShown,
} from "./options.ts";
import { paint, print, printAside, printJson, withProgress } from "./terminal.ts";

export interface LabOptions extends Omit<GameOptions, "players"> {
  games?: number;
  bots?: string[];
  workers?: number;
}

/** The argument and the flags that `sweep`, `tune` and `audit` share. */
export function labCommand(program: Command, name: string): Command {
  return withBotsAndWorkers(withRuleOptions(program.command(name).argument("<game>", GAME_ARGUMENT)))
    .option("--seed <n>", "the same seed gives the same games", wholeNumber())
    .option(...JSON_OPTION);
}

export function openLab(name: string, { variant, set }: LabOptions): Omit<Lab, "bench"> {
  const { game, rules } = openKeepingTexts(originOf(name, { variant, set }));
  return { game: withWarningsShown(game), rules };
}

/** Runs a study on all cores, under a progress bar. Gives nothing, and says so, if Ctrl-C leaves it with no result. */
export async function study<Result>(
  { workers: count, json }: LabOptions,
  work: (bench: Bench) => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await withWorkers(count, (workers, signal) =>
      withProgress((show) =>
        work(async (orders, doing) => {
          const run = new OrderRun(orders);
          const onProgress = (done: number): void => show(done / orders.length, doing.padEnd(40));
          onProgress(0);
          await workers.play(run, { is: "lab", orders }, orders.length, { signal, onProgress });
          if (signal.aborted) throw new Stopped();
          return run.results();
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

/** Refuses, before any game is played, a path that could not be written afterwards. */
export function checkWritable(path: string | undefined): void {
  if (path === undefined) return;
  if (path === "" || kindOfPath(path) === "folder") throw new UsageError(`${path || "."} is a folder: name a file`);
  if (kindOfPath(dirname(path)) !== "folder")
    throw new UsageError(`${path} cannot be written: its folder is not there`);
}

export function printHeading({ name, origin }: Game): void {
  const changes = [...origin.variants, ...origin.set];
  print(paint.bold(printable(`${name}${changes.length > 0 ? ` with ${changes.join(", ")}` : ""}`)));
}
