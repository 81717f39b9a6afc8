import type { Kind } from "../../../dsl/model/game.ts";
import { elementOf } from "../../../dsl/model/types.ts";
import { FACE } from "../../../interpreter/ir/cards.ts";
import { HEAD } from "../../../interpreter/ir/layout.ts";
import type { Program } from "../../../interpreter/ir/lowered.ts";
import { openChoice } from "../../../interpreter/runtime/decisions.ts";
import { type Execution, itemsAt } from "../../../interpreter/runtime/execution.ts";
import { cardsOf } from "../../../interpreter/runtime/piles.ts";
import { faceOffered } from "../../lab/rerun.ts";

/** Somewhere that each player has cards, rows or words of their own: a zone or a variable. */
interface Holder {
  id: string;
  kind: Kind;
  read(table: Execution, seat: number): Iterable<number>;
}

/** Counted in players: `players` had the thing, and `wins` of them won. */
export interface Holding {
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
export function worthOf({ players, squares }: Holding): number {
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

/** Counts how players fare by what they hold at a game's first decision, and by the cards that they choose. */
export class Holdings {
  readonly counts: Holding[] = [];
  private readonly holders: (Holder & { first: number })[];
  private readonly firstPlayed = new Map<Kind, number>();
  /** For each count, a bit for each seat that has the thing in this game. */
  private readonly seats: Int32Array;
  private readonly touched: number[] = [];
  private isDealt = false;

  constructor(program: Program) {
    const add = (is: Holding["is"], where: string, { members }: Kind): number => {
      for (const { id } of members) this.counts.push({ is, where, id, players: 0, wins: 0, squares: 0, examples: [] });
      return this.counts.length - members.length;
    };
    this.holders = holdersOf(program).map((holder) => ({ ...holder, first: add("dealt", holder.id, holder.kind) }));
    for (const kind of program.game.kinds)
      if (kind.is === "cards") this.firstPlayed.set(kind, add("played", kind.id, kind));
    this.seats = new Int32Array(this.counts.length);
  }

  start(): void {
    for (const at of this.touched) this.seats[at] = 0;
    this.touched.length = 0;
    this.isDealt = false;
  }

  decision(table: Execution, seat: number, option: number): void {
    if (!this.isDealt) this.deal(table);
    const type = openChoice(table, seat)?.type;
    const first = type?.is === "item" ? this.firstPlayed.get(type.kind) : undefined;
    if (first !== undefined) this.note(first, faceOffered(table, seat, option), seat);
  }

  end({ program, state }: Execution, index: number): void {
    for (const at of this.touched) {
      const holding = this.counts[at]!;
      const before = holding.players;
      for (let seat = 0; seat < program.players; seat++) {
        if (!(this.seats[at]! & (1 << seat))) continue;
        const won = (state[HEAD.winners]! >> seat) & 1;
        holding.players++;
        holding.wins += won;
        holding.examples[won] ??= index;
      }
      holding.squares += (holding.players - before) ** 2;
    }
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

/** Batches may come in any order. */
export function addHoldings(counts: Holding[], more: readonly Holding[]): void {
  for (const [at, holding] of more.entries()) {
    const known = (counts[at] ??= { ...holding, players: 0, wins: 0, squares: 0, examples: [] });
    known.players += holding.players;
    known.wins += holding.wins;
    known.squares += holding.squares;
    for (const won of [0, 1]) {
      const example = holding.examples[won];
      if (example !== undefined) known.examples[won] = Math.min(example, known.examples[won] ?? example);
    }
  }
}
