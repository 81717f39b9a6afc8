import { type CheckedGame, clockOf, formOf, type Variable } from "../../../dsl/model.ts";
import { type Execution, HEAD, optionCount, SEAT, seatAt } from "../../../interpreter/runtime.ts";
import type { Collector } from "./collector.ts";

/** How one game went by. A *beat* is a decision, or several that are made at once. */
export interface GamePace {
  index: number;
  outcome: number;
  beats: number;
  /** How many steps of the game's clock lay between its first decision and its last, both included. 0 with no clock. */
  units: number;
  /** The longest stretch, in beats, that any player spent out of the game. */
  longestOut: number;
  /** The beats that were spent out of the game, and by how many players. */
  beatsOut: number;
  playersOut: number;
  /** The steps of the clock in which they were out, if the rules say who is. */
  unitsOut: number;
  /** The most beats that a player who was in the game waited for a decision. */
  longestWait: number;
}

export interface Pace {
  games: GamePace[];
  /** By choice: how often it was asked, and how often with a single option. */
  asked: number[];
  forced: number[];
}

/** Where the rules do not say who is out, a player is once they decide nothing more while another has this many turns. */
const TURNS_MISSED = 3;

/** The variable that says who is still in the game. */
export function lifeOf(game: CheckedGame): Variable | undefined {
  return game.variables.find((variable) => ["in play", "out of play"].includes(formOf(game, variable) ?? ""));
}

/** One seat's game so far, in beats. */
class Attendance {
  out = 0;
  longestOut = 0;
  longestWait = 0;
  /** Since its last decision. */
  waited = 0;
  unitsOut = 0;
  private stretchOut = 0;
  private lastUnitOut?: number;

  pass(isOut: boolean, now: number): void {
    if (isOut && now !== this.lastUnitOut) [this.lastUnitOut, this.unitsOut] = [now, this.unitsOut + 1];
    this.stretchOut = isOut ? this.stretchOut + 1 : 0;
    this.longestOut = Math.max(this.longestOut, this.stretchOut);
    if (isOut) this.out++;
    else this.waited++;
  }

  decide(): void {
    this.longestWait = Math.max(this.longestWait, this.waited);
    this.waited = 0;
  }
}

/** Follows one game, decision by decision. */
class Timekeeper {
  readonly seats: Attendance[];
  beats = 0;
  first?: number;
  last = 0;
  /** For each turn, a bit for each seat that took it. */
  private readonly turns: number[] = [];
  private deciding = 0;

  constructor(players: number) {
    this.seats = Array.from({ length: players }, () => new Attendance());
  }

  decide(seat: number): void {
    this.seats[seat]!.decide();
    this.deciding |= 1 << seat;
  }

  endBeat(isOut: (seat: number) => boolean): void {
    const { deciding, turns } = this;
    this.seats.forEach((each, seat) => {
      if (!(deciding & (1 << seat))) each.pass(isOut(seat), this.last);
    });
    if (turns.at(-1) !== deciding || (deciding & (deciding - 1)) !== 0) turns.push(deciding);
    this.beats++;
    this.deciding = 0;
  }

  /** For rules that do not say who is out. A seat that never decides anything is no player. */
  inferWhoIsOut(): void {
    const { turns, seats } = this;
    seats.forEach((each, seat) => {
      const last = turns.findLastIndex((turn) => turn & (1 << seat));
      const missed = turns.slice(last + 1);
      const isLapped = seats.some((_, other) => missed.filter((turn) => turn & (1 << other)).length >= TURNS_MISSED);
      if (last >= 0 && isLapped) each.out = each.longestOut = each.waited;
    });
  }
}

function isAnotherWaiting({ program, state }: Execution, seat: number): boolean {
  for (let other = 0; other < program.players; other++)
    if (other !== seat && state[seatAt(other) + SEAT.choice] !== 0) return true;
  return false;
}

/** How long games last, and how their players spend them. It grows with the games, so it is for runs of a limited size. */
export const pace: Collector<true, Pace> = {
  start({ watched }) {
    const { program, state } = watched;
    const { game, layout, players } = program;
    const [clock, life] = [clockOf(game)?.variable, lifeOf(game)];
    const [clockAt, lifeAt] = [clock, life].map((each) => each && layout.variables.get(each)!.slot.at);
    const whenOut = life && formOf(game, life) === "out of play" ? 1 : 0;
    const isOut = (seat: number): boolean => lifeAt !== undefined && state[lifeAt + seat] === whenOut;
    const found: Pace = { games: [], asked: game.choices.map(() => 0), forced: game.choices.map(() => 0) };
    let keeper = new Timekeeper(players);
    return {
      watch(seat) {
        const choice = state[seatAt(seat) + SEAT.choice]! - 1;
        found.asked[choice]!++;
        if (optionCount(watched, seat) === 1) found.forced[choice]!++;
        if (clockAt !== undefined) keeper.last = state[clockAt]!;
        keeper.first ??= keeper.last;
        keeper.decide(seat);
        if (!isAnotherWaiting(watched, seat)) keeper.endBeat(isOut);
      },
      add(ended, index) {
        if (!life) keeper.inferWhoIsOut();
        const { beats, seats, first = 0, last } = keeper;
        found.games.push({
          index,
          outcome: ended.state[HEAD.outcome]!,
          beats,
          units: clock ? last - first + 1 : 0,
          longestOut: Math.max(...seats.map(({ longestOut }) => longestOut)),
          beatsOut: seats.reduce((sum, { out }) => sum + out, 0),
          playersOut: seats.filter(({ out }) => out > 0).length,
          unitsOut: clock ? seats.reduce((sum, { unitsOut }) => sum + unitsOut, 0) : 0,
          longestWait: Math.max(...seats.map(({ longestWait }) => longestWait)),
        });
        keeper = new Timekeeper(players);
      },
      addFailed: () => void (keeper = new Timekeeper(players)),
      result: () => found,
    };
  },
  merge(found, later) {
    for (const game of later.games) found.games.push(game);
    for (const part of ["asked", "forced"] as const) later[part].forEach((count, at) => (found[part][at]! += count));
  },
};
