import { openGame } from "../../cli/files/locate.ts";
import { Engine } from "../../interpreter/engine.ts";
import { botNamed } from "../../workshop/bots/registry.ts";
import { playAgainstRandom } from "./against-random.ts";
import { median } from "./rounds.ts";

/** `games` are played in each round, and in one more to warm up. */
const TIMED = { infection2: { players: 6, games: 30 }, "intrigue-city": { players: 4, games: 1 } };
const SEVERAL_DEALS = { "test/bench/games/hearts": 3, "test/fixtures/games/petition": 20 };
const ROUNDS = 2;
const RANDOM_SECONDS = 0.3;

export const SEARCH_PARTS = [...Object.keys(TIMED), ...Object.keys(SEVERAL_DEALS)].map((id) => `search:${id}`);

const open = (game: string) => openGame({ game, variants: [], set: [] });

function secondsOfRandomGame(engine: Engine): number {
  const before = process.cpuUsage();
  for (let games = 1; ; games++) {
    engine.playAtRandom(0, games);
    if (games % 500 !== 0) continue;
    const { user, system } = process.cpuUsage(before);
    if (user + system > RANDOM_SECONDS * 1e6) return (user + system) / 1e6 / games;
  }
}

/** A decision's time in random games of the same rules, so that it can be compared between machines. */
function measureTime(id: string): void {
  const { players, games } = TIMED[id];
  const game = open(id);
  const engine = new Engine(game.program(players));
  const [, ...rounds] = Array.from({ length: 1 + ROUNDS }, (_, seed) => ({
    ...playAgainstRandom(game, botNamed(game, "search"), players, games, seed),
    unit: secondsOfRandomGame(engine),
  }));
  const sum = (key: string): number => rounds.reduce((total, round) => total + round[key], 0);
  const seconds = sum("seconds") / sum("decisions");
  const units = Math.round(seconds / median(rounds.map(({ unit }) => unit)));
  console.log(
    `${id}, ${players} players: a decision of search takes ${(1000 * seconds).toFixed(1)} ms, as long as ${units.toLocaleString("en")} random games (${sum("decisions")} decisions)`,
  );
}

function measureWorlds(id: string): void {
  const game = open(id);
  const { worlds, decisions } = playAgainstRandom(game, botNamed(game, "search:50"), 4, SEVERAL_DEALS[id], 1);
  console.log(
    `${id.split("/").at(-1)}, several deals: search:50 has a world for ${((100 * worlds) / decisions).toFixed(1)}% of ${decisions} decisions`,
  );
}

export function measureSearch(part: string): void {
  const id = part.split(":")[1];
  if (id in TIMED) measureTime(id);
  else measureWorlds(id);
}
