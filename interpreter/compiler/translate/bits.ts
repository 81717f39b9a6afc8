import { countBits, nthBit } from "../../runtime/intrinsics.ts";
import type { Flow } from "../ssa/flow.ts";
import { type Bounds, bounded, isConstant, type Node, operandsOf } from "../ssa/nodes.ts";
import type { Value } from "../ssa/values.ts";

const NTH_WIDTH = 10;
let nthBits: Int32Array | undefined;

export function membersOf(bits: number): number[] {
  return Array.from({ length: countBits(bits) }, (_, index) => nthBit(bits, index));
}

function boundsOfMembers(ones: number): Bounds {
  return bounded(nthBit(ones, 0), Math.max(0, 31 - Math.clz32(ones)));
}

export function sizeOfSet(flow: Flow, bits: Node): Node {
  const { base, values } = bits.lookup ?? {};
  // Counting by what the set follows from need not wait for the set itself.
  if (base && values) return flow.opaqueTable(values.map(countBits), flow.operate("-", base, base.low));
  return flow.compute("countBits", [bits], bounded(0, countBits(bits.ones)));
}

/** Looks through the way that a set was made for the condition that put this member in. */
export function hasMember(flow: Flow, bits: Node, member: number): Node {
  const sides = operandsOf(bits, "|")?.filter(({ ones }) => ones & (1 << member));
  if (sides?.length === 1) return hasMember(flow, sides[0] as Node, member);
  const [condition] = operandsOf(bits, "<<") ?? [];
  if (condition?.ones === 1 && bits.ones === 1 << member) return condition;
  return flow.operate("&", flow.operate(">>", bits, member), 1);
}

/** Means something only where the set has a member. */
export function lowestMember(flow: Flow, bits: Node): Node {
  const { low, high } = boundsOfMembers(bits.ones);
  const lowest = flow.operate("&", bits, flow.operate("-", 0, bits));
  const zeros = flow.ask("leadingZeros", [lowest], bounded(31 - high, 31 - low));
  return flow.operate("-", 31, zeros);
}

/** Means something only where the set has more than `index` members. */
export function nthMember(flow: Flow, bits: Node, place: Value): Node {
  const [index, bounds] = [flow.of(place), boundsOfMembers(bits.ones)];
  if (index.high === 0 || bounds.low === bounds.high) return lowestMember(flow, bits);
  if (bits.ones >= 1 << NTH_WIDTH) return flow.ask("nthBit", [bits, index], bounds);
  nthBits ??= Int32Array.from({ length: NTH_WIDTH << NTH_WIDTH }, (_, at) =>
    nthBit(at & ((1 << NTH_WIDTH) - 1), at >> NTH_WIDTH),
  );
  const at = flow.operate("|", flow.operate("<<", index, NTH_WIDTH), bits);
  return flow.bind({ is: "table", values: nthBits, first: 0 }, [at], bounds, { isPinned: true });
}

/** Runs `turn` for each number from 0 up to `count`, and gives what the last turn made of `start`. */
export function fold(
  flow: Flow,
  count: Node,
  start: Value,
  bounds: Bounds,
  turn: (index: Node, total: Node) => Value | void,
): Node {
  const [counter, total] = [{}, {}];
  if (count.high <= 0) return flow.of(start);
  flow.set(counter, flow.of(0)).set(total, flow.of(start));
  flow.block((exit) =>
    flow.loop(
      new Map([
        [counter, bounded(0, count.high)],
        [total, bounds],
      ]),
      () => {
        const [index, sofar] = [flow.locals.get(counter) as Node, flow.locals.get(total) as Node];
        flow.when(flow.operate(">=", index, count), () => flow.leave(exit));
        flow.set(total, flow.of(turn(index, sofar) ?? sofar)).set(counter, flow.operate("+", index, 1));
      },
    ),
  );
  const result = flow.locals.get(total) as Node;
  for (const key of [counter, total]) flow.locals.delete(key);
  return result;
}

export function repeat(flow: Flow, count: Node, turn: (index: Node) => void): void {
  fold(flow, count, 0, bounded(0, 0), turn);
}

/** Runs `turn` for each member in rising order, with how many came before it. */
export function eachMember(flow: Flow, bits: Node, turn: (member: Node, index: Node) => void): void {
  if (isConstant(bits)) return membersOf(bits.low).forEach((member, index) => turn(flow.of(member), flow.of(index)));
  fold(flow, sizeOfSet(flow, bits), bits, bounded(0, bits.ones, bits.ones), (index, rest) => {
    turn(lowestMember(flow, rest), index);
    return flow.operate("&", rest, flow.operate("-", rest, 1));
  });
}
