import { aims } from "./aims.ts";
import { byLabel } from "./by-label.ts";
import { cardUse } from "./card-use.ts";
import { cardWins } from "./card-wins.ts";
import type { Collector } from "./collector.ts";
import { coverage } from "./coverage.ts";
import { decisions } from "./decisions.ts";
import { distributions } from "./distributions.ts";
import { endings } from "./endings.ts";
import { forecasts } from "./forecasts.ts";
import { halfwayLeader } from "./halfway-leader.ts";
import { legend } from "./legend.ts";
import { offers } from "./offers.ts";
import { orders } from "./orders.ts";
import { pace } from "./pace.ts";
import { pairedTally } from "./paired-tally.ts";
import { picks } from "./picks.ts";
import { sequence } from "./sequence.ts";
import { tally } from "./tally.ts";
import { trials } from "./trials.ts";

const COLLECTORS = {
  aims,
  byLabel,
  cardUse,
  cardWins,
  coverage,
  decisions,
  distributions,
  endings,
  forecasts,
  halfwayLeader,
  legend,
  pace,
  offers,
  pairedTally,
  picks,
  sequence,
  tally,
  orders,
  trials,
};

type Collectors = typeof COLLECTORS;
export type CollectorName = keyof Collectors;

/** The collectors that are wanted, each with its spec. */
export type Specs = { [Name in CollectorName]?: Parameters<Collectors[Name]["start"]>[1] };

/** What each of them found, under its name. */
export type CollectorResults<Wanted extends Specs> = {
  [Name in keyof Wanted]: Parameters<Collectors[Name & CollectorName]["merge"]>[0] | Extract<Wanted[Name], undefined>;
};

/** The collectors whose figures have intervals, and so need the games of each training apart. */
const BY_TRAINING = ["byLabel", "cardWins", "distributions", "halfwayLeader", "pairedTally", "tally"] as const;

export type SpecsByTraining<Wanted extends Specs> = Pick<Wanted, keyof Wanted & (typeof BY_TRAINING)[number]>;

export function specsByTraining(specs: Specs): Specs {
  return Object.fromEntries(BY_TRAINING.map((name) => [name, specs[name]]));
}

export function collectorsIn(specs: Specs): [CollectorName, Collector<unknown, unknown>][] {
  const names = Object.keys(specs) as CollectorName[];
  return names.filter((name) => specs[name] !== undefined).map((name) => [name, COLLECTORS[name]]);
}
