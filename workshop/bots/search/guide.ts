/** A seat's odds of each position: its `tickets` out of `total`. */
export interface Odds {
  tickets: Int32Array;
  total: number;
  holderOf(ticket: number): number;
}

/** Someone who knows the game, and says what they make of whatever position lies in the search's engine. */
export interface Guide {
  /** How a waiting seat would choose, from what that seat knows. The odds last until the next call. */
  weigh(seat: number): Odds;
  /** The aim that a seat can expect. It is best where that seat's turn begins. */
  estimate(seat: number): number;
}

/** Nobody plays just as the guide would, so this share of anyone's picks is taken to be made at random. */
const STRAYING = 0.2;

/** How many times likelier a waiting seat is to take an option than a random player would be. It is never 0. */
export function leaning({ tickets, total }: Odds, options: number, option: number): number {
  return STRAYING + ((1 - STRAYING) * options * tickets[option]!) / total;
}
