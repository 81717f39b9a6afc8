import { groups } from "d3-array";
import type { Member } from "../../../dsl/model.ts";
import { FACE, HEAD, openChoice, PILE, type Place, type Program, STATUS } from "../../../interpreter/runtime.ts";
import type { Collection, Collector, Setup } from "./collector.ts";
import { valuesOffered } from "./offered.ts";

/** A card of which the box has copies. */
export interface BoxedCard {
  card: Member;
  copies: number;
  /** Where they all start, if that is one place. */
  home?: Place;
}

/** Of each of `boxedCardsOf`, in order. */
export interface CardUse {
  wasOffered: boolean[];
  /** The fewest copies that were left at home, at any decision or at the end. */
  fewest: number[];
}

export function boxedCardsOf({ layout }: Program): BoxedCard[] {
  const homes = new Map<Member, Set<Place>>();
  layout.places.forEach((place) => {
    for (const card of layout.components.zones.get(place.zone)?.[place.index] ?? [])
      homes.set(card, (homes.get(card) ?? new Set<Place>()).add(place));
  });
  return [...layout.components.copies].flatMap(([kind, counts]) =>
    kind.members.flatMap((card) => {
      const [copies = 0, [home, other] = []] = [counts[card.value - 1], homes.get(card)];
      return copies > 0 ? [{ card, copies, home: other ? undefined : home }] : [];
    }),
  );
}

function start({ watched }: Setup): Collection<CardUse> {
  const { program, state } = watched;
  const boxed = boxedCardsOf(program);
  const offered = new Map(program.game.kinds.map((kind) => [kind, new Uint8Array(kind.members.length + 1)]));
  const fewest = boxed.map(({ copies, home }) => (home ? copies : 0));
  /** The homes that have a card yet to run out, each with the places of those cards in `boxed`. */
  let homes = groups(boxed.keys(), (card) => boxed[card]!.home).flatMap(([home, cards]) =>
    home ? { at: home.at, cards, counts: new Int32Array(home.zone.holds.members.length + 1) } : [],
  );
  const count = (): void => {
    for (const home of homes) {
      const { at, cards, counts } = home;
      counts.fill(0);
      for (let card = 0; card < state[at + PILE.size]!; card++) counts[state[at + PILE.cards + card]! & FACE]!++;
      for (const card of cards) {
        fewest[card] = Math.min(fewest[card]!, counts[boxed[card]!.card.value]!);
        if (fewest[card] === 0) home.cards = home.cards.filter((other) => other !== card);
      }
      if (home.cards.length === 0) homes = homes.filter((other) => other !== home);
    }
  };
  return {
    watch(seat) {
      const type = openChoice(watched, seat)?.type;
      const marks = type?.is === "item" ? offered.get(type.kind) : undefined;
      if (marks) for (const value of valuesOffered(watched, seat)) marks[value & FACE] = 1;
      count();
    },
    add: count,
    // One that broke an invariant may still have come to its end.
    addFailed: () => state[HEAD.status] === STATUS.over && count(),
    result: () => ({ wasOffered: boxed.map(({ card }) => offered.get(card.kind)?.[card.value] === 1), fewest }),
  };
}

/** Which cards are ever offered, and how low each runs. */
export const cardUse: Collector<true, CardUse> = {
  start,
  merge(use, later) {
    use.wasOffered = use.wasOffered.map((was, at) => was || later.wasOffered[at]!);
    use.fewest = use.fewest.map((copies, at) => Math.min(copies, later.fewest[at]!));
  },
};
