import { isCard, type Kind } from "../../../dsl/model.ts";
import { cardsOf, type Execution, FACE, type Program, placeOfCard } from "../../../interpreter/runtime.ts";
import type { Rng } from "./rng.ts";
import type { Hand, MissingValue, World } from "./world.ts";
import type { Mutation } from "./world-replay.ts";

/** Where the first of the cards that a seat is being offered lies, or 0. */
export function pileOnOffer(table: Execution, seat: number): number {
  const { options } = table.program;
  const at = options.at + seat * options.stride;
  return table.state[at] === 0 ? 0 : placeOfCard(table, table.state[at + 1]!);
}

/** The cards that a seat is being offered, and the piles that they come from. Undefined if they lie in none. */
export function handOf(table: Execution, seat: number): Hand | undefined {
  const { options, layout } = table.program;
  const at = options.at + seat * options.stride;
  const hand: Hand = { offered: [], held: [] };
  const piles: number[] = [];
  for (let option = 1; option <= table.state[at]!; option++) {
    const card = table.state[at + option]!;
    const pile = placeOfCard(table, card);
    hand.offered.push(card & FACE);
    if (pile === 0 || piles.includes(pile)) continue;
    piles.push(pile);
    for (const held of cardsOf(table, layout.place(pile))) hand.held.push(held & FACE);
  }
  return hand.held.length > 0 ? hand : undefined;
}

/** How far a hand is from allowing the card that was seen. If it holds the card, the cards on offer may be what forbids it. */
export function tradesNeeded(want: MissingValue | undefined): number {
  return want?.hand?.held.includes(want.meaning) ? want.hand.offered.length : Infinity;
}

/** A card that the seat has not seen since it was shuffled, with the place of its draw if it has had one. */
interface UnseenCard {
  face: number;
  drawn?: number;
}

function unseenCards({ layout }: Program, { steps }: World, kind: Kind, since: number): UnseenCard[] {
  const undrawn = [...(layout.components.copies.get(kind) ?? [])];
  const played = undrawn.map(() => 0);
  const cards: UnseenCard[] = [];
  for (let place = steps.length - 1; place >= since; place--) {
    const { type, meaning: face, site, isHidden, isPlayed } = steps[place]!;
    if (type.is !== "item" || type.kind !== kind || face < 1 || face > played.length) continue;
    if (site >= 0) {
      if (isPlayed) played[face - 1]!++;
      continue;
    }
    undrawn[face - 1]!--;
    if (played[face - 1]! > 0) played[face - 1]!--;
    else if (isHidden) cards.push({ face, drawn: place });
  }
  undrawn.forEach((copies, index) => {
    for (let copy = played[index]!; copy < copies; copy++) cards.push({ face: index + 1 });
  });
  return cards;
}

/**
 * For a world in which a player cannot play the card that they were seen to: two unseen cards trade places from their
 * draws on. The player gets the card if they lack it, and otherwise loses one of those that they would have to play
 * instead, as one who has shown a void loses that suit. With `isBlind`, any two trade, which may make room for that.
 */
export function trade(program: Program, world: World, since: number, isBlind: boolean, rng: Rng): Mutation | undefined {
  const { type, meaning, hand } = world.want ?? {};
  if (!hand || type?.is !== "item" || !isCard(type)) return undefined;
  const cards = unseenCards(program, world, type.kind, since);
  const lacks = !hand.held.includes(meaning!);
  const spare = lacks && rng.below(2) === 0 ? hand.held : hand.offered;
  const given = isBlind ? cards : cards.filter(({ face }) => spare.includes(face));
  const taken = isBlind ? cards : cards.filter(({ face }) => (lacks ? face === meaning : !hand.held.includes(face)));
  if (given.length === 0 || taken.length === 0) return undefined;
  const [one, other] = [rng.oneOf(given), rng.oneOf(taken)];
  const wishes = new Map<number, number>();
  if (one.drawn !== undefined) wishes.set(one.drawn, other.face);
  if (other.drawn !== undefined) wishes.set(other.drawn, one.face);
  if (wishes.size === 0) return undefined;
  const swap = { type, meaning: other.face, instead: one.face };
  return { from: Math.min(...wishes.keys()), holds: true, mustDiffer: true, wishes, swap };
}
