import type { Collector } from "./collector.ts";

/** What bots that think chose at each decision, by the game's index. A later job replays these, and asks no bot again. */
export type Picks = Record<number, readonly number[]>;

/** Keeps the first games' picks, about as many as the spec says. Only a game's own index and length settle if it is kept. */
export const picks: Collector<number, Picks> = {
  start(setup, most) {
    const kept: Picks = {};
    const keep = (index: number): void => {
      const options = setup.picksOf(index);
      if (options && index * options.length < most) kept[index] = options;
    };
    return { add: (_, index) => keep(index), addFailed: keep, result: () => kept };
  },
  merge: (kept, later) => Object.assign(kept, later),
};
