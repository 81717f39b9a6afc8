import { HEAD } from "../../ir/layout.ts";
import type { Flow } from "../ssa/flow.ts";
import { ANY } from "../ssa/nodes.ts";
import type { Compilation, Cost, Unit } from "./context.ts";

/**
 * The reference interpreter counts every loop turn and call. Generated code only has to notice when that count might
 * pass the limit, and give up: so it is charged in advance, for the most that a long loop's turn or a long rule can
 * take, and short ones are counted in with the code round them. Its `budget` in the state is what it has been charged
 * since the last decision. What was charged before a decision and is still to be run is left out of the allowance.
 */
export function isLong({ program, hasRecursion }: Compilation, steps: number): boolean {
  return steps > Math.min(1_000_000, program.game.limits.steps) / (hasRecursion ? 1000 : 50);
}

/** What `build` costs, which is not added to the code round it. */
export function costOf(unit: Unit, build: () => void): Cost {
  const outer = unit.cost;
  const cost = (unit.cost = { own: 0, prepaid: 0, asks: false });
  build();
  unit.cost = outer;
  return cost;
}

export function addCost({ cost }: Unit, { own, prepaid, asks, isCharged }: Cost, times = 1): void {
  cost.own += own * times;
  cost.prepaid = Math.max(cost.prepaid, prepaid);
  cost.asks ||= asks;
  cost.isCharged ||= isCharged;
}

/** Charges here, and gives what is then left for the code round it to count. */
export function charge(flow: Flow, { own, prepaid, asks }: Cost): Cost {
  const total = flow.operate("+", flow.load("state", HEAD.budget, ANY), Math.min(own, 2 ** 29));
  flow.store("state", HEAD.budget, total);
  flow.guard(flow.operate(">", total, flow.bind({ is: "limit", name: "allowance" }, [], ANY)));
  return { own: 0, prepaid: asks ? own + prepaid : 0, asks, isCharged: true };
}

export function noteDecision({ flow, cost }: Unit): void {
  flow.store("state", HEAD.budget, 0);
  cost.asks = true;
}
