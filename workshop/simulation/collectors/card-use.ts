import type { Kind, Member } from "../../../dsl/model/game.ts";
import { FACE } from "../../../interpreter/ir/cards.ts";
import { HEAD, PILE, type Place, STATUS } from "../../../interpreter/ir/layout.ts";
import type { Program } from "../../../interpreter/ir/lowered.ts";
import { openChoice } from "../../../interpreter/runtime/decisions.ts";
import type { Execution } from "../../../interpreter/runtime/execution.ts";
import type { Collection, Collector } from "./collector.ts";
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

class CardUseCounter implements Collection<CardUse> {
  private readonly boxed: BoxedCard[];
  private readonly offered = new Map<Kind, Uint8Array>();
  private readonly fewest: number[];
  /** The homes that have a card yet to run out, each with the places of those cards in `boxed`. */
  private homes: { at: number; cards: number[]; counts: Int32Array }[] = [];

  constructor(private readonly table: Execution) {
    this.boxed = boxedCardsOf(table.program);
    this.fewest = this.boxed.map(({ copies, home }) => (home ? copies : 0));
    for (const [at, { card, home }] of this.boxed.entries()) {
      const size = card.kind.members.length + 1;
      if (!this.offered.has(card.kind)) this.offered.set(card.kind, new Uint8Array(size));
      const known = this.homes.find((each) => each.at === home?.at);
      if (known) known.cards.push(at);
      else if (home) this.homes.push({ at: home.at, cards: [at], counts: new Int32Array(size) });
    }
  }

  watch(seat: number): void {
    const { table } = this;
    const type = openChoice(table, seat)?.type;
    const offered = type?.is === "item" ? this.offered.get(type.kind) : undefined;
    if (offered) for (const value of valuesOffered(table, seat)) offered[value & FACE] = 1;
    this.count();
  }

  add(): void {
    this.count();
  }

  /** One that broke an invariant may still have come to its end. */
  addFailed(): void {
    if (this.table.state[HEAD.status] === STATUS.over) this.count();
  }

  private count(): void {
    const { state } = this.table;
    const { boxed, fewest } = this;
    for (const home of this.homes) {
      const { at, cards, counts } = home;
      counts.fill(0);
      for (let card = 0; card < state[at + PILE.size]!; card++) counts[state[at + PILE.cards + card]! & FACE]!++;
      for (const card of cards) {
        fewest[card] = Math.min(fewest[card]!, counts[boxed[card]!.card.value]!);
        if (fewest[card] === 0) home.cards = home.cards.filter((other) => other !== card);
      }
      if (home.cards.length === 0) this.homes = this.homes.filter((other) => other !== home);
    }
  }

  result(): CardUse {
    const wasOffered = this.boxed.map(({ card }) => this.offered.get(card.kind)?.[card.value] === 1);
    return { wasOffered, fewest: this.fewest };
  }
}

/** Which cards are ever offered, and how low each runs. */
export const cardUse: Collector<true, CardUse> = {
  start: ({ watched }) => new CardUseCounter(watched),
  merge(use, later) {
    use.wasOffered = use.wasOffered.map((was, at) => was || later.wasOffered[at]!);
    use.fewest = use.fewest.map((copies, at) => Math.min(copies, later.fewest[at]!));
  },
};
