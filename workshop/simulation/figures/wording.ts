import { seatOfId } from "../../../interpreter/view.ts";
import { amount, type FigureFormat, MOST_DIGITS, PERCENT } from "../../format/figures.ts";
import { canTell, type Estimate, FEWEST_GAMES, type Interval } from "../statistics/intervals.ts";

export const NO_INTERVAL = "cannot tell";

/** The ends gain decimals until they differ, so that only an interval with no width looks as if it had none. */
export function intervalInWords(interval: Interval, unit: FigureFormat): string {
  if (!canTell(interval)) return NO_INTERVAL;
  const { low, high } = interval;
  const shown = unit.value;
  if (low === high || shown(low) !== shown(high)) return `${shown(low)} to ${shown(high)}`;
  const [scale, sign] = unit === PERCENT ? [100, "%"] : [1, ""];
  const digits = Math.min(MOST_DIGITS, Math.ceil(-Math.log10((high - low) * scale)));
  return [low, high].map((end) => `${(end * scale).toFixed(digits)}${sign}`).join(" to ");
}

export function withInterval(estimate: Estimate, unit: FigureFormat): string {
  return `${unit.value(estimate.value)} (${intervalInWords(estimate, unit)})`;
}

/** An average, as `4.87 ± 0.04`. The margin is that of the interval's longer arm, and is never rounded down to nothing. */
export function withMargin(estimate: Estimate): string {
  const { value, low, high } = estimate;
  if (!canTell(estimate)) return `${amount(value)} (${NO_INTERVAL} how close that is)`;
  return `${amount(value)}\u00A0±\u00A0${amount(low === high ? 0 : Math.max(high - value, value - low, 0.01))}`;
}

export function changeInWords(interval: Interval, unit: FigureFormat): string {
  return canTell(interval) ? `${unit.change(interval.low)} to ${unit.change(interval.high)}` : NO_INTERVAL;
}

/** Why an average of so many games has no interval. */
export function whyNoInterval(games: number): string {
  return games < FEWEST_GAMES
    ? `an average needs ${FEWEST_GAMES} games`
    : "every game gave the same number, and a rare one could give any other";
}

export function botsInWords(bots: readonly string[]): string {
  return new Set(bots).size === 1 ? `${bots[0]} bots` : `bots ${bots.join(", ")}`;
}

/** Such as `humans (humans + dawn)`, so that a side's total is never taken for one outcome's share. */
export function sideInWords(id: string, outcomes: readonly string[]): string {
  const sum = outcomes.join(" + ");
  return outcomes.length < 2 ? id : id === outcomes.join("_or_") ? sum : `${id} (${sum})`;
}

/** A label's value for people, who count players from 1. */
export function valueInWords(id: string): string {
  const seat = seatOfId(id);
  return seat === undefined ? id : `player ${seat + 1}`;
}
