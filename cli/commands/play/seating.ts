import { counted, nearest, UsageError } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { phrasesIn } from "../../../interpreter/view.ts";
import { type Bot, RANDOM, tableBotId } from "../../../workshop/bots.ts";
import { PERSON, type SavedGame } from "../../../workshop/table.ts";

export interface SeatingOptions {
  bots?: string[];
  humans?: number;
  names?: string[];
  lang?: string;
}

export interface PlaySeating {
  /** For each seat, a bot's name or `human`. */
  ids: string[];
  /** Undefined where a person sits. */
  bots: (Bot | undefined)[];
  people: number[];
  names: string[];
}

function idsFor(players: number, { bots, humans }: SeatingOptions, saved?: SavedGame): string[] {
  if (humans !== undefined && humans > players)
    throw new UsageError(`${humans} people cannot sit at a game of ${counted(players, "player")}: set --players too`);
  if (bots && bots.length > 1) {
    if (bots.length !== players)
      throw new UsageError(`name one bot, or one for each of the ${players} seats, not ${bots.length}`);
    const people = bots.filter((id) => id === PERSON).length;
    if (humans !== undefined && humans !== people)
      throw new UsageError(`--humans says ${humans}, and --bots has \`human\` in ${counted(people, "seat")}`);
    return bots;
  }
  return Array.from({ length: players }, (_, seat) => {
    const before = saved?.bots?.[seat];
    const isPerson = humans === undefined ? (before ? before === PERSON : seat === 0) : seat < humans;
    return isPerson ? PERSON : (bots?.[0] ?? (before === PERSON ? undefined : before) ?? RANDOM.id);
  });
}

function namesFor(
  ids: readonly string[],
  people: readonly number[],
  { names: given = [], lang }: SeatingOptions,
  saved?: SavedGame,
): string[] {
  if (![0, people.length, ids.length].includes(given.length)) {
    throw new UsageError(
      `--names has ${counted(given.length, "name")}: give one for each person (${people.length}) or for each seat (${ids.length})`,
    );
  }
  const names = ids.map(
    (_, seat) =>
      given[given.length === ids.length ? seat : people.indexOf(seat)] ??
      saved?.names?.[seat] ??
      phrasesIn(lang ?? saved?.language).player(seat + 1),
  );
  if (names.includes("")) throw new UsageError("a player's name cannot be empty");
  const repeated = names.find(
    (name, seat) => names.findIndex((other) => other.toLowerCase() === name.toLowerCase()) < seat,
  );
  if (repeated) throw new UsageError(`two players are called ${repeated}: give each their own name`);
  return names;
}

/** Who sits where: as the flags say, else as the saved game says, else one person and random bots. */
export function seatingFor(
  game: Game,
  players: number,
  options: SeatingOptions,
  saved?: SavedGame,
): Omit<PlaySeating, "bots"> {
  const ids = idsFor(players, options, saved);
  const check = (id: string): void => {
    try {
      if (id !== PERSON) tableBotId(game, id);
    } catch (error) {
      throw nearest(id, [PERSON])
        ? new UsageError(`there is no bot called \`${id}\`: did you mean \`${PERSON}\`?`)
        : error;
    }
  };
  [...(options.bots ?? []), ...ids].forEach(check);
  const people = [...ids.keys()].filter((seat) => ids[seat] === PERSON);
  return { ids, people, names: namesFor(ids, people, options, saved) };
}
