import { elementOf, itemsAt, type Kind } from "../../../dsl/model.ts";
import { cardsOf, type Execution, FACE, HEAD, openChoice, type Program } from "../../../interpreter/runtime.ts";
import type { Collection, Collector, Setup } from "./collector.ts";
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

function start({ watched }: Setup): Collection<CardWins[]> {
  const { program, state } = watched;
  const cards: CardWins[] = [];
  /** Makes a count for each member of a kind, and gives the place of the first. */
  const countEach = (is: CardWins["is"], where: string, { members }: Kind): number => {
    for (const { id } of members) cards.push({ is, where, id, players: 0, wins: 0, squares: 0, examples: [] });
    return cards.length - members.length;
  };
  const holders = holdersOf(program).map((holder) => ({
    ...holder,
    first: countEach("dealt", holder.id, holder.kind),
  }));
  const kinds = program.game.kinds.filter(({ is }) => is === "cards");
  const firstPlayed = new Map(kinds.map((kind) => [kind, countEach("played", kind.id, kind)]));
  /** For each count, a bit for each seat that has the thing in this game. */
  const seats = new Int32Array(cards.length);
  const touched: number[] = [];
  let isDealt = false;

  const note = (first: number, value: number, seat: number): void => {
    if (value === 0) return;
    if (seats[first + value - 1] === 0) touched.push(first + value - 1);
    seats[first + value - 1]! |= 1 << seat;
  };
  const noteDeal = (): void => {
    isDealt = true;
    for (const holder of holders) {
      const mask = holder.kind.is === "cards" ? FACE : -1;
      for (let seat = 0; seat < program.players; seat++)
        for (const value of holder.read(watched, seat)) note(holder.first, value & mask, seat);
    }
  };
  const forgetGame = (): void => {
    for (const at of touched) seats[at] = 0;
    touched.length = 0;
    isDealt = false;
  };

  return {
    watch(seat, option) {
      if (!isDealt) noteDeal();
      const type = openChoice(watched, seat)?.type;
      const first = type?.is === "item" ? firstPlayed.get(type.kind) : undefined;
      if (first !== undefined) note(first, (valuesOffered(watched, seat)[option] ?? 0) & FACE, seat);
    },
    add(_, index) {
      for (const at of touched) {
        const card = cards[at]!;
        const before = card.players;
        for (let seat = 0; seat < program.players; seat++) {
          if (!(seats[at]! & (1 << seat))) continue;
          const won = (state[HEAD.winners]! >> seat) & 1;
          card.players++;
          card.wins += won;
          card.examples[won] ??= index;
        }
        card.squares += (card.players - before) ** 2;
      }
      forgetGame();
    },
    addFailed: forgetGame,
    result: () => cards,
  };
}

/** How players fare by what they hold at a game's first decision, and by the cards that they choose. */
export const cardWins: Collector<true, CardWins[]> = {
  start,
  merge(cards, later) {
    for (const [at, card] of cards.entries()) {
      for (const part of ["players", "wins", "squares"] as const) card[part] += later[at]![part];
      for (const won of [0, 1]) card.examples[won] ??= later[at]!.examples[won];
    }
  },
};
