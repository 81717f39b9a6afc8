import { HEAD, maskOf } from "../../../interpreter/runtime.ts";
import type { Collector } from "./collector.ts";

export interface Ending {
  index: number;
  outcome: number;
  /** A bit for each seat. */
  winners: number;
  decisions: number;
  labels: number[];
}

/** How each game ended, but for those that failed. It grows with the games, so it is for runs of a limited size. */
export const endings: Collector<true, Ending[]> = {
  start() {
    const list: Ending[] = [];
    return {
      add: ({ program: { game, layout }, state }, index) =>
        list.push({
          index,
          outcome: state[HEAD.outcome]!,
          winners: state[HEAD.winners]!,
          decisions: state[HEAD.decisions]!,
          labels: game.labels.map(({ routine }, label) => state[layout.labels.at + label]! & maskOf(routine.result)),
        }),
      result: () => list,
    };
  },
  merge(list, later) {
    for (const ending of later) list.push(ending);
  },
};
