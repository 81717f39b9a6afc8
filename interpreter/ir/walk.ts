import type { Slot } from "./layout.ts";
import type { Step } from "./lowered.ts";

/** The kinds of step that have no field with steps in it. */
type Leaf<Kind = Step> = Kind extends unknown
  ? [Extract<Kind[keyof Kind], Step[] | { body: Step[] }[]>] extends [never]
    ? Kind
    : never
  : never;

export function blocksOf(step: Step): Step[][] {
  if (step.is === "if") return [step.body, step.otherwise];
  if (step.is === "cases") return step.cases.map(({ body }) => body);
  if (step.is === "for" || step.is === "loop") return [step.body];
  step satisfies Leaf;
  return [];
}

/** These steps and all that are inside them. */
export function stepsIn(steps: readonly Step[], found: Step[] = []): Step[] {
  for (const step of steps) {
    found.push(step);
    for (const block of blocksOf(step)) stepsIn(block, found);
  }
  return found;
}

/** The local or list that a step gives a new value. */
export function writtenBy(step: Step): Slot | undefined {
  if (step.is === "set") return step.slot;
  if (step.is === "call" || step.is === "chance") return step.result;
  return "list" in step ? step.list : undefined;
}

const HOLDS_NO_SLOTS = new Set(["procedure", "variable", "fault", "span", "copied"]);

/** Every slot that these steps or terms name. */
export function slotsIn(part: unknown, found = new Set<Slot>()): Set<Slot> {
  if (typeof part !== "object" || part === null || part instanceof Int32Array) return found;
  if (!Array.isArray(part) && "at" in part) return found.add(part as Slot);
  for (const [key, inner] of Object.entries(part)) if (!HOLDS_NO_SLOTS.has(key)) slotsIn(inner, found);
  return found;
}
