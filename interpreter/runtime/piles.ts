import { isSeenWithFace } from "../../dsl/model.ts";
import { rulesError, type Span } from "../../dsl/source.ts";
import {
  ALL_WITNESSES,
  COPY,
  COPY_SHIFT,
  copyOf,
  FACE,
  FIRST_WITNESS,
  PHYSICAL,
  PLACED,
  witnessOf,
} from "../ir/cards.ts";
import { PILE, type Place, type VariableLayout } from "../ir/layout.ts";
import { ALL_SEEING, everyone, type Observation } from "../ir/observations.ts";
import { type Execution, placeOfCard } from "./execution.ts";
import {
  audienceOfMark,
  noteArrival,
  noteDisorder,
  noteLeaving,
  noteMark,
  noteShown,
  noteShuffle,
} from "./knowledge.ts";

export function cardsOf({ state }: Execution, { at }: Place): Int32Array {
  return state.subarray(at + PILE.cards, at + PILE.cards + state[at + PILE.size]!);
}

function inBag({ state }: Execution, { at }: Place, position: number): boolean {
  return position >= state[at + PILE.bagStart]! && position < state[at + PILE.bagEnd]!;
}

/** The topmost card that agrees with `card` in the bits of `mask`, or -1. */
function find({ state }: Execution, { at }: Place, card: number, mask: number): number {
  let position = state[at + PILE.size]! - 1;
  while (position >= 0 && ((state[at + PILE.cards + position]! ^ card) & mask) !== 0) position--;
  return position;
}

/** A card's position from the bottom, or -1 if it has none yet. */
export function positionOf(exec: Execution, place: Place, card: number): number {
  const position = find(exec, place, card, PHYSICAL);
  return inBag(exec, place, position) ? -1 : position;
}

function takeOut({ state }: Execution, { at }: Place, position: number): void {
  const size = --state[at + PILE.size]!;
  for (let index = at + PILE.cards + position; index < at + PILE.cards + size; index++)
    state[index] = state[index + 1]!;
  if (position < state[at + PILE.bagStart]!) state[at + PILE.bagStart]!--;
  if (position < state[at + PILE.bagEnd]!) state[at + PILE.bagEnd]!--;
}

export function putIn(state: Int32Array, at: number, card: number, depth: number): number {
  const size = state[at + PILE.size]!++;
  const position = Math.max(0, size - depth);
  for (let index = at + PILE.cards + size; index > at + PILE.cards + position; index--)
    state[index] = state[index - 1]!;
  state[at + PILE.cards + position] = card;
  if (position < state[at + PILE.bagEnd]!) {
    state[at + PILE.bagStart]!++;
    state[at + PILE.bagEnd]!++;
  }
  return position;
}

export function seatsOfWitness(witness: number, players: number): number {
  return witness === ALL_WITNESSES ? everyone(players) : (1 << witness) >> FIRST_WITNESS;
}

/** Who knows the face of a card for having chosen it, and who can follow which card of its pile it is. */
function followers(exec: Execution, card: number, from: Place | undefined): { face: number; position: number } {
  const all = everyone(exec.program.players);
  const face = seatsOfWitness(witnessOf(card), exec.program.players);
  return { face, position: (from?.seen ?? 0) | (card & PLACED ? face || all : 0) };
}

/** Sends each viewer their own account of one event. Viewers whose accounts agree share an observation. */
function tellEach(exec: Execution, audience: number, span: Span, account: (viewer: number) => Observation): void {
  const heeded = audience & (exec.watched ?? audience);
  if (heeded === 0) return;
  if ((heeded & (heeded - 1)) === 0) return exec.sink?.(account(heeded), heeded, span);
  const groups = new Map<string, { observation: Observation; viewers: number }>();
  for (let rest = heeded; rest !== 0; rest &= rest - 1) {
    const viewer = rest & -rest;
    const observation = account(viewer);
    const key = observation.args.join();
    groups.set(key, { observation, viewers: viewer | (groups.get(key)?.viewers ?? 0) });
  }
  for (const { observation, viewers } of groups.values()) exec.sink?.(observation, viewers, span);
}

export interface Route {
  kind: number;
  /** 0 for wherever the card lies. */
  source: number;
  /** 0 for out of play. */
  target: number;
  depth: number;
  depthSeenBy: number;
  span: Span;
}

export function moveCard(exec: Execution, card: number, route: Route): void {
  const { source, target, depth } = route;
  const { program, state } = exec;
  const { layout } = program;
  const lies = copyOf(card) === 0 ? -1 : placeOfCard(exec, card);
  const fromNumber = source === 0 ? lies : source;
  const from = layout.places[fromNumber];
  const to = layout.places[target];
  const position = from ? find(exec, from, card, lies === fromNumber ? PHYSICAL : FACE) : -1;
  if (from ? position < 0 : lies < 0) {
    const id = program.game.kinds[route.kind]?.members[(card & FACE) - 1]?.id;
    if (from)
      throw rulesError(
        route.span,
        `there is no \`${id}\` in \`${from.zone.id}\` to move`,
        "test with `in` first, or give the game more of them",
      );
    throw rulesError(
      route.span,
      `this is only the name \`${id}\`, not a card on the table`,
      "say where to take one from, with `from`",
    );
  }
  const physical = from ? state[from.at + PILE.cards + position]! : card & PHYSICAL;
  const left = from && !inBag(exec, from, position) ? position : -1;
  const knows = followers(exec, physical === (card & PHYSICAL) ? card : card & ~PLACED, from);
  const seesFace = knows.face | (from?.seen ?? 0) | (to?.seen ?? 0) | ALL_SEEING;
  const seesDepth = route.depthSeenBy | (to?.seen ?? 0);
  if (from) takeOut(exec, from, position);
  if (from && layout.knowledge) {
    const first = from.at + PILE.cards;
    const lost = from.counted & (left < 0 ? -1 : ~knows.position);
    noteLeaving(exec, physical, fromNumber, first, first + state[from.at + PILE.size]!, lost, seesFace);
  }
  const landed = to ? putIn(state, to.at, physical, depth) : -1;
  state[layout.locations.at + copyOf(physical)] = target;
  if (from?.zone !== to?.zone) for (const { slot } of layout.marks) state[slot.at + copyOf(physical)] = 0;
  if (layout.knowledge) {
    noteArrival(exec, physical, target, seesFace);
    if (to) noteDisorder(exec, target, to.counted & ~seesDepth);
    for (const [mark, { slot }] of layout.marks.entries())
      if (state[slot.at + copyOf(physical)] !== 0) noteMark(exec, mark, copyOf(physical));
  }
  if (!exec.sink) return;
  tellEach(exec, (from?.counted ?? 0) | (to?.counted ?? 0), route.span, (viewer) => {
    const origin = viewer & (from?.counted ?? 0);
    const destination = viewer & (to?.counted ?? 0);
    const args = [
      origin ? fromNumber : 0,
      origin & knows.position ? left : -1,
      destination ? target : 0,
      destination & seesDepth ? landed : -1,
      viewer & seesFace ? card & FACE : 0,
    ];
    return { event: "move", id: route.kind, args };
  });
  for (const mark of layout.marks)
    if (state[mark.slot.at + copyOf(physical)] !== 0) showMark(exec, mark, copyOf(physical), route.span);
}

export function shuffle(exec: Execution, number: number, span: Span): void {
  const { at, counted } = exec.program.layout.place(number);
  exec.state[at + PILE.bagStart] = 0;
  exec.state[at + PILE.bagEnd] = exec.state[at + PILE.size]!;
  if (exec.program.layout.knowledge) noteShuffle(exec, number);
  exec.sink?.({ event: "shuffle", id: number, args: [] }, counted, span);
}

/** What the seats learn from a `show`. The fast engine keeps that up by itself. */
export function keepShown(exec: Execution, cards: Int32Array, audience: number): void {
  const { knowledge, places } = exec.program.layout;
  for (const card of cards) {
    const number = placeOfCard(exec, card);
    const place = places[number];
    if (place && knowledge)
      noteShown(exec, card, number, audience & place.counted & knowledge.seats, followers(exec, card, place).position);
  }
}

export function show(exec: Execution, kind: number, cards: Int32Array, audience: number, span: Span): void {
  if (!exec.sink) return;
  const shown: number[] = [];
  for (let index = 0; index < cards.length; index++) if (cards[index] !== 0) shown.push(cards[index]!);
  if (shown.length === 0) return;
  tellEach(exec, audience, span, (viewer) => {
    const args: number[] = [];
    for (const card of shown) {
      const number = placeOfCard(exec, card);
      const place = exec.program.layout.places[number];
      const isCounted = place && place.counted & viewer;
      const isFollowed = isCounted && followers(exec, card, place).position & viewer;
      args.push(isCounted ? number : 0, isFollowed ? positionOf(exec, place, card) : -1, card & FACE);
    }
    return { event: "show", id: kind, args };
  });
  for (const card of shown) showMarksWithFace(exec, card, audience, span);
}

/** They are given no position, since those who are shown the card will not see them change. */
function showMarksWithFace(exec: Execution, card: number, audience: number, span: Span): void {
  const { layout } = exec.program;
  const number = placeOfCard(exec, card);
  const { seen = 0, counted = 0 } = layout.places[number] ?? {};
  const viewers = audience & counted & ~seen;
  for (const { variable, slot, mask, number: id } of viewers === 0 ? [] : layout.marks) {
    const value = exec.state[slot.at + copyOf(card)]! & mask;
    if (value !== 0 && isSeenWithFace(variable))
      exec.sink?.({ event: "mark", id, args: [number, -1, value] }, viewers, span);
  }
}

/** A mark is seen on its card, so only where the pile can be seen. */
export function showMark(exec: Execution, layout: VariableLayout, copy: number, span: Span): void {
  const { program, state } = exec;
  const number = state[program.layout.locations.at + copy]!;
  const place = program.layout.places[number];
  if (!place) return;
  const position = find(exec, place, copy << COPY_SHIFT, COPY << COPY_SHIFT);
  const args = [number, inBag(exec, place, position) ? -1 : position, state[layout.slot.at + copy]! & layout.mask];
  exec.sink?.({ event: "mark", id: layout.number, args }, audienceOfMark(layout, place, program.players), span);
}

/** Tells each viewer what they can see of a pile before set-up. */
export function showStart(exec: Execution, number: number): void {
  const place = exec.program.layout.place(number);
  const cards = [...cardsOf(exec, place)];
  if (cards.length === 0) return;
  tellEach(exec, place.counted, place.zone.span, (viewer) => ({
    event: "start",
    id: number,
    args: cards.map((card) => (place.seen & viewer ? card & FACE : 0)),
  }));
}

/** How many cards are in a pile's bag, if any of the `count` at one end is; otherwise 0. */
export function unfixed(state: Int32Array, { at }: Place, end: "top" | "bottom", count: number): number {
  const [start, stop] = [state[at + PILE.bagStart]!, state[at + PILE.bagEnd]!];
  return (end === "top" ? state[at + PILE.size]! - stop : start) < count ? stop - start : 0;
}

/** Takes the bag's card number `pick` to be the next at one end. */
export function fixCard(state: Int32Array, { at }: Place, end: "top" | "bottom", pick: number): void {
  const picked = at + PILE.cards + state[at + PILE.bagStart]! + pick;
  const edge = at + PILE.cards + (end === "top" ? --state[at + PILE.bagEnd]! : state[at + PILE.bagStart]!++);
  [state[picked], state[edge]] = [state[edge]!, state[picked]!];
}
