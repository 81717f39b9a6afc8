import { sum } from "d3-array";
import type { Bot, Turn } from "./model/bot.ts";

/** Odds are raised to this power, so 100 to 1 becomes about 5 to 1. */
const POWER = 1 / 3;
/** Of its picks, the share that are made without a thought, which is how it overlooks even what is certain. */
const SLIPS = 0.1;
const DRAWS = 2 ** 24;

/** A beginner: it leans the way that a bot does, and less firmly. So it often takes the second best, and seldom the worst. */
export function softened(bot: Bot): Bot {
  const odds = (turn: Turn): number[] => {
    const weights = bot.odds!(turn).map((share) => share ** POWER);
    const total = sum(weights);
    return weights.map((weight) => ((1 - SLIPS) * weight) / total + SLIPS / weights.length);
  };
  return {
    id: bot.id,
    watches: bot.watches,
    odds,
    choose: (turn) => {
      let left = turn.below(DRAWS) / DRAWS;
      const picked = odds(turn).findIndex((share) => (left -= share) < 0);
      return picked < 0 ? turn.options - 1 : picked;
    },
  };
}
