import type { Kind } from "../../../dsl/model/game.ts";
import { itemsAt } from "../../../dsl/model/lists.ts";
import { elementOf } from "../../../dsl/model/types.ts";
import { FACE } from "../../../interpreter/ir/cards.ts";
import { HEAD } from "../../../interpreter/ir/layout.ts";
import type { Program } from "../../../interpreter/ir/lowered.ts";
import { openChoice } from "../../../interpreter/runtime/decisions.ts";
import type { Execution } from "../../../interpreter/runtime/execution.ts";
import { cardsOf } from "../../../interpreter/runtime/piles.ts";
import type { Collection, Collector } from "./collector.ts";
import { valuesOffered } from "./offered.ts";

/** Somewhere that each player has cards, rows or words of their own: a zone or a variable. */
interface Holder {
  id: string;
  kind: Kind;
  read(table: Execution, seat: number): Iterable<number>;
}

/** Counted in players: `players` had the thing, and `wins` of them won. */
export interface CardWins {
  is: "dealt" | "played";
  /** The zone or variable that it was dealt into, or the kind of the card that was played. */
  where: string;
  id: string;
  players: number;
  wins: number;
  /** The sum over the games of the square of the number of players who had it. */
  squares: number;
  /** The first game in which such a player lost, and the first in which one won. */
  examples: [lost?: number, won?: number];
}

/** How many independent players they are worth, if those of one game always win or lose together. This is Kish's measure. */
export function worthOf({ players, squares }: CardWins): number {
  return players ** 2 / squares;
}

function holdersOf({ layout }: Program): Holder[] {
  const isOwn = ({ per }: { per: { is: string }[] }): boolean => per.length === 1 && per[0]?.is === "players";
  const zones = [...layout.zones].flatMap(([zone, { firstPlace }]): Holder[] =>
    isOwn(zone)
      ? [{ id: zone.id, kind: zone.holds, read: (table, seat) => cardsOf(table, layout.place(firstPlace + seat)) }]
      : [],
  );
  const variables = [...layout.variables.values()].flatMap(({ variable, slot, stride }): Holder[] => {
    const type = elementOf(variable.type);
    if (!isOwn(variable) || type.is !== "item") return [];
    const read: Holder["read"] = ({ state }, seat) =>
      variable.type.is === "list" ? itemsAt(state, slot.at + seat * stride) : [state[slot.at + seat]!];
    return [{ id: variable.id, kind: type.kind, read }];
  });
  return [...zones, ...variables];
}

class CardWinCounter implements Collection<CardWins[]> {
  private readonly counts: CardWins[] = [];
  private readonly holders: (Holder & { first: number })[];
  private readonly firstPlayed = new Map<Kind, number>();
  /** For each count, a bit for each seat that has the thing in this game. */
  private readonly seats: Int32Array;
  private readonly touched: number[] = [];
  private isDealt = false;

  constructor(private readonly table: Execution) {
    const { program } = table;
    const add = (is: CardWins["is"], where: string, { members }: Kind): number => {
      for (const { id } of members) this.counts.push({ is, where, id, players: 0, wins: 0, squares: 0, examples: [] });
      return this.counts.length - members.length;
    };
    this.holders = holdersOf(program).map((holder) => ({ ...holder, first: add("dealt", holder.id, holder.kind) }));
    for (const kind of program.game.kinds)
      if (kind.is === "cards") this.firstPlayed.set(kind, add("played", kind.id, kind));
    this.seats = new Int32Array(this.counts.length);
  }

  watch(seat: number, option: number): void {
    const { table } = this;
    if (!this.isDealt) this.deal(table);
    const type = openChoice(table, seat)?.type;
    const first = type?.is === "item" ? this.firstPlayed.get(type.kind) : undefined;
    if (first !== undefined) this.note(first, (valuesOffered(table, seat)[option] ?? 0) & FACE, seat);
  }

  add({ program, state }: Execution, index: number): void {
    for (const at of this.touched) {
      const card = this.counts[at]!;
      const before = card.players;
      for (let seat = 0; seat < program.players; seat++) {
        if (!(this.seats[at]! & (1 << seat))) continue;
        const won = (state[HEAD.winners]! >> seat) & 1;
        card.players++;
        card.wins += won;
        card.examples[won] ??= index;
      }
      card.squares += (card.players - before) ** 2;
    }
    this.forgetGame();
  }

  addFailed(): void {
    this.forgetGame();
  }

  result(): CardWins[] {
    return this.counts;
  }

  private forgetGame(): void {
    for (const at of this.touched) this.seats[at] = 0;
    this.touched.length = 0;
    this.isDealt = false;
  }

  private deal(table: Execution): void {
    this.isDealt = true;
    for (const holder of this.holders) {
      const mask = holder.kind.is === "cards" ? FACE : -1;
      for (let seat = 0; seat < table.program.players; seat++)
        for (const value of holder.read(table, seat)) this.note(holder.first, value & mask, seat);
    }
  }

  private note(first: number, value: number, seat: number): void {
    if (value === 0) return;
    if (this.seats[first + value - 1] === 0) this.touched.push(first + value - 1);
    this.seats[first + value - 1]! |= 1 << seat;
  }
}

/** How players fare by what they hold at a game's first decision, and by the cards that they choose. */
export const cardWins: Collector<true, CardWins[]> = {
  start: ({ watched }) => new CardWinCounter(watched),
  merge(cards, later) {
    for (const [at, card] of cards.entries()) {
      for (const part of ["players", "wins", "squares"] as const) card[part] += later[at]![part];
      for (const won of [0, 1]) card.examples[won] ??= later[at]!.examples[won];
    }
  },
};
