import type { CheckedGame, Choice, Routine, Tactic } from "../../dsl/model.ts";
import type { Slot } from "../ir/layout.ts";
import type { BotPlan, LoweredTactic, Procedure, SeatedBots } from "../ir/lowered.ts";
import { type PileReads, pileReadsOf } from "./bot-reads.ts";
import type { BotOptions, ProgramTables } from "./program-tables.ts";

/** What a `BotPlan` is lowered from. */
export interface Plan {
  choice: Choice;
  seats: number;
  tactics: Tactic[];
  reads: PileReads;
}

/** Lowers these routines and all that they call afresh, for a seat that reads the piles in this view, or in place. */
export type SeatLowering = (routines: readonly Routine[], view: Slot | undefined) => Map<Routine, Procedure>;

function ratingsOf(tactics: readonly Tactic[]): Routine[] {
  return tactics.map(({ rating }) => rating);
}

export function plansOf(game: CheckedGame, seats: BotOptions["seats"]): Plan[] {
  return [...new Set(seats)].flatMap((bot) =>
    [...(bot?.tactics ?? [])].map(([choice, tactics]) => ({
      choice,
      seats: seats.reduce((bits, each, seat) => bits | (Number(each === bot) << seat), 0),
      tactics,
      reads: pileReadsOf(game, choice, ratingsOf(tactics)),
    })),
  );
}

/** Call once the game itself is lowered, when it is known how many options there can be. */
export function lowerBots(
  tables: ProgramTables,
  plans: readonly Plan[],
  mostOptions: number,
  lowerForSeat: SeatLowering,
): Omit<SeatedBots, "notesPicks"> {
  const { game, layout } = tables;
  const room = (size: number): Slot => layout.allocate(size, game.span);
  const [open, viewing] = [true, false].map((isOpen) =>
    plans.flatMap(({ tactics, reads }) => (reads.isOpen === isOpen ? ratingsOf(tactics) : [])),
  ) as [Routine[], Routine[]];
  const view = room(viewing.length > 0 ? layout.tableSize : 0);
  const ratings = new Map([...lowerForSeat(open, undefined), ...lowerForSeat(viewing, view)]);
  const loweredTactic = ({ is, word, rating, among }: Tactic): LoweredTactic => {
    const values = among && tables.known(among);
    return { is, word, rating: ratings.get(rating) as Procedure, among: Array.isArray(values) ? values : undefined };
  };
  const loweredPlan = ({ choice, seats, tactics, reads }: Plan): BotPlan => ({
    choice: tables.choiceNumbers.get(choice) ?? -1,
    seats,
    tactics: tactics.map(loweredTactic),
    viewed: reads.isOpen ? undefined : layout.places.flatMap(({ zone }, place) => (reads.zones.has(zone) ? place : [])),
    tellsCopiesApart: reads.tellsCopiesApart,
  });
  return {
    plans: plans.map(loweredPlan),
    view,
    left: room(mostOptions + 1),
    weights: { values: room(Math.max(mostOptions, 32)), words: room(32) },
    picks: room(layout.players),
  };
}
