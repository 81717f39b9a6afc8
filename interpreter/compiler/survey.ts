import type { Procedure, Slot, Step, Term } from "../ir/lowered.ts";

export function changesNothing({ routine, pauses }: Procedure): boolean {
  return routine.is === "definition" && !pauses;
}

/** Whether a step, not counting those inside it, may change a variable or a pile. */
export function changesGame(step: Step): boolean {
  return step.is === "call" ? !changesNothing(step.procedure) : ["assign", "move", "shuffle", "fix"].includes(step.is);
}

/** Whether a term means the same before and after steps that write these locals and these parts of the state. */
export function isSteady(term: Term, written: ReadonlySet<Slot>, parts: ReadonlySet<Slot> | "all"): boolean {
  const steady = (part: Term): boolean => isSteady(part, written, parts);
  switch (term.is) {
    case "constant":
      return true;
    case "slot":
      return !written.has(term.slot);
    case "read":
      return parts !== "all" && !parts.has(term.base) && !written.has(term.base) && steady(term.offset);
    case "operate":
      return steady(term.left) && steady(term.right);
    default:
      return false;
  }
}
