import { appraise, fillPayoffs, type Plan, type Policy, planOf, uniformPolicy } from "./best-response.ts";
import type { GameTree } from "./game-tree.ts";
import type { Work } from "./work.ts";

export interface Found {
  policy: Policy;
  iterations: number;
}

/**
 * Counterfactual regret minimisation, with the seats taking turns, and the discounts that Brown and Sandholm recommend in
 * "Solving Imperfect-Information Games via Discounted Regret Minimization" (2019): α = 3/2, β = 0 and γ = 2.
 */
class Regrets {
  iterations = 0;
  private readonly policy: Policy;
  private readonly plan: Plan;
  private readonly regrets: Float64Array;
  private readonly values: Float64Array;
  private readonly summedPlans: Float64Array;

  constructor(private readonly tree: GameTree) {
    this.policy = uniformPolicy(tree);
    this.plan = planOf(tree, this.policy);
    this.regrets = new Float64Array(tree.sequences);
    this.values = new Float64Array(tree.sequences);
    this.summedPlans = new Float64Array(tree.sequences);
  }

  private update(seat: number, keptOfGains: number): void {
    const { tree, policy, plan, regrets, values } = this;
    const { count, seat: seats, first, previous } = tree.states;
    fillPayoffs(tree, plan, seat, values);
    for (let state = count - 1; state >= 0; state--) {
      if (seats[state] !== seat) continue;
      const from = first[state]!;
      const to = first[state + 1]!;
      let expected = 0;
      for (let at = from; at < to; at++) expected += policy[at]! * values[at]!;
      values[previous[state]!]! += expected;
      let total = 0;
      for (let at = from; at < to; at++) {
        const regret = regrets[at]! + values[at]! - expected;
        regrets[at] = regret * (regret > 0 ? keptOfGains : 0.5);
        total += Math.max(0, regrets[at]!);
      }
      for (let at = from; at < to; at++) policy[at] = total > 0 ? Math.max(0, regrets[at]!) / total : 1 / (to - from);
    }
    planOf(tree, policy, plan);
  }

  iterate(): void {
    const { tree, plan, summedPlans } = this;
    const turn = ++this.iterations;
    for (let at = 0; at < plan.length; at++) summedPlans[at]! += turn * turn * plan[at]!;
    const grown = turn * Math.sqrt(turn);
    for (let seat = 0; seat < tree.program.players; seat++) this.update(seat, grown / (grown + 1));
  }

  /** It is the average that nears an equilibrium, while the latest policy may circle round it. */
  average(): Policy {
    const { tree, summedPlans } = this;
    const { count, first, previous } = tree.states;
    const policy = uniformPolicy(tree);
    for (let state = 0; state < count; state++) {
      const total = summedPlans[previous[state]!]!;
      if (total > 0) for (let at = first[state]!; at < first[state + 1]!; at++) policy[at] = summedPlans[at]! / total;
    }
    return policy;
  }
}

/** Appraising costs as much as an iteration or two, so it waits for a few of them, and for a share of those so far. */
const BETWEEN_APPRAISALS = { least: 10, share: 0.02 };

/** An exploitability to get down to, and the most iterations that it is worth. */
export interface Goal {
  target: number;
  most: number;
}

/** Iterates until each goal is reached or given up, or it is stopped, and gives the least exploitable policy that it met. */
export function* discountedCfr(tree: GameTree, goals: readonly Goal[], signal?: AbortSignal): Work<Found> {
  const regrets = new Regrets(tree);
  let policy = uniformPolicy(tree);
  const start = appraise(tree, policy).exploitability;
  let [least, appraisedAt] = [start, 0];
  const isPursued = ({ target, most }: Goal): boolean => least > target && regrets.iterations < most;
  for (let goal = goals.find(isPursued); goal && !signal?.aborted; goal = goals.find(isPursued)) {
    const { target, most } = goal;
    const done = Math.max(regrets.iterations / most, Math.log(start / least) / Math.log(start / target));
    yield { done, doing: "Looking for the best play" };
    regrets.iterate();
    const { iterations } = regrets;
    const isDue = iterations - appraisedAt >= Math.max(BETWEEN_APPRAISALS.least, BETWEEN_APPRAISALS.share * iterations);
    if (!isDue && iterations < most && !signal?.aborted) continue;
    appraisedAt = iterations;
    const average = regrets.average();
    const { exploitability } = appraise(tree, average);
    if (exploitability < least) [policy, least] = [average, exploitability];
  }
  return { policy, iterations: regrets.iterations };
}
