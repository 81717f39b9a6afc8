import type { Lab } from "../../../workshop/lab/experiments/measure.ts";
import { type Bench, OrderRun } from "../../../workshop/lab/orders.ts";
import { openKeepingTexts } from "../../files/locate.ts";
import { withWholeRuns } from "./many-games.ts";
import { type GameOptions, originOf, withWarningsShown } from "./options.ts";

export interface LabOptions extends Omit<GameOptions, "players"> {
  games?: number;
  bots?: string[];
  workers?: number;
}

export function openLab(name: string, { variant, set }: LabOptions): Omit<Lab, "bench"> {
  const { game, rules } = openKeepingTexts(originOf(name, { variant, set }));
  return { game: withWarningsShown(game), rules };
}

/** Runs a study on all cores. Gives nothing if Ctrl-C leaves it with no result. */
export function study<Result>(
  options: LabOptions,
  work: (bench: Bench) => Promise<Result>,
): Promise<Result | undefined> {
  return withWholeRuns(options, (play) =>
    work(async (orders, doing) => {
      const run = new OrderRun(orders);
      await play(run, { is: "lab", orders }, orders.length, doing);
      return run.results();
    }),
  );
}
