import { itemsAt, type Routine } from "../../dsl/model.ts";
import { rulesError } from "../../dsl/source.ts";
import { HEAD } from "../ir/layout.ts";
import type { Procedure } from "../ir/lowered.ts";
import { chanceSize } from "../runtime/chance.ts";
import type { Machine } from "./machine.ts";

/**
 * Works out one of the program's entries on a copy of the game, so asking changes nothing. A single value comes as a list of one.
 * If it looks into a shuffled pile, `pick` stands in for chance.
 */
export function query(
  machine: Machine,
  routine: Routine,
  pick: (size: number) => number = () => 0,
  args: readonly number[] = [],
): number[] {
  const procedure = machine.program.entries.get(routine) as Procedure;
  const copy = machine.copy();
  copy.state[HEAD.budget] = machine.program.game.limits.steps;
  procedure.parameters.forEach((slot, index) => (copy.state[slot.at] = args[index] ?? 0));
  copy.start(procedure);
  while (copy.status === "chance") copy.settle(pick(chanceSize(copy)));
  return routine.result.is === "list"
    ? [...itemsAt(copy.state, procedure.result.at)]
    : [copy.state[procedure.result.at]!];
}

/** Throws a RulesError at the first invariant that does not hold. */
export function checkInvariants(machine: Machine): void {
  for (const { id, routine } of machine.program.game.invariants) {
    if (query(machine, routine)[0] === 0)
      throw rulesError(
        routine.span,
        `the invariant \`${id}\` does not hold`,
        "mend the rule that broke it; a variant that means to break it can `remove` it under `invariants`",
      );
  }
}
