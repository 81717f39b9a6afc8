import { isMark, type Kind } from "../../../dsl/model.ts";
import { audienceAt, type Execution, PILE, type VariableLayout } from "../../../interpreter/runtime.ts";
import type { Deal } from "./checkpoints.ts";

/** Whether each of a variable's values that the seat cannot see is as it was before set-up. */
function holdsNoSecret({ program, state }: Execution, seat: number, layout: VariableLayout): boolean {
  const { variable, slot, stride, extents } = layout;
  for (let index = 0; index * stride < slot.size; index++) {
    const at = slot.at + index * stride;
    const isSeen = isMark(variable)
      ? variable.seenBy === "everyone"
      : audienceAt(variable.seenBy, extents, index, program.players) & (1 << seat);
    for (let item = 0; !isSeen && item <= (stride > 1 ? state[at]! : 0); item++)
      if (state[at + item] !== program.initial[at + item]) return false;
  }
  return true;
}

/** Call it while chance is drawing from `size` cards. It is a deal if they are all the cards of their kind that the seat cannot see. */
export function dealAt(table: Execution, seat: number, kind: Kind, size: number): Deal | undefined {
  const { program, state } = table;
  const unseen = program.layout.places.filter(({ seen }) => !(seen & (1 << seat)));
  const ofKind = unseen.filter(({ zone }) => zone.holds === kind);
  if (ofKind.reduce((cards, { at }) => cards + state[at + PILE.size]!, 0) !== size) return undefined;
  const isFresh =
    unseen.every(({ at }) => state[at + PILE.bagEnd]! - state[at + PILE.bagStart]! === state[at + PILE.size]) &&
    [...program.layout.variables.values()].every((layout) => holdsNoSecret(table, seat, layout));
  return isFresh ? "fresh" : "partial";
}
