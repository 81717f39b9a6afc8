import type { Game } from "../../interpreter/game.ts";
import { resultOf } from "../../interpreter/runtime/results.ts";
import type { Bot } from "../../workshop/bots/model/bot.ts";
import { RANDOM } from "../../workshop/bots/registry.ts";
import { Playouts } from "../../workshop/simulation/runner/playouts.ts";

export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** One bot against random players, taking each seat in turn. `gained` and `dropped` compare it with a random player on the same seeds. */
export function playAgainstRandom(game: Game, bot: Bot, players: number, games: number, seed: number) {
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
