import {
  ARITHMETIC,
  type Choice,
  itemsAt,
  keepBest,
  neighbour,
  reverse,
  rotate,
  sortBy,
  takeOut,
  type Variable,
} from "../../dsl/model.ts";
import type { Span } from "../../dsl/source.ts";
import { FACE } from "../ir/cards.ts";
import { PILE, type VariableLayout } from "../ir/layout.ts";
import { optionInView, showView } from "./bot-views.ts";
import { firstLikeCard } from "./chance.ts";
import { answer, optionCount, report } from "./decisions.ts";
import { absorb } from "./digests.ts";
import { type Execution, keepDistinct } from "./execution.ts";
import { noteAnswer, noteSaid } from "./journal.ts";
import { noteDisorder, noteLeaving, noteMark, noteShown, noteShuffle } from "./knowledge.ts";
import { arrange, detailsOf } from "./options.ts";
import { moveCard, putIn, show, showMark } from "./piles.ts";
import { addToHashes } from "./tallies.ts";

/** A game in play, as generated code sees it. Both functions give the position of what was picked, or -1 to stop the game. */
export interface Host extends Execution {
  decide(seat: number, options: number): number;
  chance(size: number): number;
  reset(): void;
  /** Is told each pick that is made in place, if the program's bots say so. */
  notePick(position: number): void;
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

type Signature = { takes?: "state" | "host"; run: (...args: never[]) => unknown };

function taking<Name extends string>(
  takes: Signature["takes"],
  runs: Record<Name, Signature["run"]>,
): Record<Name, Signature> {
  const entries = Object.entries<Signature["run"]>(runs).map(([name, run]) => [name, { takes, run }]);
  return Object.fromEntries(entries) as Record<Name, Signature>;
}

const choiceOf = ({ program }: Host, number: number): Choice => program.game.choices[number] as Choice;
/** A game that goes wrong in generated code is played again, and no trace is kept, so any span will do. */
const anySpan = ({ program }: Host): Span => program.game.span;

/** All that generated code can call. Each is given what it `takes`, and then numbers. */
export const INTRINSICS = {
  ...taking(undefined, {
    giveUp: (site?: number): never => {
      throw new GivenUp(site);
    },
    same: (value: number): number => value,
    floorMod: ARITHMETIC.mod,
    leadingZeros: Math.clz32,
    countBits,
    nthBit,
    scaled: (bits: number, size: number): number => Math.floor(((bits >>> 0) / 2 ** 32) * size),
  }),
  ...taking("state", { neighbour, reverse, rotate, takeOut, sortBy, keepBest }),
  ...taking("state", { takeFromPile, putIn, topmostWithFace, firstOfFace }),
  ...taking("state", {
    copyWithin: (state: Int32Array, to: number, from: number, end: number) => state.copyWithin(to, from, end),
  }),
  ...taking("state", { notice: addToHashes }),
  ...taking("host", { noteLeaving, noteDisorder, noteShuffle, noteShown, noteMark, noteSaid, noteAnswer }),
  ...taking("host", { showView, optionInView, notePick: (host: Host, position: number) => host.notePick(position) }),
  ...taking("host", {
    keepDistinct,
    firstLikeCard,
    optionCount,
    answer,
    reset: (host: Host) => host.reset(),
    decide: (host: Host, seat: number, options: number) => host.decide(seat, options),
    chance: (host: Host, size: number) => host.chance(size),
    arrange: (host: Host, list: number, target: number, choice: number) =>
      arrange(host, list, target, choiceOf(host, choice)),
    absorbDetails: (host: Host, start: number, choice: number, seat: number, values: number, labels: number) => {
      const details = detailsOf(host, choiceOf(host, choice), seat, values, labels);
      return details.reduce((digest, detail) => absorb(digest, detail), absorb(start, details.length));
    },
    moveWatched: (host: Host, kind: number, card: number, source: number, target: number, depth: number, by: number) =>
      moveCard(host, card, { kind, source, target, depth, depthSeenBy: by, span: anySpan(host) }),
    showMarkOf: (host: Host, variable: number, copy: number) => {
      const { game, layout } = host.program;
      showMark(host, layout.variables.get(game.variables[variable] as Variable) as VariableLayout, copy, game.span);
    },
    show: (host: Host, kind: number, list: number, audience: number) =>
      show(host, kind, itemsAt(host.state, list), audience, anySpan(host)),
    report: (host: Host, choice: number, seat: number, confidants: number) =>
      report(host, choice, seat, confidants, anySpan(host)),
  }),
};

export type Intrinsic = keyof typeof INTRINSICS;
