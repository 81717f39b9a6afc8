import { type Estimate, estimateOf, shareOf } from "../intervals.ts";
import type { Playtest } from "./columns.ts";

/** The games that were played under one version of the rules by one number of players. */
export interface PlaytestGroup {
  version: string;
  variants: string;
  players?: number;
  playtests: Playtest[];
}

/** The group that was played last comes first. */
export function groupsOf(playtests: readonly Playtest[]): PlaytestGroup[] {
  const groups = new Map<string, PlaytestGroup>();
  for (const playtest of playtests.toReversed()) {
    const { version, variants, players } = playtest;
    // A stamp covers the variants, however they were written down.
    const key = JSON.stringify([version || [variants], players]);
    const group = groups.get(key) ?? { version, variants, players, playtests: [] };
    group.variants ||= variants;
    group.playtests.push(playtest);
    groups.set(key, group);
  }
  return [...groups.values()];
}

/** How often each outcome came up, the commonest first. */
export function outcomeCounts(playtests: readonly Playtest[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { outcome } of playtests) counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  return new Map([...counts].sort((a, b) => b[1] - a[1]));
}

/** With Wilson's interval, which for a handful of games is as wide as it should be. */
export function playedShare(playtests: readonly Playtest[], outcome: string): Estimate | undefined {
  if (playtests.length === 0) return undefined;
  return estimateOf(shareOf(outcomeCounts(playtests).get(outcome) ?? 0, playtests.length));
}

export function medianMinutes(playtests: readonly Playtest[]): number | undefined {
  const times = playtests.flatMap(({ minutes }) => minutes ?? []).sort((a, b) => a - b);
  const middle = (times.length - 1) / 2;
  return times.length > 0 ? ((times[Math.floor(middle)] ?? 0) + (times[Math.ceil(middle)] ?? 0)) / 2 : undefined;
}
