import type { Program } from "../../../interpreter/ir/lowered.ts";
import { type CardWins, worthOf } from "../collectors/card-wins.ts";
import type { Collected } from "../runner/collected.ts";
import { groupedShare, type Share } from "../statistics/intervals.ts";
import { type Figures, figuresOf } from "./figures.ts";

/** Closer looks at a simulation. Those at cards and at the halfway leader make it slower. */
export interface BreakdownOptions {
  /** The id of a label. */
  by?: string;
  cards?: boolean;
  /** True for the score sheet, or the id of a variable. */
  halfway?: string | true;
}

/** `count` of the `of` players, or games, were wins. */
export type WinRate = Share & { of: number };

export interface Breakdown {
  by?: { label: string; values: Record<string, Figures> };
  /** By zone or variable, or by kind; and then by card. */
  cards?: Record<CardWins["is"], Record<string, Record<string, WinRate>>>;
  /** Of the games that had one leader. */
  halfway?: WinRate;
}

function winRate(wins: number, of: number, worth = of): WinRate {
  return of > 0 ? { of, ...groupedShare(wins, of, worth) } : { of, count: 0, share: 0, low: 0, high: 1 };
}

function winRates(cards: readonly CardWins[], is: CardWins["is"]): Record<string, Record<string, WinRate>> {
  const seen = cards.filter((card) => card.is === is && card.players > 0);
  const within = (place: string): [string, WinRate][] =>
    seen
      .filter(({ where }) => where === place)
      .map((each) => [each.id, winRate(each.wins, each.players, worthOf(each))]);
  const places = [...new Set(seen.map(({ where }) => where))];
  return Object.fromEntries(places.map((place) => [place, Object.fromEntries(within(place))]));
}

export function breakdownOf(program: Program, collected: Collected, label: string | undefined): Breakdown {
  const { byLabel = [], cardWins, halfwayLeader } = collected;
  const values = [...byLabel]
    .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
    .map(([value, totals]) => [value, figuresOf(program, totals)] as const);
  return {
    ...(label !== undefined && { by: { label, values: Object.fromEntries(values) } }),
    ...(cardWins && { cards: { dealt: winRates(cardWins, "dealt"), played: winRates(cardWins, "played") } }),
    ...(halfwayLeader && { halfway: winRate(halfwayLeader.wins, halfwayLeader.games) }),
  };
}
