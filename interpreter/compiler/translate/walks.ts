import { isMark } from "../../../dsl/model.ts";
import type { Slot, VariableLayout } from "../../ir/layout.ts";
import type { StepOf } from "../../ir/lowered.ts";
import { stepsIn } from "../../ir/walk.ts";
import { columnOf } from "../ssa/columns.ts";
import type { Exit } from "../ssa/flow.ts";
import type { Instruction } from "../ssa/instructions.ts";
import { splitLoopInvariant } from "../ssa/loop-invariants.ts";
import { type Bounds, bounded, isConstant, isTruth, type Node, operandsOf, union } from "../ssa/nodes.ts";
import type { Context, Cost } from "./context.ts";
import { isPause } from "./entrances.ts";
import { weightOf } from "./inlining.ts";
import { lineMaskFor, wordAround } from "./line-masks.ts";
import { localOf } from "./locals.ts";
import { addCost, costOf } from "./step-costs.ts";

/**
 * A walk is a loop that goes from square to square by a fixed table, for as long as a variable there is, or is not, some
 * value, and does nothing else but count. The processor cannot guess where it ends. But its squares lie on lines that are
 * known before play, so its length is that of a run of bits: see line-masks.ts.
 *
 *     while ahead is not none and ahead.disc is player:
 *       length += 1
 *       ahead = slot(ahead.column + 1, ahead.row)
 */

const MOST_POSITIONS = 512;
const HEAVIEST_TURN = 40;

/** One turn of a loop, made for any values of the locals that it changes. */
interface Turn {
  /** What those locals hold as it begins. */
  variables: Node[];
  /** What is the same in every turn. */
  invariant: Instruction[];
  /** What comes before the test for leaving, and after it. */
  head: Instruction[];
  stops: Node;
  tail: Instruction[];
  /** The one local that is not a count, before the turn and after it. */
  position: { slot: Slot; now: Node; next: Node };
  /** What each other local grows by. */
  counts: [Slot, number][];
  cost: Cost;
}

/** What a turn asks of the state. `holds` is whether what `load` gives is `value`, or with `isNegated`, is not. */
interface Question {
  layout: VariableLayout;
  load: Node;
  holds: Node;
  value: Node;
  isNegated: boolean;
}

/** Positions count from 0, and `lines` holds those that a walk can pass. */
interface Route {
  lines: number[][];
  next: Int32Array;
  entries: Int32Array;
  /** Whether it goes on while the entry is the value. */
  isSame: boolean;
}

function turnOf(context: Context, loop: StepOf<"loop">, locals: Map<Slot, Bounds>): Turn | undefined {
  const { flow, unit, exits } = context;
  const now = new Map([...locals].map(([slot, bounds]) => [slot, flow.variable(bounds)]));
  const exit: Exit = { block: { is: "block", label: 0, body: [] }, scope: flow.scope, ways: new Map() };
  let { cost } = unit;
  const { body, way } = flow.fragment(() => {
    for (const [slot, variable] of now) flow.set(slot, variable);
    exits.set(loop.label, exit);
    cost = costOf(unit, () => context.run(loop.body));
  });
  const variables = [...now.values()];
  const [invariant, inside] = splitLoopInvariant(body, variables, new Set());
  const [test, another] = inside.filter(({ is }) => is !== "bind" && is !== "guard");
  const left = test?.is === "if" && test.body.length === 2 && exit.ways.get(test.body[1]!);
  if (!way || !left || another || [...now].some(([slot, node]) => left.locals.get(slot) !== node)) return undefined;
  const [positions, counts]: [Turn["position"][], Turn["counts"]] = [[], []];
  for (const [slot, variable] of now) {
    const next = way.locals.get(slot) as Node;
    const [before, step] = operandsOf(next, "+") ?? [];
    if (before === variable && step && isConstant(step)) counts.push([slot, step.low]);
    else positions.push({ slot, now: variable, next });
  }
  const [head, tail] = [inside.slice(0, inside.indexOf(test)), inside.slice(inside.indexOf(test) + 1)];
  if (positions.length !== 1 || cost.isCharged) return undefined;
  return { variables, invariant, head, stops: test.condition, tail, position: positions[0]!, counts, cost };
}

function questionOf({ flow, shared }: Context, { head, variables }: Turn): Question | undefined {
  const made = head.flatMap((instruction) => (instruction.is === "bind" ? instruction.node : []));
  const load = made.find(({ shape }) => shape.is === "load" && shape.memory === "state");
  const layout = load && shared.variables.get(load.region as Slot);
  if (!load || layout?.stride !== 1 || isMark(layout.variable)) return undefined;
  if (isTruth(load)) return { layout, load, holds: load, value: flow.of(1), isNegated: false };
  for (const holds of made) {
    const [same, different] = [operandsOf(holds, "is"), operandsOf(holds, "is not")];
    const [value, another] = (same ?? different ?? []).filter((operand) => operand !== load);
    if (value && !another && !made.includes(value) && !variables.includes(value))
      return { layout, load, holds, value, isNegated: !same };
  }
  return undefined;
}

/** Undefined unless every position leads on, without meeting another's way, to one that cannot be passed. */
function linesThrough(passable: readonly number[], next: Int32Array): number[][] | undefined {
  const [left, followers] = [new Set(passable), new Set(passable.map((position) => next[position]!))];
  const lines = passable.filter((position) => !followers.has(position)).map((position) => [position]);
  for (const line of lines) {
    left.delete(line[0]!);
    while (left.delete(next[line.at(-1)!]!)) line.push(next[line.at(-1)!]!);
  }
  return left.size === 0 && lines.every((line) => !passable.includes(next[line.at(-1)!]!)) ? lines : undefined;
}

function routeOf({ head, stops, tail, position }: Turn, question: Question): Route | undefined {
  const { layout, load, holds, isNegated } = question;
  const positions = Int32Array.from({ length: position.now.high + 1 }, (_, each) => each);
  const given = (answer?: number): ((node: Node) => Int32Array | undefined) => {
    const columns = new Map<Node, Int32Array>([[position.now, positions]]);
    if (answer !== undefined) columns.set(holds, new Int32Array(positions.length).fill(answer));
    return (node) => columnOf(node, columns, positions.length);
  };
  const fixed = given();
  const [ifNot, ifSo, next, addresses] = [given(0)(stops), given(1)(stops), fixed(position.next), fixed(load.args[0]!)];
  if (!ifNot || !ifSo || !next || !addresses) return undefined;
  const passable = [...positions].filter((each) => !ifNot[each] || !ifSo[each]);
  const answer = passable.every((each) => ifNot[each]);
  const entries = addresses.map((address) => address - layout.slot.at);
  const asked = passable.map((each) => entries[each]!).filter((entry) => entry >= 0 && entry < layout.slot.size);
  const isSafe = (instructions: readonly Instruction[], at: readonly number[]): boolean =>
    instructions.every((instruction) => {
      if (instruction.is !== "guard") return instruction.is === "bind" && !instruction.node.acts;
      const failed = fixed(instruction.failed);
      return failed && at.every((each) => !failed[each]);
    });
  const isWalk =
    (answer || passable.every((each) => ifSo[each])) &&
    new Set(asked).size === passable.length &&
    isSafe(head, [...positions].slice(position.now.low)) &&
    isSafe(tail, passable);
  const lines = isWalk ? linesThrough(passable, next) : undefined;
  return lines?.length ? { lines, next, entries, isSame: answer !== isNegated } : undefined;
}

/** The position that a start is always one step on from, if there is one. Walks that leave it both ways then share a word. */
function originOf({ lookup }: Node, { lines, next }: Route): Node | undefined {
  const passable = new Set(lines.flat());
  const follows = (start: number, place: number): boolean =>
    passable.has(lookup!.base.low + place) && next[lookup!.base.low + place] === start;
  return lookup?.values.every(follows) ? lookup.base : undefined;
}

function isFlat({ body }: StepOf<"loop">): boolean {
  return !stepsIn(body).some((step) => step.is === "loop" || isPause(step));
}

/** Does without the loop. `locals` are those that it changes, with what they can come to. False if it is not a walk. */
export function walked(context: Context, loop: StepOf<"loop">, locals: Map<Slot, Bounds>): boolean {
  const { flow, shared, unit } = context;
  const carried = new Map([...locals].map(([slot, bounds]) => [slot, union([localOf(context, slot), bounds])]));
  const isPosition = ([{ size }, { low, high }]: [Slot, Bounds]): boolean =>
    size === 1 && low >= 0 && high < MOST_POSITIONS;
  const isWorthTrying = [...carried].some(isPosition) && weightOf(loop.body) <= HEAVIEST_TURN && isFlat(loop);
  const turn = isWorthTrying ? turnOf(context, loop, carried) : undefined;
  const question = turn && isPosition([turn.position.slot, turn.position.now]) && questionOf(context, turn);
  const route = question && routeOf(turn, question);
  if (!route) return false;
  const { lines, next, entries, isSame } = route;
  const value = flow.scope.best(question.value);
  const along = lines.map((line) => line.map((position) => entries[position]!));
  const { mask, isBackwards } = lineMaskFor(shared, question.layout, along, value) ?? {};
  if (!mask) return false;

  const [bits, places] = [new Int32Array(next.length), new Int32Array(Math.max(...mask.bits) + 2)];
  const direction = isBackwards ? -1 : 1;
  for (const position of lines.flat()) {
    bits[position] = mask.bits[entries[position]!]!;
    places[bits[position] + direction] = next[position]!;
  }
  const longest = Math.max(...lines.map(({ length }) => length));
  flow.out.push(...turn.invariant);
  addCost(unit, { ...turn.cost, own: turn.cost.own + 1 }, longest + 1);

  const start = localOf(context, turn.position.slot);
  const origin = originOf(start, route);
  const [bit, skipped] = [flow.opaqueTable(bits, origin ?? start), Number(origin !== undefined)];
  const word = wordAround(flow, mask, value, isSame, bit);
  const zeros = (of: Node, low: number): Node => flow.compute("leadingZeros", [of], bounded(low, low + longest));
  const ahead = flow.operate(">>", flow.operate(">>", word, bit), skipped);
  const length = isBackwards
    ? zeros(flow.operate("^", flow.operate("<<", word, flow.operate("-", 31 + skipped, bit)), -1), 0)
    : flow.operate("-", 31, zeros(flow.operate("^", ahead, flow.operate("+", ahead, 1)), 31 - longest));
  const end = flow.operate("+", bit, flow.operate("*", flow.operate("+", length, skipped), direction));
  flow.set(turn.position.slot, flow.select(length, flow.table(places, end), start));
  for (const [slot, step] of turn.counts)
    flow.set(slot, flow.calculate("+", localOf(context, slot), flow.calculate("*", length, flow.of(step))));
  return true;
}
