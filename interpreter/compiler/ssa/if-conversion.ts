import { type Block, bodiesOf, type Instruction } from "./instructions.ts";
import { liveIn } from "./liveness.ts";
import { isConstant, type Node, operandsOf } from "./nodes.ts";
import type { Values } from "./values.ts";

/**
 * A game's conditions turn on chance, so the processor guesses them badly, and a wrong guess costs about as much as this
 * many operations. Up to that, it is cheaper to work out both sides and pick one by arithmetic.
 */
const COST_OF_BRANCH = 20;

/** Of a long row of branches, the later ones are seldom reached, and hardly ever if one nearly always goes the same way. */
const MOST_IN_VAIN = { even: 120, lopsided: 40 };
const WIDEST_EVEN = 2 ** 15;

type Test = [condition: Node, holds: boolean];

/** The places where a block is left, in order, each with the conditions that it stands under. */
export function leavesIn(
  body: readonly Instruction[],
  block: Block,
  tests: Test[] = [],
): { instruction: Instruction; tests: Test[] }[] {
  return body.flatMap((instruction) => {
    if (instruction.is === "leave") return instruction.block === block ? [{ instruction, tests }] : [];
    return bodiesOf(instruction).flatMap((inner, arm) =>
      leavesIn(inner, block, instruction.is === "if" ? [...tests, [instruction.condition, arm === 0]] : tests),
    );
  });
}

function isJustNotNone({ shape, args: [operand], low, high, face }: Node): boolean {
  return (
    shape.is === "narrowed" &&
    operand?.low === 0 &&
    low === 1 &&
    high === operand.high &&
    face >= operand.face &&
    face > 0
  );
}

/** A number that could be almost anything is seldom just the one that is asked for. */
function isLopsided(condition: Node): boolean {
  const sides = operandsOf(condition, "is") ?? operandsOf(condition, "is not") ?? [];
  return sides.some(({ low, high }) => high - low > WIDEST_EVEN);
}

/** The instructions that a branch or a block needs, end to end, if they can all be run whichever way it goes. */
export function worthHoisting(
  [whole]: Instruction[],
  results: readonly Node[],
  locals: ReadonlyMap<object, Node>,
): Instruction[] | undefined {
  const plain: Instruction[] = [];
  const conditions: Node[] = [];
  const gather = (instruction: Instruction): boolean => {
    switch (instruction.is) {
      case "bind":
        plain.push(instruction);
        return !(instruction.node.acts && instruction.node.isPinned);
      case "guard":
        plain.push(instruction);
        return instruction.site !== undefined && !isConstant(instruction.failed);
      case "store":
        if (!instruction.spare || plain.some(({ is }) => is === "store") || whole?.is !== "if") return false;
        plain.push(instruction);
        return locals.get(instruction.spare[0]) === instruction.spare[1];
      case "move":
        return instruction.moves.length === 0;
      case "leave":
        return instruction.block === whole;
      case "if":
        conditions.push(instruction.condition);
        return instruction.body.every(gather) && instruction.otherwise.every(gather);
      case "block":
      case "loop":
      case "switch":
      case "return":
        return instruction === whole && bodiesOf(instruction).flat().every(gather);
    }
  };
  if (!whole || !gather(whole)) return undefined;
  const lists = plain.flatMap((instruction) => (instruction.is === "store" && instruction.only) || []);
  const { instructions } = liveIn(plain, [...results, ...conditions, ...lists]);
  const needed = plain.filter((instruction) => instructions.has(instruction));
  if (
    needed.some(
      (instruction) => instruction.is === "bind" && instruction.node.isPinned && !isJustNotNone(instruction.node),
    )
  )
    return undefined;
  const cost = needed.filter(
    (instruction) => instruction.is !== "bind" || instruction.node.shape.is !== "narrowed",
  ).length;
  const most = conditions.some(isLopsided) ? MOST_IN_VAIN.lopsided : MOST_IN_VAIN.even;
  return cost <= Math.min(most, COST_OF_BRANCH * conditions.length) ? needed : undefined;
}

export function hoist({ out, scope }: Values, instructions: readonly Instruction[]): void {
  for (const instruction of instructions) {
    out.push(instruction);
    if (instruction.is !== "bind") continue;
    const { node } = instruction;
    if (node.isPinned) Object.assign(node, { shape: { is: "raised" }, isPinned: false });
    if (node.key) scope.remember(node.key, node);
    if (node.shape.is === "narrowed") scope.learn(node.args[0] as Node, node);
  }
}
