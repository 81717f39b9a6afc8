import type { Execution } from "../runtime/execution.ts";

/** What running a step leads to. A positive number is the label of a loop to break out of. */
export const GO_ON = 0;
export const RETURN = -1;
/** The rules wait for a player or for chance, or the game is over. */
export const HALT = -2;

type Runnable = (exec: Execution) => number;

/** A step, ready to run. One that holds pause points can also be entered at any of them. */
export interface Code {
  run: Runnable;
  points: readonly number[];
  resume(exec: Execution, point: number): number;
}

export function plain(run: Runnable): Code {
  return { run, points: [], resume: () => GO_ON };
}

/** A step that always goes on to the next. */
export function effect(act: (exec: Execution) => void): Code {
  return plain((exec) => {
    act(exec);
    return GO_ON;
  });
}

function holders(codes: readonly Code[]): Map<number, number> {
  return new Map(codes.flatMap((code, index) => code.points.map((point): [number, number] => [point, index])));
}

export function sequence(codes: readonly Code[]): Code {
  if (codes.length === 1) return codes[0] as Code;
  const runs = codes.map((code) => code.run);
  const holder = holders(codes);
  const runFrom = (exec: Execution, first: number): number => {
    for (let index = first; index < runs.length; index++) {
      const signal = runs[index]!(exec);
      if (signal !== GO_ON) return signal;
    }
    return GO_ON;
  };
  return {
    run: (exec) => runFrom(exec, 0),
    points: [...holder.keys()],
    resume: (exec, point) => {
      const index = holder.get(point)!;
      return codes[index]!.resume(exec, point) || runFrom(exec, index + 1);
    },
  };
}

/** `run` picks one of the branches; resuming goes back into the one that holds the point. */
export function branching(branches: readonly Code[], run: Runnable): Code {
  const holder = holders(branches);
  return {
    run,
    points: [...holder.keys()],
    resume: (exec, point) => branches[holder.get(point)!]!.resume(exec, point),
  };
}
