import { openGame } from "../../cli/files/locate.ts";
import type { Game } from "../../interpreter/game.ts";
import { HEAD } from "../../interpreter/runtime.ts";
import { botsFor } from "../../workshop/bots/registry.ts";
import { Playouts } from "../../workshop/simulation/runner/playouts.ts";
import { ratesOf } from "./rounds.ts";
import { simulationPlayer } from "./simulation-player.ts";

export const WRITTEN_BOTS = {
  "pig-bots": { game: "pig", players: 2, bots: ["hold-at-20"] },
  "infection2-bots": { game: "test/bench/games/infection2-styles.yaml", players: 6, bots: ["eager", "wary"] },
  "deck-builder-bots": { game: "test/bench/games/market-town", players: 2, bots: ["money", "counter"] },
};
const GAMES_COUNTED = 2_000;

function decisionsPerGame(game: Game, players: number, bot: string): number {
  const playouts = new Playouts(game, botsFor(game, [bot], players), 0, { invariants: "never" });
  let decisions = 0;
  for (let index = 0; index < GAMES_COUNTED; index++) decisions += playouts.play(index).state[HEAD.decisions];
  return decisions / GAMES_COUNTED;
}

/** Bots make games longer or shorter, so they are compared by decisions. */
export function measureWrittenBots({ game: id, players, bots }: (typeof WRITTEN_BOTS)["pig-bots"]): void {
  const game = openGame({ game: id, variants: [], set: [] });
  const all = ["random", ...bots];
  const games = ratesOf(all.map((bot) => simulationPlayer(game, { players, bots: [bot] })));
  const [random, ...written] = all.map((bot, at) => games[at] * decisionsPerGame(game, players, bot));
  const whole = (value: number): string => Math.round(value).toLocaleString("en");
  for (const [at, rate] of written.entries())
    console.log(
      `${game.name} with ${bots[at]}: ${whole(games[at + 1])} games and ${whole(rate)} decisions a CPU second, ${(rate / random).toFixed(2)} of random play's decisions`,
    );
}
