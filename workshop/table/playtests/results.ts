import { median } from "d3-array";
import { counted } from "../../../dsl/source.ts";
import { type Estimate, estimateOf, shareOf } from "../../simulation/statistics/intervals.ts";
import type { Playtest } from "./columns.ts";

/** The games that were played under one version of the rules by one number of players, and of bots among them. */
export interface PlaytestGroup {
  version: string;
  variants: string;
  players?: number;
  bots?: number;
  playtests: Playtest[];
}

/** The group that was played last comes first. */
export function groupsOf(playtests: readonly Playtest[]): PlaytestGroup[] {
  const groups = new Map<string, PlaytestGroup>();
  for (const playtest of playtests.toReversed()) {
    const { version, variants, players, bots } = playtest;
    // A stamp covers the variants, however they were written down.
    const key = JSON.stringify([version || [variants], players, bots ?? 0]);
    const group = groups.get(key) ?? { version, variants, players, bots, playtests: [] };
    group.variants ||= variants;
    group.playtests.push(playtest);
    groups.set(key, group);
  }
  return [...groups.values()];
}

/**
 * The ways of counting games, from the likest to these rules and this table to the least like.
 * A game in which a bot had a seat is not one that people played, and is only ever counted apart.
 */
export function scopesOf(
  playtests: readonly Playtest[],
  version: string | undefined,
  players: number,
): { name: string; games: Playtest[]; hasBots?: true }[] {
  const byPeople = playtests.filter(({ bots }) => !bots);
  const alike = byPeople.filter((game) => game.version === version);
  const withBots = playtests.filter(({ bots }) => bots);
  return [
    { name: `These rules, ${counted(players, "player")}`, games: alike.filter((game) => game.players === players) },
    { name: "These rules", games: alike },
    { name: withBots.length > 0 ? "All without bots" : "All", games: byPeople },
    ...(withBots.length > 0 ? [{ name: "With bots", games: withBots, hasBots: true as const }] : []),
  ];
}

/** How often each outcome came up, the commonest first. */
export function outcomeCounts(playtests: readonly Playtest[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { outcome } of playtests) counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  return new Map([...counts].sort((a, b) => b[1] - a[1]));
}

export function playedShare(playtests: readonly Playtest[], outcome: string): Estimate | undefined {
  if (playtests.length === 0) return undefined;
  return estimateOf(shareOf(outcomeCounts(playtests).get(outcome) ?? 0, playtests.length));
}

export function medianMinutes(playtests: readonly Playtest[]): number | undefined {
  return median(playtests, ({ minutes }) => minutes);
}
