import { type Diagnostic, UsageError } from "../../../dsl/source/diagnostic.ts";
import type { RuleTexts } from "../../../dsl/source/files.ts";
import { counted } from "../../../dsl/source/wording.ts";
import type { Game } from "../../../interpreter/game.ts";
import { botsFor } from "../../bots/registry.ts";
import { type Seating } from "../../bots/seating.ts";
import { addTotals, type Figures, figuresOf, noTotals } from "../../simulation/collectors/tally.ts";
import { isSearch } from "../../simulation/runner/defaults.ts";
import { type Bench, inPieces } from "../orders.ts";

/** The rules under study, both loaded and as texts, and where their games are played. */
export interface Lab {
  game: Game;
  rules: RuleTexts;
  bench: Bench;
}

export interface Experiment extends Seating {
  /** They differ from the lab's in values only. */
  rules: RuleTexts;
  games: number;
}

export type Measurement = { figures: Figures; error?: undefined } | { figures?: undefined; error: Diagnostic };

const MOST_GAMES = { plain: 100_000_000, searched: 100_000 };

/** Throws a UsageError for wrong players or bots, or for more games than could be played in a day. */
export function checkWork(game: Game, { players, bots }: Omit<Seating, "seed">, games: number): void {
  botsFor(game, bots, game.program(players).players);
  const most = MOST_GAMES[bots.some(isSearch) ? "searched" : "plain"];
  if (games > most)
    throw new UsageError(
      `this would take ${counted(games, "game")}, and the limit with these bots is ${most.toLocaleString("en-US")}: ask for fewer games or values`,
    );
}

/** The figures of each experiment, or the first thing that went wrong in it. */
export async function measure(
  { game, bench }: Lab,
  experiments: readonly Experiment[],
  doing: string,
): Promise<Measurement[]> {
  const pieces = experiments.map(({ games, ...experiment }) =>
    inPieces({ ...experiment, is: "tally", from: 0, to: games }),
  );
  const results = await bench(pieces.flat(), doing);
  return experiments.map(({ players }, at) => {
    const program = game.program(players);
    const totals = noTotals(program);
    for (const result of results.splice(0, pieces[at]?.length)) {
      if ("error" in result) return result;
      addTotals(totals, result);
    }
    return { figures: figuresOf(program, totals) };
  });
}
