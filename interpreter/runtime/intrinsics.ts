import { ARITHMETIC } from "../../dsl/model/arithmetic.ts";
import type { Choice, Variable } from "../../dsl/model/game.ts";
import { itemsAt, keepBest, reverse, rotate, sortBy, takeOut } from "../../dsl/model/lists.ts";
import { FACE } from "../ir/cards.ts";
import { PILE, type VariableLayout } from "../ir/layout.ts";
import { firstLikeCard } from "./chance.ts";
import { answer, optionCount, report } from "./decisions.ts";
import { absorb } from "./digests.ts";
import type { Execution } from "./execution.ts";
import { keepDistinct, neighbourInPlay } from "./lists.ts";
import { arrange, detailsOf } from "./options.ts";
import { moveCard, putIn, show, showMark } from "./piles.ts";
import { addToHashes } from "./scratch.ts";

/** A game in play, as generated code sees it. Both functions give the position of what was picked, or -1 to stop the game. */
export interface Host extends Execution {
  decide(seat: number, options: number): number;
  chance(size: number): number;
  reset(): void;
}

/** Thrown by generated code: see `Guard`. */
export class GivenUp {
  constructor(readonly site: number | undefined) {}
}

export function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The place of the set bit that has `index` others below it; 0 if there is none. */
export function nthBit(bits: number, index: number): number {
  let rest = bits;
  for (let skipped = 0; skipped < index && rest !== 0; skipped++) rest &= rest - 1;
  return rest === 0 ? 0 : 31 - Math.clz32(rest & -rest);
}

/** Finds and closes the gap in one pass from the top. Gives -1, and leaves the pile spoilt, if the card is not there. */
function takeFromPile(state: Int32Array, at: number, card: number, mask: number): number {
  const first = at + PILE.cards;
  let position = --state[at + PILE.size]!;
  if (position < 0) return -1;
  let held = state[first + position]!;
  while (((held ^ card) & mask) !== 0) {
    if (--position < 0) return -1;
    const below = state[first + position]!;
    state[first + position] = held;
    held = below;
  }
  if (position < state[at + PILE.bagEnd]!) {
    state[at + PILE.bagEnd]!--;
    if (position < state[at + PILE.bagStart]!) state[at + PILE.bagStart]!--;
  }
  return held;
}

/** A card with this face must lie below the address. */
function topmostWithFace(state: Int32Array, end: number, face: number): number {
  let address = end - 1;
  while ((state[address]! & FACE) !== face) address--;
  return state[address]!;
}

function firstOfFace(state: Int32Array, at: number, entry: number): number {
  let first = 0;
  while (((state[at + first]! ^ state[at + entry]!) & FACE) !== 0) first++;
  return first;
}

function absorbDetails(
  execution: Execution,
  start: number,
  choice: number,
  seat: number,
  values: number,
  labels: number,
): number {
  const details = detailsOf(execution, execution.program.game.choices[choice] as Choice, seat, values, labels);
  return details.reduce((digest, detail) => absorb(digest, detail), absorb(start, details.length));
}

function moveWatched(
  execution: Execution,
  kind: number,
  card: number,
  source: number,
  target: number,
  depth: number,
  depthSeenBy: number,
): void {
  moveCard(execution, card, { kind, source, target, depth, depthSeenBy, span: execution.program.game.span });
}

function showMarkOf(execution: Execution, variable: number, copy: number): void {
  const { game, layout } = execution.program;
  showMark(execution, layout.variables.get(game.variables[variable] as Variable) as VariableLayout, copy, game.span);
}

type Signature = { takes?: "state" | "scratch" | "host"; run: (...args: never[]) => unknown };

function declared<Name extends string>(intrinsics: Record<Name, Signature>): Record<Name, Signature> {
  return intrinsics;
}

/** All that generated code can call. Each is given what it `takes`, and then numbers. */
export const INTRINSICS = declared({
  giveUp: {
    run: (site?: number): never => {
      throw new GivenUp(site);
    },
  },
  same: { run: (value: number): number => value },
  floorMod: { run: ARITHMETIC.mod },
  leadingZeros: { run: Math.clz32 },
  countBits: { run: countBits },
  nthBit: { run: nthBit },
  scaled: { run: (bits: number, size: number): number => Math.floor(((bits >>> 0) / 2 ** 32) * size) },
  copyWithin: {
    takes: "state",
    run: (state: Int32Array, to: number, from: number, end: number) => state.copyWithin(to, from, end),
  },
  neighbour: { takes: "state", run: neighbourInPlay },
  reverse: { takes: "state", run: reverse },
  rotate: { takes: "state", run: rotate },
  takeOut: { takes: "state", run: takeOut },
  sortBy: { takes: "state", run: sortBy },
  keepBest: { takes: "state", run: keepBest },
  keepDistinct: { takes: "host", run: keepDistinct },
  takeFromPile: { takes: "state", run: takeFromPile },
  putIn: { takes: "state", run: putIn },
  topmostWithFace: { takes: "state", run: topmostWithFace },
  firstOfFace: { takes: "state", run: firstOfFace },
  firstLikeCard: { takes: "host", run: firstLikeCard },
  arrange: {
    takes: "host",
    run: (execution: Execution, list: number, target: number, choice: number) =>
      arrange(execution, list, target, execution.program.game.choices[choice] as Choice),
  },
  optionCount: { takes: "host", run: optionCount },
  answer: { takes: "host", run: answer },
  reset: { takes: "host", run: (host: Host) => host.reset() },
  decide: { takes: "host", run: (host: Host, seat: number, options: number) => host.decide(seat, options) },
  chance: { takes: "host", run: (host: Host, size: number) => host.chance(size) },
  notice: { takes: "scratch", run: addToHashes },
  absorbDetails: { takes: "host", run: absorbDetails },
  moveWatched: { takes: "host", run: moveWatched },
  showMarkOf: { takes: "host", run: showMarkOf },
  show: {
    takes: "host",
    run: (execution: Execution, kind: number, list: number, audience: number) =>
      show(execution, kind, itemsAt(execution.state, list), audience, execution.program.game.span),
  },
  report: {
    takes: "host",
    run: (execution: Execution, choice: number, seat: number, confidants: number) =>
      report(execution, choice, seat, confidants, execution.program.game.span),
  },
});

export type Intrinsic = keyof typeof INTRINSICS;
