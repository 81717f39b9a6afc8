import type { Kind, Member } from "../../../dsl/model/game.ts";
import { FACE } from "../../../interpreter/ir/cards.ts";
import { PILE, type Place } from "../../../interpreter/ir/layout.ts";
import type { Program } from "../../../interpreter/ir/lowered.ts";
import { openChoice } from "../../../interpreter/runtime/decisions.ts";
import type { Execution } from "../../../interpreter/runtime/execution.ts";
import { valuesOffered } from "../../lab/rerun.ts";

/** A card of which the box has copies. */
export interface Stock {
  card: Member;
  copies: number;
  /** Where they all start, if that is one place. */
  home?: Place;
}

/** Of each card in stock, in order. */
export interface CardUse {
  wasOffered: boolean[];
  /** The fewest copies that were left at home, at any decision or at the end. */
  fewest: number[];
}

export function stockOf({ layout }: Program): Stock[] {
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

/** Follows which cards are ever offered, and how low each runs. */
export class CardWatch {
  private readonly stock: Stock[];
  private readonly offered = new Map<Kind, Uint8Array>();
  private readonly fewest: number[];
  /** The homes that have a card yet to run out, each with the places in stock of those cards. */
  private homes: { at: number; cards: number[]; counts: Int32Array }[] = [];

  constructor(program: Program) {
    this.stock = stockOf(program);
    this.fewest = this.stock.map(({ copies, home }) => (home ? copies : 0));
    for (const [at, { card, home }] of this.stock.entries()) {
      const size = card.kind.members.length + 1;
      if (!this.offered.has(card.kind)) this.offered.set(card.kind, new Uint8Array(size));
      const known = this.homes.find((each) => each.at === home?.at);
      if (known) known.cards.push(at);
      else if (home) this.homes.push({ at: home.at, cards: [at], counts: new Int32Array(size) });
    }
  }

  decision(table: Execution, seat: number): void {
    const type = openChoice(table, seat)?.type;
    const offered = type?.is === "item" ? this.offered.get(type.kind) : undefined;
    if (offered) for (const value of valuesOffered(table, seat)) offered[value & FACE] = 1;
    this.count(table);
  }

  count({ state }: Execution): void {
    const { stock, fewest } = this;
    for (const home of this.homes) {
      const { at, cards, counts } = home;
      counts.fill(0);
      for (let card = 0; card < state[at + PILE.size]!; card++) counts[state[at + PILE.cards + card]! & FACE]!++;
      for (const card of cards) {
        fewest[card] = Math.min(fewest[card]!, counts[stock[card]!.card.value]!);
        if (fewest[card] === 0) home.cards = home.cards.filter((other) => other !== card);
      }
      if (home.cards.length === 0) this.homes = this.homes.filter((other) => other !== home);
    }
  }

  use(): CardUse {
    const wasOffered = this.stock.map(({ card }) => this.offered.get(card.kind)?.[card.value] === 1);
    return { wasOffered, fewest: [...this.fewest] };
  }
}
