import { type CheckedGame, type Choice, componentsFor, type Routine, type Tactic } from "../../dsl/model.ts";
import { type Layout, type Place, type Slot, sizePerOwner } from "../ir/layout.ts";
import type { BotPlan, LoweredTactic, Procedure, SeatedBots, Viewing } from "../ir/lowered.ts";
import { PileReadFinder, type PileReads } from "./bot-reads.ts";
import type { BotOptions, ProgramTables } from "./program-tables.ts";

/** What a `BotPlan` is lowered from. */
export interface Plan {
  choice: Choice;
  seats: number;
  tactics: (Tactic & { reads: PileReads })[];
}

/** Lowers these routines and all that they call afresh, for a seat that reads the piles in this view, or in place. */
export type SeatLowering = (routines: readonly Routine[], view: Slot | undefined) => Map<Routine, Procedure>;

export function plansOf(game: CheckedGame, seats: BotOptions["seats"]): Plan[] {
  const finder = new PileReadFinder(game, componentsFor(game, seats.length));
  return [...new Set(seats)].flatMap((bot) =>
    [...(bot?.tactics ?? [])].map(([choice, tactics]) => ({
      choice,
      seats: seats.reduce((bits, each, seat) => bits | (Number(each === bot) << seat), 0),
      tactics: tactics.map((tactic) => ({ ...tactic, reads: finder.readsOf(choice, tactic) })),
    })),
  );
}

export function needsKnowledge(plans: readonly Plan[]): boolean {
  return plans.some(({ tactics }) => tactics.some(({ reads }) => !reads.isOpen));
}

function viewingOf({ places, zones, players }: Layout, reads: PileReads): Viewing {
  const isRead = ({ zone, index }: Place, seat: number): boolean =>
    reads.zones.get(zone) === "own"
      ? Math.floor(index / sizePerOwner(zones.get(zone)?.extents ?? [])) === seat
      : reads.zones.has(zone);
  const placesFor = (seat: number): number[] => places.flatMap((place, number) => (isRead(place, seat) ? number : []));
  return Array.from({ length: players }, (_, seat) => placesFor(seat));
}

/** Call once the game itself is lowered, when it is known how many options there can be. */
export function lowerBots(
  tables: ProgramTables,
  plans: readonly Plan[],
  mostOptions: number,
  lowerForSeat: SeatLowering,
): Omit<SeatedBots, "notesPicks" | "areDirected"> {
  const { game, layout } = tables;
  const room = (size: number): Slot => layout.allocate(size, game.span);
  const ratingsThat = (areOpen: boolean): Routine[] =>
    plans.flatMap(({ tactics }) => tactics.flatMap(({ rating, reads }) => (reads.isOpen === areOpen ? rating : [])));
  const view = room(needsKnowledge(plans) ? layout.tableSize : 0);
  const ratings = new Map([...lowerForSeat(ratingsThat(true), undefined), ...lowerForSeat(ratingsThat(false), view)]);
  const viewings = new Map<string, Viewing>();
  const numberOf = (viewing: Viewing): number => {
    const key = JSON.stringify(viewing);
    return [...viewings.set(key, viewing).keys()].indexOf(key);
  };
  const loweredTactic = ({ is, word, rating, among, reads }: Plan["tactics"][number]): LoweredTactic => {
    const values = among && tables.known(among);
    return {
      is,
      word,
      rating: ratings.get(rating) as Procedure,
      among: Array.isArray(values) ? values : undefined,
      needsCopy: reads.needsCopy,
      viewing: reads.isOpen ? undefined : numberOf(viewingOf(layout, reads)),
    };
  };
  const lowered = plans.map(
    ({ choice, seats, tactics }): BotPlan => ({
      choice: tables.choiceNumbers.get(choice) ?? -1,
      seats,
      tactics: tactics.map(loweredTactic),
    }),
  );
  return {
    plans: lowered,
    viewings: [...viewings.values()],
    view,
    left: room(mostOptions + 1),
    weights: { values: room(Math.max(mostOptions, 32)), words: room(32) },
    picks: room(layout.players),
  };
}
