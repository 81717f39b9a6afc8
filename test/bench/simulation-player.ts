import type { Game } from "../../interpreter/game.ts";
import type { PlayingOptions } from "../../workshop/simulation/runner/defaults.ts";
import { simulationOf } from "../../workshop/simulation/simulate.ts";
import type { Player } from "./rounds.ts";

/** Plays as `simulate` does, and fails if the reference interpreter has to take over. */
export function simulationPlayer(game: Game, options: PlayingOptions): Player {
  const { runner } = simulationOf(game, options);
  return (from, to) => {
    const { notice, failures } = runner.play(from, to);
    if (failures[0]) runner.rethrow(failures[0]);
    if (notice) throw new Error(notice);
  };
}
