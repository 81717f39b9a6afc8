import type { Procedure, Step } from "../../ir/lowered.ts";
import { stepsIn } from "../../ir/walk.ts";
import type { Context } from "./context.ts";
import { isPure } from "./effects.ts";
import { addCost, costOf } from "./step-costs.ts";

/** V8 does not optimise a function of more than about 5,000 statements, and is slow to optimise one near that. */
const ROOM_IN_FUNCTION = 1000;
const ALWAYS_FITS = 8;

/**
 * Writes a loop or a call out in place, and keeps the result if it comes to no more than `longest` statements.
 * One that came out too long is not tried again. `build` may say early that it is too long.
 */
export function writeOut(
  { flow, unit, shared }: Context,
  what: Step | string,
  longest: number,
  build: () => boolean,
): boolean {
  if (shared.tooLong.has(what) || shared.interned.made > shared.patience) return false;
  const before = unit.size;
  let [isWhole, cost] = [false, unit.cost];
  const fragment = flow.fragment(() => {
    cost = costOf(unit, () => (isWhole = build()));
  });
  const size = isWhole ? flow.sizeOf(fragment) : Number.POSITIVE_INFINITY;
  const fits = size <= Math.min(longest, Math.max(ALWAYS_FITS, ROOM_IN_FUNCTION - before));
  unit.size = fits ? before + size : before;
  if (size > longest) shared.tooLong.add(what);
  if (fits) {
    flow.adopt(fragment);
    addCost(unit, cost);
  }
  return fits;
}

const weights = new WeakMap<readonly Step[], number>();
/** A definition often folds away to little, and a rule seldom. */
const HEAVIEST_INLINED = { definition: 150, rule: 50 };

export function isWorthInlining(procedure: Procedure): boolean {
  const heaviest = isPure(procedure) ? HEAVIEST_INLINED.definition : HEAVIEST_INLINED.rule;
  return !procedure.stack && weightOf(procedure.body) <= heaviest;
}

/** How many steps there are in some, with the calls that may be written out. It foretells what is not worth trying. */
export function weightOf(steps: readonly Step[]): number {
  const inner = (step: Step): number =>
    step.is === "call" && isWorthInlining(step.procedure) ? weightOf(step.procedure.body) : 0;
  const weight = weights.get(steps) ?? stepsIn(steps).reduce((sum, step) => sum + 1 + inner(step), 0);
  weights.set(steps, weight);
  return weight;
}
