import { type Diagnostic, RulesError } from "../../dsl/source/diagnostic.ts";
import { type RuleTexts, type Sources, sourcesFrom } from "../../dsl/source/files.ts";
import { ParseCache } from "../../dsl/source/parse-cache.ts";
import { Game } from "../../interpreter/game.ts";
import { type Seating } from "../bots/seating.ts";
import type { Totals } from "../simulation/collectors/tally.ts";
import { isSearch } from "../simulation/runner/defaults.ts";
import { Run } from "../simulation/simulate.ts";
import { type Attempts, firstError, invariantTester } from "./audit/failures.ts";
import { type Scan, Scanner } from "./audit/scan.ts";

/** What each sort of order gives. */
export interface Results {
  tally: Totals | { error: Diagnostic };
  scan: Scan;
  invariants: Attempts;
}

/** Some games to play, as plain data for any thread. The result depends on nothing else. */
export interface Order<Is extends keyof Results = keyof Results> extends Seating {
  is: Is;
  rules: RuleTexts;
  from: number;
  to: number;
}

/**
 * Carries orders out, wherever and however it likes, and gives their results in order. `doing` is for a progress bar.
 * One that is stopped early throws `Stopped`.
 */
export type Bench = <Is extends keyof Results>(orders: Order<Is>[], doing: string) => Promise<Results[Is][]>;

export class Stopped extends Error {
  override name = "Stopped";
}

const memory = new ParseCache();

/** Rules that differ in one small file are loaded again and again, so the other files are parsed only once. */
export function sourcesOfTexts(rules: RuleTexts): Sources {
  const sources = sourcesFrom(rules);
  return { ...sources, files: { ...sources.files, memory } };
}

type Player = (from: number, to: number) => Results[keyof Results];

function playerFor({ is, rules, players, seed, bots }: Order): Player {
  const load = (): Game => Game.from(sourcesOfTexts(rules));
  const seating = { players, seed, bots };
  switch (is) {
    case "tally": {
      const run = new Run(load(), { ...seating, games: 1 });
      return (from, to) => run.play(from, to);
    }
    case "scan": {
      const scanner = new Scanner(load, seating);
      return (from, to) => scanner.scan(from, to);
    }
    case "invariants":
      return invariantTester(load(), seating);
  }
}

/** An engine takes some thousand games to reach its speed, so the last one is kept for the next order. */
let latest: { key: string; play: Player } | undefined;

export function carryOut<Is extends keyof Results>(order: Order<Is>): Results[Is] {
  const key = JSON.stringify({ ...order, from: 0, to: 0 });
  try {
    if (latest?.key !== key) latest = { key, play: playerFor(order) };
    return latest.play(order.from, order.to) as Results[Is];
  } catch (error) {
    if (error instanceof RulesError && order.is === "tally") return { error: firstError(error) } as Results[Is];
    throw error;
  }
}

/** A bench on the caller's own thread. `done` goes from 0 to 1 within each piece of work. */
export function benchHere(onProgress?: (done: number, doing: string) => void): Bench {
  return async (orders, doing) =>
    orders.map((order, at) => {
      onProgress?.(at / orders.length, doing);
      return carryOut(order);
    });
}

/** Cuts an order into pieces of a second or so, which threads can share and a person can stop between. */
export function inPieces<Is extends keyof Results>(order: Order<Is>): Order<Is>[] {
  const isFast = order.is !== "invariants" && order.bots.every((bot) => bot === "random");
  const size = order.bots.some(isSearch) ? 4 : isFast ? 2_500 : 100;
  return Array.from({ length: Math.ceil((order.to - order.from) / size) }, (_, piece) => {
    const from = order.from + piece * size;
    return { ...order, from, to: Math.min(order.to, from + size) };
  });
}

/** Orders in the shape of a run of games, which is how the command's threads share work. */
export class OrderRun<Is extends keyof Results> {
  private readonly done = new Map<number, Results[Is]>();

  constructor(private readonly orders: readonly Order<Is>[]) {}

  get played(): number {
    return this.done.size;
  }

  play(from: number, to: number): [number, Results[Is]][] {
    return this.orders.slice(from, to).map((order, at) => [from + at, carryOut(order)]);
  }

  add(results: [number, Results[Is]][]): void {
    for (const [at, result] of results) this.done.set(at, result);
  }

  /** Once all have been added. */
  results(): Results[Is][] {
    return this.orders.map((_, at) => this.done.get(at)!);
  }
}
