import { bodiesOf, type Instruction } from "./instructions.ts";
import { isConstant, type Node } from "./nodes.ts";

/** The values that some code works out or changes. */
export function madeIn(body: readonly Instruction[], made = new Set<Node>()): Set<Node> {
  for (const instruction of body) {
    if (instruction.is === "bind") made.add(instruction.node);
    if (instruction.is === "move") for (const [variable] of instruction.moves) made.add(variable);
    for (const inner of bodiesOf(instruction)) madeIn(inner, made);
  }
  return made;
}

/** Splits a loop's turn into what is the same every time and can be done before the loop, and the rest. */
export function splitLoopInvariant(
  body: readonly Instruction[],
  carried: readonly Node[],
  changes: ReadonlySet<object>,
): [before: Instruction[], inside: Instruction[]] {
  const varying = new Set(carried);
  const before: Instruction[] = [];
  const inside: Instruction[] = [];
  const isInvariant = (instruction: Instruction, last: Instruction | undefined): boolean => {
    if (instruction.is === "guard")
      return instruction.site !== undefined && !isConstant(instruction.failed) && !varying.has(instruction.failed);
    if (instruction.is !== "bind") return false;
    const { shape, args, isPinned, region } = instruction.node;
    if (isPinned || args.some((arg) => varying.has(arg))) return false;
    if (shape.is === "narrowed") return last?.is === "guard" && before.at(-1) === last;
    return shape.is !== "load" || (region !== undefined && !changes.has(region));
  };
  for (const [index, instruction] of body.entries()) {
    if (isInvariant(instruction, body[index - 1])) {
      before.push(instruction);
    } else {
      inside.push(instruction);
      madeIn([instruction], varying);
    }
  }
  return [before, inside];
}
