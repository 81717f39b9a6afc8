import type { Flow } from "../ssa/flow.ts";
import { isConstant, isTruth, type Node, operandsOf } from "../ssa/nodes.ts";
import { tabulated } from "../ssa/tabulate.ts";
import { hasMember, membersOf } from "./bits.ts";

/**
 * A set that was made member by member is often the same formula for each, and can then be made all at once:
 *
 *     (can_1[c] & in_deck_1) << 1 | (can_2[c] & in_deck_2) << 2 | …        can[c] & in_deck
 */

/** By member, the condition for its being in. */
type Lanes = Map<number, Node>;
type Joiner = "&" | "|";

const MOST_BASES = 4;

function sidesOf(node: Node, joiner: Joiner): Node[] | undefined {
  const sides = node.lookup ? undefined : operandsOf(node, joiner);
  return sides?.every(isTruth) ? sides : undefined;
}

function flattened(node: Node, joiner: Joiner): Node[] {
  return sidesOf(node, joiner)?.flatMap((side) => flattened(side, joiner)) ?? [node];
}

/** The values that a condition follows from. */
function basesOf(node: Node): number[] {
  const sides = sidesOf(node, "&") ?? sidesOf(node, "|");
  return sides ? sides.flatMap(basesOf) : isConstant(node) ? [] : [(node.lookup?.base ?? node).id];
}

function signatureOf(nodes: readonly Node[]): number[] {
  return [...new Set(nodes.flatMap(basesOf))].sort((a, b) => a - b);
}

function oneByOne(flow: Flow, lanes: Lanes): Node {
  return [...lanes].reduce(
    (bits, [member, isIn]) => flow.operate("|", bits, flow.operate("<<", isIn, member)),
    flow.of(0),
  );
}

function together(flow: Flow, lanes: Lanes): Node {
  const fullest = [...lanes.values()].reduce((a, b) => (basesOf(b).length > basesOf(a).length ? b : a));
  const joiner = sidesOf(fullest, "&") ? "&" : "|";
  const groups = new Map<string, Lanes>();
  for (const [member, condition] of lanes) {
    for (const side of flattened(condition, joiner)) {
      const key = signatureOf([side]).join();
      const group =
        groups.get(key) ?? new Map([...lanes.keys()].map((each) => [each, flow.of(Number(joiner === "&"))]));
      groups.set(key, group.set(member, flow.operate(joiner, group.get(member) as Node, side)));
    }
  }
  if (groups.size < 2 || !sidesOf(fullest, joiner)) return oneByOne(flow, lanes);
  return [...groups.values()].map((group) => together(flow, group)).reduce((a, b) => flow.operate(joiner, a, b));
}

/** The same set, made all at once if that can be done. */
export function vectorised(flow: Flow, bits: Node): Node {
  if (bits.lookup || !operandsOf(bits, "|")) return bits;
  const table = tabulated(flow, bits);
  if (table !== bits) return table;
  const lanes: Lanes = new Map(membersOf(bits.ones).map((member) => [member, hasMember(flow, bits, member)]));
  return signatureOf([...lanes.values()]).length < Math.min(lanes.size, MOST_BASES + 1) ? together(flow, lanes) : bits;
}
