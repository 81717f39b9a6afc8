import type { Kind } from "../../../dsl/model.ts";
import { COPY, COPY_SHIFT } from "../../ir/cards.ts";
import type { Place, Slot, VariableLayout } from "../../ir/layout.ts";
import { Flow } from "../ssa/flow.ts";
import { bounded, type Node } from "../ssa/nodes.ts";
import type { Value } from "../ssa/values.ts";
import type { Context } from "./context.ts";

export function marksOn({ shared }: Context, kind: Kind): VariableLayout[] {
  return shared.program.layout.marks.filter(({ variable }) =>
    variable.per.some((domain) => "kind" in domain && domain.kind === kind),
  );
}

/** Looks up something of a place. Out of play gives 0. */
export function ofPlace({ flow, shared }: Context, place: Value, property: (place: Place) => number): Node {
  const values = Int32Array.from(shared.program.layout.places, (each: Place | undefined) =>
    each ? property(each) : 0,
  );
  return flow.table(values, place);
}

export function placeOfCopy({ flow, shared }: Context, copy: Node, piles?: Slot): Node {
  const { locations, places } = shared.program.layout;
  return flow.load("state", flow.operate("+", copy, locations.at), bounded(0, Math.max(0, places.length - 1)), piles);
}

export function copyNode(flow: Flow, card: Node): Node {
  return flow.operate("&", flow.operate(">>", card, COPY_SHIFT), COPY);
}

/** The address of a place's pile. */
export function pileAt({ flow, shared }: Context, place: Value): Node {
  return flow.table(shared.program.layout.placeAddresses, place);
}
