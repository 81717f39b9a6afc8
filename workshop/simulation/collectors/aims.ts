import { aimOf } from "../../../interpreter/runtime.ts";
import type { Collector } from "./collector.ts";

/** What each game was worth to one seat, in order, so that two runs with the same luck can be paired. The spec is the seat. */
export const aims: Collector<number, number[]> = {
  start(_, seat) {
    const found: number[] = [];
    return { add: (ended) => void found.push(aimOf(ended, seat)), result: () => found };
  },
  merge(found, later) {
    for (const aim of later) found.push(aim);
  },
};
