import { mean, sort, sum, variance } from "d3-array";

/** An option takes part only if each can be given this many games in the first heat. */
const FEWEST_GAMES = 4;
/** The favourite is left only for an option that is ahead of it by so many standard errors. */
const EVIDENCE = 1.5;
/**
 * Games in one world go alike, so the error is judged between batches that have worlds of their own. The games take the
 * batches in strides, so that a few games already meet worlds of all kinds.
 */
const BATCHES = { count: 32, stride: 13 } as const;

export interface Preference {
  /** The option that is taken unless another proves better. */
  favourite: number;
  /** How likely each option was to be the favourite. */
  odds: readonly number[];
}

interface Race extends Preference {
  /** About how many games there is time for. */
  games: number;
  /** What an option earns in an imagined game. Games of the same number have the same world and the same luck. */
  play(option: number, game: number): number;
  /** The share of the budget that has gone. */
  spent(): number;
}

/** The world of a game. Worlds that lie together have most in common, and so share a batch. */
export function worldOf<World>(worlds: readonly World[], game: number): World {
  const { count, stride } = BATCHES;
  const first = Math.floor((((game * stride) % count) * worlds.length) / count);
  return worlds[(first + (Math.floor(game / count) % Math.ceil(worlds.length / count))) % worlds.length]!;
}

/** How many it takes to halve so many challengers down to one, and then to judge that one. */
function heatsFor(challengers: number): number {
  return 33 - Math.clz32(challengers - 1);
}

function challengersOf({ favourite, odds, games }: Race): number[] {
  const others = sort(odds.keys(), (option) => -odds[option]!).filter((option) => option !== favourite);
  while (others.length > 1 && (others.length + 1) * heatsFor(others.length) * FEWEST_GAMES > games) others.pop();
  return others;
}

/** Of a mean lead, from the lead in each game. */
function standardError(leads: readonly number[]): number {
  const batches = Array.from({ length: Math.min(BATCHES.count, leads.length) }, (_, batch) =>
    mean(leads.filter((_, game) => game % BATCHES.count === batch)),
  );
  return Math.sqrt((variance(batches) ?? Infinity) / batches.length);
}

/**
 * Sequential halving. Each heat has an equal part of the budget, and sends the better half of the challengers on. The
 * favourite runs in all of them.
 */
export function winnerOf(race: Race): number {
  const { favourite, odds } = race;
  let challengers = challengersOf(race);
  const heats = heatsFor(challengers.length);
  const leads = odds.map((): number[] => []);
  for (let heat = 1, game = 0; heat <= heats; heat++) {
    for (; game === 0 || race.spent() < heat / heats; game++) {
      const par = race.play(favourite, game);
      for (const option of challengers) leads[option]!.push(race.play(option, game) - par);
    }
    challengers = sort(challengers, (option) => -sum(leads[option]!)).slice(0, Math.ceil(challengers.length / 2));
  }
  const best = challengers[0]!;
  return mean(leads[best]!)! > EVIDENCE * standardError(leads[best]!) ? best : favourite;
}
