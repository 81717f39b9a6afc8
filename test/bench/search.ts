import { parseArgs } from "node:util";
import { openGame } from "../../cli/files/locate.ts";
import type { Game } from "../../interpreter/game.ts";
import { resultOf } from "../../interpreter/runtime/results.ts";
import type { Bot } from "../../workshop/bots/model/bot.ts";
import { botNamed, RANDOM } from "../../workshop/bots/registry.ts";
import { Playouts } from "../../workshop/simulation/runner/playouts.ts";
import { shareOf } from "../../workshop/simulation/statistics/intervals.ts";
import { shareChange } from "../../workshop/simulation/statistics/paired-intervals.ts";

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

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function play(game: Game, bot: Bot, players: number, games: number, seed: number) {
  const counts = { won: 0, lost: 0, gained: 0, dropped: 0, decisions: 0, worlds: 0, seconds: 0, slowest: 0 };
  const onSearch = (hasWorld: boolean): void => {
    counts.decisions++;
    counts.worlds += Number(hasWorld);
  };
  const timed: Bot = {
    ...bot,
    choose: (turn) => {
      const start = cpuSeconds();
      const pick = bot.choose({ ...turn, onSearch });
      const seconds = cpuSeconds() - start;
      counts.seconds += seconds;
      counts.slowest = Math.max(counts.slowest, seconds);
      return pick;
    },
  };
  const randoms = Array.from({ length: players }, () => RANDOM);
  const plain = new Playouts(game, randoms, seed);
  for (let index = 0; index < games; index++) {
    const seat = index % players;
    const { winners } = resultOf(new Playouts(game, randoms.with(seat, timed), seed).play(index));
    const [won, wonAtRandom] = [winners.includes(seat), resultOf(plain.play(index)).winners.includes(seat)];
    counts.won += Number(won);
    counts.lost += Number(!won && winners.length > 0);
    counts.gained += Number(won && !wonAtRandom);
    counts.dropped += Number(!won && wonAtRandom);
  }
  return counts;
}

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
  const counts = play(game, botNamed(game, values.bot), players, games, Number(values.seed));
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
