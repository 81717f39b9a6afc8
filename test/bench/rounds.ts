/** Plays the games from one index up to another. */
export type Player = (from: number, to: number) => unknown;

const ROUNDS = 7;
const ROUND_SECONDS = 0.25;
const WARM_UP_SECONDS = 2;

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

/** Each call plays new games for about a round's time, going by the last call's rate, and gives the CPU seconds taken. */
function timed(play: Player): () => { games: number; seconds: number } {
  let played = 0;
  let batch = 1;
  return () => {
    const games = batch;
    const before = process.cpuUsage();
    play(played, (played += games));
    const { user, system } = process.cpuUsage(before);
    const seconds = (user + system) / 1e6;
    batch = Math.ceil(games * Math.min(4, ROUND_SECONDS / seconds));
    return { games, seconds };
  };
}

/** Games a CPU second, as medians. After a warm-up the players take turns, so that a busy moment slows them all. */
export function ratesOf(players: Player[], warmUpGames = 0): number[] {
  const timers = players.map(timed);
  for (const timer of timers) {
    // The first game pays for generating code, which is no part of warming it up.
    timer();
    for (let spent = 0, played = 0; spent < WARM_UP_SECONDS || played < warmUpGames; ) {
      const { games, seconds } = timer();
      spent += seconds;
      played += games;
    }
  }
  const rounds = Array.from({ length: ROUNDS }, () => timers.map((timer) => timer()));
  return players.map((_, at) => median(rounds.map((round) => round[at].games / round[at].seconds)));
}
