import type { Flow } from "../ssa/flow.ts";
import type { Block, Instruction } from "../ssa/instructions.ts";
import { madeIn } from "../ssa/loop-invariants.ts";
import { bounded, isConstant, isTruth, type Node, operandsOf } from "../ssa/nodes.ts";
import { lowestMember } from "./bits.ts";

/**
 * Many a loop asks a quick question of each item before it does any work, and the processor cannot guess the answers.
 * So the question is asked of all the items first, with no branch, and the counter then skips the turns that would be idle.
 *
 *     any(space where space.is_free and can_perform(space.card))
 */

const MOST_TURNS = 16;
const MOST_WORK_FOR_ITEM = 8;

/** A counting loop that has been made but not yet put anywhere. */
export interface CountingLoop {
  /** It opens with the test for leaving, and ends by moving each variable on. */
  body: Instruction[];
  counter: Node;
  variables: readonly Node[];
  turns: number;
  /** The only regions of the state that it may change. */
  changes: ReadonlySet<object>;
}

/** Works a value of a turn out again, from others that are `given`. Undefined if it rests on anything else in the loop. */
type Replay = (node: Node, given: Map<Node, Node | undefined>) => Node | undefined;

function replayer(flow: Flow, { body, changes }: CountingLoop): Replay {
  const inside = madeIn(body);
  const remade = (node: Node, [a, b, c]: Node[]): Node | undefined => {
    const { shape, region, isPinned } = node;
    if (shape.is === "operate") return flow.operate(shape.operator, a!, b!);
    if (shape.is === "select") return flow.select(a!, b!, c!);
    if (!a || (isPinned && !isConstant(a))) return undefined;
    if (shape.is === "narrowed") return a;
    if (shape.is === "raised") return flow.operate("|", a, flow.not(a));
    if (shape.is === "table") return flow.table(shape.values, flow.operate("-", a, shape.first));
    const isSteady = shape.is === "load" && region && !changes.has(region);
    return isSteady ? flow.load(shape.memory, a, node, region, false) : undefined;
  };
  const replay: Replay = (node, given) => {
    if (!inside.has(node) && !given.has(node)) return node;
    if (!given.has(node)) {
      const args = node.args.map((arg) => replay(arg, given));
      given.set(node, args.includes(undefined) ? undefined : remade(node, args as Node[]));
    }
    return given.get(node);
  };
  return replay;
}

/** Whether a turn is sure to change nothing but the counter, and to go on to the next. */
function isIdle(
  { body, counter, variables }: CountingLoop,
  replay: Replay,
  given: Map<Node, Node | undefined>,
): boolean {
  const known = (node: Node): number | undefined => {
    const value = replay(node, given);
    return value && isConstant(value) ? value.low : undefined;
  };
  const take = (instruction: Instruction): boolean | Block => {
    switch (instruction.is) {
      case "bind":
        return !instruction.node.acts;
      case "guard":
        return known(instruction.failed) === 0;
      case "if": {
        const holds = known(instruction.condition);
        return holds !== undefined && follow(holds ? instruction.body : instruction.otherwise);
      }
      case "block": {
        const end = follow(instruction.body);
        return end === instruction || end;
      }
      case "leave":
        return instruction.block;
      case "move": {
        const values = instruction.moves.map(([, value]) => replay(value, given));
        instruction.moves.forEach(([variable], index) => given.set(variable, values[index]));
        return true;
      }
      case "store":
      case "switch":
      case "loop":
      case "return":
        return false;
    }
  };
  const follow = (instructions: readonly Instruction[]): boolean | Block =>
    instructions.reduce<boolean | Block>((end, instruction) => (end === true ? take(instruction) : end), true);
  return follow(body) === true && variables.every((each) => each === counter || given.get(each) === each);
}

/** The conditions of the branches that a turn comes to first. */
function conditionsIn(body: readonly Instruction[]): Node[] {
  return body.flatMap((each) =>
    each.is === "if" ? each.condition : each.is === "block" ? conditionsIn(each.body) : [],
  );
}

/** Conditions that must each come out as is said, if this one is to. */
function partsOf(condition: Node, holds: boolean): [Node, boolean][] {
  const [opposite, zero] = operandsOf(condition, "is") ?? [];
  if (opposite && zero && isTruth(opposite) && isConstant(zero, 0)) return partsOf(opposite, !holds);
  return operandsOf(condition, holds ? "&" : "|")?.every(isTruth)
    ? condition.args.flatMap((side) => partsOf(side, holds))
    : [[condition, holds]];
}

/** A bit for each turn that may do something, unless that cannot be told, or not cheaply. */
function busyTurns(flow: Flow, loop: CountingLoop): Node | undefined {
  const { body, counter, variables, turns } = loop;
  const [replay, [, question]] = [replayer(flow, loop), conditionsIn(body)];
  const inEachTurn = (...given: [Node, Node | undefined][]): Map<Node, Node | undefined>[] =>
    Array.from({ length: turns }, (_, turn) => new Map([...given, [counter, flow.of(turn)]]));
  if (!question || !isTruth(question)) return undefined;
  let idleAnswer: number | undefined;
  flow.fragment(() => {
    const unchanged = variables.map((variable): [Node, Node] => [variable, variable]);
    idleAnswer = [0, 1].find((answer) =>
      inEachTurn(...unchanged, [question, flow.of(answer)]).every((given) => isIdle(loop, replay, given)),
    );
  });
  if (idleAnswer === undefined) return undefined;
  let busy = flow.of(2 ** turns - 1);
  const sifting = flow.fragment(() => {
    for (const [part, holds] of partsOf(question, idleAnswer === 0)) {
      const answers = inEachTurn().map((given) => replay(part, given));
      if (!answers.every((answer) => answer !== undefined)) continue;
      const bits = answers.map((answer) => (holds ? answer : flow.not(answer)));
      const all = bits.every((bit) => bit === bits[0])
        ? flow.operate("-", 0, bits[0]!)
        : bits.reduce((sofar, bit, turn) => flow.operate("|", sofar, flow.operate("<<", bit, turn)));
      busy = flow.operate("&", busy, all);
    }
    flow.set(loop, busy);
  });
  if (isConstant(busy) || flow.sizeOf(sifting) > MOST_WORK_FOR_ITEM * turns) return undefined;
  flow.adopt(sifting);
  return busy;
}

/** Call just before the loop is put in place. */
export function skipIdleTurns(flow: Flow, loop: CountingLoop): void {
  const { body, counter, turns } = loop;
  const last = body.at(-1);
  const busy = last?.is === "move" && turns <= MOST_TURNS && busyTurns(flow, loop);
  if (!busy) return;
  const stops = flow.operate("|", busy, 1 << turns);
  const firstOf = (bits: Node): Node => flow.narrowed(lowestMember(flow, bits), bounded(0, turns));
  flow.out.push({ is: "move", moves: [[counter, firstOf(stops)]] });
  const onward = flow.fragment(() => {
    const next = firstOf(flow.operate("&", stops, flow.operate("<<", -2, counter)));
    last.moves = last.moves.map(([variable, value]) => [variable, variable === counter ? next : value]);
  });
  body.splice(-1, 0, ...onward.body);
}
