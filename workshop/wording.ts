import { seatOfId } from "../interpreter/naming.ts";
import { type CellValue, valueText } from "./tweak/grid.ts";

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
