import type { Procedure, Slot, Step, Term } from "../ir/lowered.ts";

export function changesNothing({ routine, pauses }: Procedure): boolean {
  return routine.is === "definition" && !pauses;
}

/** Whether a step, not counting those inside it, may change a variable or a pile. */
export function changesGame(step: Step): boolean {
  return step.is === "call" ? !changesNothing(step.procedure) : ["assign", "move", "shuffle", "fix"].includes(step.is);
}

/** The local or list that a step gives a new value. */
export function writtenBy(step: Step): Slot | undefined {
  if (step.is === "set") return step.slot;
  if (step.is === "call" || step.is === "chance") return step.result;
  return "list" in step ? step.list : undefined;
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

const NOT_PARTS = new Set(["procedure", "variable", "fault", "span", "copied"]);

/** Every slot that these steps or terms name. */
export function slotsIn(part: unknown, found = new Set<Slot>()): Set<Slot> {
  if (typeof part !== "object" || part === null || part instanceof Int32Array) return found;
  if (!Array.isArray(part) && "at" in part) return found.add(part as Slot);
  for (const [key, inner] of Object.entries(part)) if (!NOT_PARTS.has(key)) slotsIn(inner, found);
  return found;
}
