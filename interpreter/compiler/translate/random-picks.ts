import { HEAD, STATUS } from "../../ir/layout.ts";
import { botStream, CHANCE_STREAM, GOLDEN, MIXING } from "../../runtime/random.ts";
import { SCRATCH } from "../../runtime/scratch.ts";
import type { Flow } from "../ssa/flow.ts";
import { ANY, bounded, type Node } from "../ssa/nodes.ts";
import type { Value } from "../ssa/values.ts";
import type { Context } from "./context.ts";
import { stop } from "./frames.ts";
import { either } from "./locals.ts";

/** The streams of random.ts, written out. */

const HALF = 16;
const LARGEST_SHORT = 2 ** 15 - 1;

function mix(flow: Flow, value: Node): Node {
  const stir = (bits: Node, shift: number): Node => flow.operate("^", bits, flow.operate(">>>", bits, shift));
  return stir(flow.operate("*", stir(flow.operate("*", stir(value, 16), MIXING.first), 15), MIXING.second), 15);
}

/** Each draw's bits are worked out one use ahead, so that the game never has to wait for them. */
function prepareDraw(flow: Flow, stream: Value, low: Node, high: Node): void {
  flow.store("scratch", flow.operate("+", stream, SCRATCH.lowKeys), low);
  const bits = mix(flow, flow.operate("^", mix(flow, low), high));
  flow.store("scratch", flow.operate("+", stream, SCRATCH.nextDraws), bits);
}

export function seedStreams(flow: Flow, game: Node, streams: readonly number[]): void {
  const keyWith = ([low, high]: Node[], part: Value): Node[] => [
    mix(flow, flow.operate("+", flow.operate("^", low!, part), GOLDEN)),
    mix(flow, flow.operate("+", high!, flow.operate("*", part, GOLDEN))),
  ];
  const key = keyWith(
    [0, 1].map((half) => flow.load("scratch", SCRATCH.seed + half, ANY)),
    game,
  );
  for (const stream of streams) {
    const [low, high] = keyWith(key, stream) as [Node, Node];
    flow.store("scratch", SCRATCH.highKeys + stream, high);
    prepareDraw(flow, stream, low, high);
  }
}

function draw(flow: Flow, stream: Value, size: Node): Node {
  const own = (first: number): Node => flow.load("scratch", flow.operate("+", stream, first), ANY);
  const bits = own(SCRATCH.nextDraws);
  prepareDraw(flow, stream, flow.operate("+", own(SCRATCH.lowKeys), GOLDEN), own(SCRATCH.highKeys));
  if (size.high > LARGEST_SHORT) return flow.compute("scaled", [bits, size], ANY);
  // The top half of a 64-bit product, in two pieces that each fit in 32.
  const upper = flow.operate("*", flow.operate(">>>", bits, HALF), size);
  const lower = flow.operate("*", flow.operate("&", bits, 2 ** HALF - 1), size);
  return flow.operate(">>", flow.operate("+", upper, flow.operate(">>", lower, HALF)), HALF);
}

/** A rollout takes all its picks from one stream. */
export function seedRollout(flow: Flow, key: Node, mostPicks: Node): void {
  seedStreams(flow, key, [CHANCE_STREAM]);
  const first = flow.load("scratch", SCRATCH.lowKeys + CHANCE_STREAM, ANY);
  flow.store("scratch", SCRATCH.lastDraw, flow.operate("+", first, flow.operate("*", mostPicks, GOLDEN)));
}

function drawInRollout(context: Context, size: Node): Node {
  const { flow } = context;
  const [next, last] = [SCRATCH.lowKeys + CHANCE_STREAM, SCRATCH.lastDraw].map((at) => flow.load("scratch", at, ANY));
  flow.when(flow.operate("is", next!, last!), () => {
    // Any status but idle makes the callers halt too.
    flow.store("state", HEAD.status, STATUS.chance);
    stop(context);
  });
  return draw(flow, CHANCE_STREAM, size);
}

function picked(context: Context, size: Node, pick: Node): Node {
  const { flow, shared } = context;
  if (shared.mode === "directed" && !shared.program.bots?.areDirected)
    flow.when(flow.operate("<", pick, 0), () => stop(context));
  return size.high <= 1 ? flow.of(0) : flow.narrowed(pick, bounded(0, size.high - 1));
}

/** The position of the option that a seat takes. A director finds the options in the state. */
export function pickOption(context: Context, seat: Node, count: Node): Node {
  const { flow, shared } = context;
  if (shared.mode === "directed") return picked(context, count, flow.act("decide", [seat, count]));
  if (shared.mode === "rollout") return picked(context, count, drawInRollout(context, count));
  return picked(context, count, draw(flow, flow.operate("+", seat, botStream(0)), count));
}

/** Where a director finds chance's entries. */
export interface Entries {
  site: number;
  at: Value;
  low: Value;
  reads?: Node;
}

/** The entry that chance gives. A single entry is simply taken. */
export function pickEntry(context: Context, size: Node, entries: () => Entries): Node {
  const { flow, shared } = context;
  const pick = (): Node => {
    if (shared.mode === "random") return draw(flow, CHANCE_STREAM, size);
    if (shared.mode === "rollout") return drawInRollout(context, size);
    const { site, at, low, reads } = entries();
    flow.store("state", HEAD.chanceSite, site);
    flow.store("state", HEAD.chanceAt, at);
    flow.store("state", HEAD.chanceLow, low);
    return flow.act("chance", [size], ANY, reads);
  };
  return either(flow, flow.operate("is", size, 1), 0, () => picked(context, size, pick()));
}
