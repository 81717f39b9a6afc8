/** Plays the games from one index up to another. */
export type Player = (from: number, to: number) => unknown;

const USUAL_PACE = { rounds: 7, roundSeconds: 0.25, warmUpSeconds: 2 };

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

/** Each call plays new games for about a round's time, going by the last call's rate, and gives the CPU seconds taken. */
function timed(play: Player, roundSeconds: number): () => { games: number; seconds: number } {
  let played = 0;
  let batch = 1;
  return () => {
    const games = batch;
    const before = process.cpuUsage();
    play(played, (played += games));
    const { user, system } = process.cpuUsage(before);
    const seconds = (user + system) / 1e6;
    batch = Math.ceil(games * Math.min(4, roundSeconds / seconds));
    return { games, seconds };
  };
}

/** Games a CPU second, as medians. After a warm-up the players take turns, so that a busy moment slows them all. */
export function ratesOf(players: Player[], warmUpGames = 0, pace = USUAL_PACE): number[] {
  const timers = players.map((player) => timed(player, pace.roundSeconds));
  for (const timer of timers) {
    // The first game pays for generating code, which is no part of warming it up.
    timer();
    for (let spent = 0, played = 0; spent < pace.warmUpSeconds || played < warmUpGames; ) {
      const { games, seconds } = timer();
      spent += seconds;
      played += games;
    }
  }
  const rounds = Array.from({ length: pace.rounds }, () => timers.map((timer) => timer()));
  return players.map((_, at) => median(rounds.map((round) => round[at].games / round[at].seconds)));
}
