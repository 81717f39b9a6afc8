import { seatOfId } from "../../interpreter/naming/naming.ts";
import { type CellValue, valueText } from "../authoring/tweak/grid.ts";
import { canTell, FEWEST_GAMES, type Interval } from "./intervals.ts";

/** Enough for one game in a thousand million. */
const MOST_DIGITS = 7;

/** What has happened at all is never written as 0.0%. */
export function percent(share: number): string {
  const digits = share > 0 ? Math.min(MOST_DIGITS, Math.max(1, Math.ceil(-Math.log10(share)) - 2)) : 1;
  return `${(share * 100).toFixed(digits)}%`;
}

export function amount(value: number): string {
  return value.toFixed(2);
}

export const NO_INTERVAL = "cannot tell";

/** The ends gain decimals until they differ, so that only an interval with no width looks as if it had none. */
export function intervalInWords(interval: Interval, isShare: boolean): string {
  if (!canTell(interval)) return NO_INTERVAL;
  const { low, high } = interval;
  const shown = isShare ? percent : amount;
  if (low === high || shown(low) !== shown(high)) return `${shown(low)} to ${shown(high)}`;
  const [scale, sign] = isShare ? [100, "%"] : [1, ""];
  const digits = Math.min(MOST_DIGITS, Math.ceil(-Math.log10((high - low) * scale)));
  return [low, high].map((end) => `${(end * scale).toFixed(digits)}${sign}`).join(" to ");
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

export function settingText(value: CellValue): string {
  return typeof value === "boolean" ? (value ? "on" : "off") : valueText(value);
}
