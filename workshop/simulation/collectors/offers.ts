import { isCard } from "../../../dsl/model.ts";
import { cardsOf, copyOf, FACE, openChoice, placeOfCard } from "../../../interpreter/runtime.ts";
import { type Collection, type Collector, oncePerSetup, type Setup } from "./collector.ts";
import { Draws, faceOf, ownerOf } from "./draws.ts";
import { valuesOffered } from "./offered.ts";
import { TrialTable } from "./trial-table.ts";

/** Shares are added up in so many parts, since whole numbers give the same sum in any order. */
export const PARTS = 2 ** 16;

/** Counts by name. One that is missing is 0. */
export type Counts = Record<string, number>;

export interface Offers {
  /** Of the games that ended. `payoffs` and `squares` are over all their seats. */
  totals: { games: number; decisions: number; payoffs: number; squares: number };
  longest: number;
  /** By the number of each of `Things`, at decisions with a real choice. `byLuck` is how often random play would take it, in `PARTS`. */
  offered: Counts;
  taken: Counts;
  byLuck: Counts;
  /** Likewise, in players who were offered it, who took it, and the bits of their seats. */
  reached: Counts;
  takers: Counts;
  seats: Counts;
  /** By a choice's id: the cards that it offered, and of those the ones that lay somewhere and were not only names. */
  cards: Counts;
  lying: Counts;
  /** Likewise, those that lay in the chooser's own zones, those in nobody's, and those that another had passed over. */
  own: Counts;
  shared: Counts;
  handedOn: Counts;
  /** By `kind value`: players who had the card at the first decision or at the end, and had never chosen it. */
  given: Counts;
  /** By `kind value source`: players who might have been dealt it. */
  dealable: Counts;
}

const SUMMED = [
  "offered",
  "taken",
  "byLuck",
  "reached",
  "takers",
  "cards",
  "lying",
  "own",
  "shared",
  "handedOn",
  "given",
  "dealable",
] as const;

function add(counts: Counts, key: string | number, count = 1): void {
  counts[key] = (counts[key] ?? 0) + count;
}

const tableOf = oncePerSetup((setup) => new TrialTable(setup));

function start(setup: Setup, { seed }: { seed: number }): Collection<Offers> {
  const found = {
    ...Object.fromEntries([...SUMMED, "seats"].map((name) => [name, {}])),
    totals: { games: 0, decisions: 0, payoffs: 0, squares: 0 },
    longest: 0,
  } as Offers;
  const table = tableOf(setup);
  const { engine, things, players } = table;
  const { program } = engine;
  const draws = new Draws(engine);
  const owners = Array.from(program.layout.places, (place) => ownerOf(place, program));
  /** Of one game: the bits of the seats that were offered each thing, that took it, and that have had each card. */
  const [reached, takers, had] = [new Map<number, number>(), new Map<number, number>(), new Map<string, number>()];
  /** Who last passed over each physical card. */
  const passedOver = new Map<number, number>();

  const isFirst = <Key>(seats: Map<Key, number>, key: Key, seat: number): boolean => {
    const before = seats.get(key) ?? 0;
    seats.set(key, before | (1 << seat));
    return !(before & (1 << seat));
  };
  const noteHoldings = (): void =>
    program.layout.places.forEach((place, at) => {
      for (const card of owners[at]! < 0 ? [] : cardsOf(engine, place)) {
        const key = `${place.zone.holds.id} ${card & FACE}`;
        if (isFirst(had, key, owners[at]!)) add(found.given, key);
      }
    });
  const noteCards = (seat: number, pick: number): void => {
    const { id, type, blind } = openChoice(engine, seat)!;
    if (type.is !== "item" || !isCard(type) || blind) return;
    for (const [position, card] of valuesOffered(engine, seat).entries()) {
      const copy = copyOf(card);
      add(found.cards, id);
      if (position === pick) isFirst(had, `${type.kind.id} ${card & FACE}`, seat);
      if (copy === 0) continue;
      const owner = owners[placeOfCard(engine, card)];
      add(found.lying, id);
      if (owner === seat || owner === -1) add(owner === seat ? found.own : found.shared, id);
      if ((passedOver.get(copy) ?? seat) !== seat) add(found.handedOn, id);
      if (position === pick) passedOver.delete(copy);
      else passedOver.set(copy, seat);
    }
  };
  const decide = (seat: number, options: number, pick: number): number => {
    if (table.decisions === 1) noteHoldings();
    draws.settle();
    noteCards(seat, pick);
    if (options > 1)
      things.offered(engine, seat, (thing, position) => {
        add(found.offered, thing);
        add(found.byLuck, thing, Math.round(PARTS / options));
        if (isFirst(reached, thing, seat)) add(found.reached, thing);
        if (position !== pick) return;
        add(found.taken, thing);
        if (isFirst(takers, thing, seat)) add(found.takers, thing);
      });
    return pick;
  };
  const chance = (size: number, entry: number): number => {
    draws.note(size, entry);
    return entry;
  };

  return {
    add(_, index) {
      for (const map of [reached, takers, had, passedOver]) map.clear();
      draws.begin();
      if (!table.play(setup.policyOf(index)!, seed, index, { decide, chance })) return;
      draws.settle();
      noteHoldings();
      for (const [thing, seats] of reached) found.seats[thing] = (found.seats[thing] ?? 0) | seats;
      for (const { at, pool } of draws.dealt) {
        const { kind, source } = draws.all[at]!;
        for (const face of new Set(pool.map((card) => faceOf(kind!, card))))
          add(found.dealable, `${kind!.id} ${face} ${source}`);
      }
      const { totals } = found;
      totals.games++;
      totals.decisions += table.decisions;
      found.longest = Math.max(found.longest, table.decisions);
      for (let seat = 0; seat < players; seat++) {
        totals.payoffs += table.payoff(seat);
        totals.squares += table.payoff(seat) ** 2;
      }
    },
    result: () => found,
  };
}

/** What learnt players are offered and dealt, and what they take. */
export const offers: Collector<{ seed: number }, Offers> = {
  start,
  merge(found, later) {
    for (const name of [...SUMMED, "totals"] as const)
      for (const [key, count] of Object.entries(later[name])) add(found[name], key, count);
    for (const [key, seats] of Object.entries(later.seats)) found.seats[key] = (found.seats[key] ?? 0) | seats;
    found.longest = Math.max(found.longest, later.longest);
  },
};
