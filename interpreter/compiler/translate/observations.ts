import type { Type } from "../../../dsl/model.ts";
import { maskOf } from "../../ir/layout.ts";
import type { Operand } from "../../ir/lowered.ts";
import { EVENT_CODES, type Observation } from "../../ir/observations.ts";
import { absorb, DIGESTING } from "../../runtime/digests.ts";
import { SCRATCH } from "../../runtime/scratch.ts";
import type { Flow } from "../ssa/flow.ts";
import { ANY, type Node } from "../ssa/nodes.ts";
import type { Value } from "../ssa/values.ts";
import { fold } from "./bits.ts";
import type { Context } from "./context.ts";
import { inSlot, lengthOf } from "./lists.ts";
import { valueOf } from "./terms.ts";

/** An observation's digest, as digests.ts makes it, but without the observation. */
export class Digest {
  node: Node;
  private readonly flow: Flow;

  constructor(
    private readonly context: Context,
    event: Observation["event"],
    id: Value,
  ) {
    this.flow = context.flow;
    this.node = this.absorbed(this.flow.of(absorb(0, EVENT_CODES[event])), id);
  }

  private absorbed(digest: Node, value: Value): Node {
    const { flow } = this;
    const bits = flow.operate("*", flow.operate("^", digest, value), DIGESTING.factor);
    return flow.operate("^", bits, flow.operate(">>>", bits, DIGESTING.shift));
  }

  add(...values: Value[]): this {
    for (const value of values) this.node = this.absorbed(this.node, value);
    return this;
  }

  addItems(from: Value, length: Node, mask: number, reads?: Node): this {
    const { flow } = this;
    this.node = fold(flow, length, this.node, ANY, (index, digest) =>
      this.absorbed(digest, flow.operate("&", flow.loadItem(flow.operate("+", index, from), reads), mask)),
    );
    return this;
  }

  addHoles(holes: readonly Operand[], types: readonly Type[]): this {
    const { context, flow } = this;
    for (const [index, hole] of holes.entries()) {
      const mask = maskOf(types[index] as Type);
      if (hole.is !== "list") {
        this.add(flow.operate("&", valueOf(context, hole), mask));
        continue;
      }
      const length = lengthOf(context, hole.list);
      this.add(length).addItems(hole.list.at + 1, length, mask, inSlot(context, hole.list));
    }
    return this;
  }
}

function watchedAmong({ flow, shared }: Context, audience: Value): Value {
  const seats = flow.operate("&", audience, (1 << shared.program.players) - 1);
  return shared.mode === "directed" ? flow.operate("&", seats, flow.load("scratch", SCRATCH.watched, ANY)) : 0;
}

/** Runs `watched` if any seat of the audience is being watched, which without a director none ever is. */
export function ifWatched(context: Context, audience: Value, watched: () => void, otherwise?: () => void): void {
  context.flow.when(watchedAmong(context, audience), watched, otherwise);
}

export function tell(
  context: Context,
  audience: Value,
  event: Observation["event"],
  id: Value,
  fill?: (digest: Digest) => void,
): void {
  ifWatched(context, audience, () => {
    const digest = new Digest(context, event, id);
    fill?.(digest);
    context.flow.act("notice", [
      context.shared.program.layout.tallies.at,
      watchedAmong(context, audience),
      digest.node,
    ]);
  });
}
