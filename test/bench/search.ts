import { parseArgs } from "node:util";
import { openGame } from "../../cli/files/locate.ts";
import { botNamed } from "../../workshop/bots/registry.ts";
import { shareOf } from "../../workshop/simulation/statistics/intervals.ts";
import { shareChange } from "../../workshop/simulation/statistics/paired-intervals.ts";
import { playAgainstRandom } from "./against-random.ts";

/** One search bot against random players, taking each seat in turn. `gain` is over a random player in its seat, on the same seeds. */
interface Trial {
  players?: number;
  games: number;
  target?: { figure: "lost" | "won" | "gain"; share: number; worlds?: number };
}

const TRIALS: Record<string, Trial> = {
  "tic-tac-toe": { games: 1000, target: { figure: "lost", share: 0.01 } },
  "connect-four": { games: 200, target: { figure: "won", share: 0.95 } },
  "intrigue-city": { players: 4, games: 24, target: { figure: "won", share: 0.8 } },
  infection2: { players: 6, games: 1500, target: { figure: "gain", share: 0.05, worlds: 0.9 } },
};
const MOST_SECONDS = 0.2;

const percent = (share: number): string => (100 * share).toFixed(1);
const ranged = ({ share, low, high }: { share: number; low: number; high: number }): string =>
  `${percent(share)}% (${percent(low)} to ${percent(high)})`;
const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    games: { type: "string" },
    bot: { type: "string", default: "search" },
    seed: { type: "string", default: "1" },
  },
});
row(
  "game",
  "games",
  "won",
  "lost",
  "gain over random",
  "decisions",
  "with a world",
  "CPU ms each",
  "slowest",
  "target",
);
row(...Array.from({ length: 10 }, () => "---"));
for (const id of positionals.length > 0 ? positionals : Object.keys(TRIALS)) {
  const game = openGame({ game: id, variants: [], set: [] });
  const { players = game.players.default, target, ...trial } = TRIALS[id] ?? { games: 100 };
  const games = Number(values.games ?? trial.games);
  const counts = playAgainstRandom(game, botNamed(game, values.bot), players, games, Number(values.seed));
  const { gained, dropped, decisions } = counts;
  const figures = {
    won: shareOf(counts.won, games),
    lost: shareOf(counts.lost, games),
    gain: { share: (gained - dropped) / games, ...shareChange(gained, dropped, games) },
  };
  const [worlds, seconds] = [shareOf(counts.worlds, decisions), counts.seconds / decisions];
  const isMet =
    !target ||
    ((target.figure === "lost" ? figures.lost.share <= target.share : figures[target.figure].share >= target.share) &&
      worlds.share >= (target.worlds ?? 0) &&
      seconds <= MOST_SECONDS);
  const times = [seconds, counts.slowest].map((time) => (1000 * time).toFixed(0));
  const verdict = target ? (isMet ? "met" : "missed") : "";
  row(id, games, ...Object.values(figures).map(ranged), decisions, ranged(worlds), ...times, verdict);
  if (!isMet) process.exitCode = 1;
}
