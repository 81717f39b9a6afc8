import { groups } from "d3-array";
import type { Program } from "../../../interpreter/runtime.ts";
import { type CardWins, worthOf } from "../collectors/card-wins.ts";
import type { Totals } from "../collectors/tally.ts";
import type { Collected } from "../runner/collected.ts";
import { type Rate, rateOf } from "../statistics/intervals.ts";
import { SHARES, withSpread } from "../statistics/spread.ts";
import { type Figures, figuresOf } from "./figures.ts";

/** Closer looks at a simulation. Those at cards and at the halfway leader make it slower. */
export interface BreakdownOptions {
  /** The id of a label. */
  by?: string;
  cards?: boolean;
  /** True for the score sheet, or the id of a variable. */
  halfway?: string | true;
}

export interface Breakdown {
  by?: { label: string; values: Record<string, Figures> };
  /** By zone or variable, or by kind; and then by card. */
  cards?: Record<CardWins["is"], Record<string, Record<string, Rate>>>;
  /** Of the games that had one leader. */
  halfway?: Rate;
}

function winRates({ cardWins = [], trainings }: Collected, is: CardWins["is"]): Record<string, Record<string, Rate>> {
  const seen = [...cardWins.entries()].filter(([, card]) => card.is === is && card.players > 0);
  const rate = ([at, card]: [number, CardWins]): [string, Rate] => {
    const parts = trainings?.map((own) => ({ total: own.cardWins![at]!.wins, of: own.cardWins![at]!.players }));
    return [card.id, withSpread(rateOf(card.wins, card.players, worthOf(card)), parts, SHARES)];
  };
  return Object.fromEntries(
    groups(seen, ([, { where }]) => where).map(([where, own]) => [where, Object.fromEntries(own.map(rate))]),
  );
}

export function breakdownOf(program: Program, collected: Collected, label: string | undefined): Breakdown {
  const { byLabel = [], cardWins, halfwayLeader, trainings } = collected;
  const byTraining = (value: string): Totals[] | undefined =>
    trainings?.flatMap((own) => own.byLabel!.get(value) ?? []);
  const values = [...byLabel]
    .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
    .map(([value, totals]) => [value, figuresOf(program, totals, byTraining(value))] as const);
  const leads =
    halfwayLeader && trainings?.map((own) => ({ total: own.halfwayLeader!.wins, of: own.halfwayLeader!.games }));
  return {
    ...(label !== undefined && { by: { label, values: Object.fromEntries(values) } }),
    ...(cardWins && { cards: { dealt: winRates(collected, "dealt"), played: winRates(collected, "played") } }),
    ...(halfwayLeader && { halfway: withSpread(rateOf(halfwayLeader.wins, halfwayLeader.games), leads, SHARES) }),
  };
}
