import { greatest, max } from "d3-array";
import type { Difference } from "../figures/differences.ts";
import { canTell, Z } from "../statistics/intervals.ts";
import { type Attendance, isShare, type PanelFigure, type PanelTable } from "./tables.ts";

/**
 * How a figure moved for one member, beside the member for whom it surely moved most. `flat` and `less` are both surely
 * short of that: the first is sure to be small, and the second may be anything up to its interval's end.
 */
export type Movement = "up" | "down" | "flat" | "less" | "unclear";

/** A figure that a change has really moved for somebody. */
export interface Effect {
  players: number;
  figure: PanelFigure<Difference>;
  /** `unsettled`: the games show neither that it holds, nor that it depends on who plays. */
  is: "holds" | "depends" | "unsettled";
  /** The change for the member for whom it surely moved most. */
  delta: number;
  /** Of the members that count. */
  movements: { member: Attendance; change: Difference; is: Movement }[];
}

/** A change that no table would notice: two points of a share, or this part of an average. */
export const SLIGHT = 0.02;
const FALSE_ALARMS = 0.05;

/** How many times as long 95% intervals must be, for one chance in twenty that any of so many misleads. */
function stretchFor(comparisons: number): number {
  const twice = 2 * Math.log(Math.max(1, comparisons) / FALSE_ALARMS);
  return Math.max(1, Math.sqrt(twice - Math.log((twice * Math.PI) / 2)) / Z);
}

/** How far the interval reaches from the change, up or down. */
function armOf({ delta, low, high }: Difference, direction: number): number {
  return direction > 0 ? high - delta : delta - low;
}

/** The least size that a change can have. It is not above 0 for one that may be noise. */
function sureSize(change: Difference, stretch = 1): number {
  return canTell(change) ? Math.abs(change.delta) - stretch * armOf(change, -change.delta) : -Infinity;
}

function movementOf(change: Difference, lead: Difference, slight: number, stretch: number): Movement {
  if (!canTell(change)) return "unclear";
  const margin = stretch * Math.hypot(armOf(lead, -lead.delta), armOf(change, lead.delta));
  const isShort = (lead.delta - change.delta) * Math.sign(lead.delta) > margin;
  if (isShort && Math.max(-change.low, change.high) < Math.min(slight, sureSize(lead) / 2)) return "flat";
  if (sureSize(change) > 0 && (isShort || change.delta * lead.delta > 0)) return change.delta > 0 ? "up" : "down";
  return isShort ? "less" : "unclear";
}

function readingsThatCount(
  { members }: PanelTable<Difference>,
  { readings }: PanelFigure<Difference>,
): { member: Attendance; change: Difference }[] {
  return members.flatMap((member, at) => (readings[at] && !member.absence ? { member, change: readings[at] } : []));
}

function effectOn(table: PanelTable<Difference>, figure: PanelFigure<Difference>, stretch: number): Effect[] {
  const counted = readingsThatCount(table, figure);
  const lead = greatest(counted, ({ change }) => sureSize(change))?.change;
  if (!lead) return [];
  const isShared =
    counted.length > 1 && counted.every(({ change }) => sureSize(change) > 0 && change.delta * lead.delta > 0);
  if (!isShared && !counted.some(({ change }) => sureSize(change, stretch) > 0)) return [];
  const slight = SLIGHT * (isShare(figure) ? 1 : Math.max(Math.abs(lead.before), Math.abs(lead.after)));
  const betweenMembers = stretchFor((counted.length * (counted.length - 1)) / 2);
  const movements = counted.map((each) => ({ ...each, is: movementOf(each.change, lead, slight, betweenMembers) }));
  const others = movements.filter(({ is }) => is !== (lead.delta > 0 ? "up" : "down"));
  const hasSkill = counted.some(({ member }) => member.is === "learnt");
  const unlessDisputed = others.length === 0 && hasSkill ? "holds" : "unsettled";
  const is = others.some((each) => each.is !== "unclear") ? "depends" : unlessDisputed;
  return [{ players: table.players, figure, is, delta: lead.delta, movements }];
}

/** Who wins comes before averages, unless it barely moves. Lower goes first. */
export function rankOf({ figure, delta }: Effect): number {
  return isShare(figure) ? (Math.abs(delta) < SLIGHT ? 2 : 0) : figure.is === "aim" ? 0 : 1;
}

function sizeOf({ figure, delta, movements }: Effect): number {
  const level = max(movements, ({ change }) => Math.max(Math.abs(change.before), Math.abs(change.after)))!;
  return Math.abs(delta) / (isShare(figure) ? 1 : level);
}

/** Seats move together when a side's odds do, and one's gain is another's loss, so the one that moved most speaks for them. */
function isEcho(effect: Effect, earlier: readonly Effect[]): boolean {
  const { is } = effect.figure;
  const alike = earlier.filter(({ players }) => players === effect.players);
  if (is === "seat" && alike.some(({ figure }) => figure.is === "ending")) return true;
  return (is === "seat" || is === "aim") && alike.some((each) => each.figure.is === is);
}

/** What a change does, the weightiest first. Among so many figures some move by luck, and that is allowed for. */
export function effectsIn(tables: readonly PanelTable<Difference>[]): Effect[] {
  const comparisons = tables.flatMap((table) => table.figures.flatMap((figure) => readingsThatCount(table, figure)));
  const stretch = stretchFor(comparisons.length);
  return tables
    .flatMap((table) => table.figures.flatMap((figure) => effectOn(table, figure, stretch)))
    .sort((a, b) => rankOf(a) - rankOf(b) || sizeOf(b) - sizeOf(a))
    .filter((effect, at, all) => !isEcho(effect, all.slice(0, at)));
}
