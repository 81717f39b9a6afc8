import { counted, type Diagnostic, inWords } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { PlayError } from "../../../interpreter/match.ts";
import type { GameRecord } from "../../../interpreter/runtime.ts";
import { trial } from "./trial.ts";

export interface TrialProblem {
  diagnostic: Diagnostic;
  /** A game that runs into it, unless none could start. */
  record?: GameRecord;
}

/**
 * What a few random games at each number of players run into, once for each place. They are warnings, because the
 * rules can still be played: with another number of players, or with other random draws.
 */
export function trialProblems(game: Game, games: number): TrialProblem[] {
  const byPlace = new Map<string, TrialProblem & { counts: number[] }>();
  for (const players of game.playerCounts) {
    const failure = trial(game, { games, playerCounts: [players] });
    const record = failure instanceof PlayError ? failure.record : undefined;
    for (const diagnostic of failure?.diagnostics ?? []) {
      const place = [diagnostic.file, diagnostic.line, diagnostic.column].join(":");
      if (!byPlace.has(place)) byPlace.set(place, { diagnostic, record, counts: [] });
      byPlace.get(place)?.counts.push(players);
    }
  }
  return [...byPlace.values()].map(({ diagnostic, record, counts: [first = 0, ...others] }) => {
    const also = others.length > 0 ? ` (and with ${inWords(others.map(String), "and")})` : "";
    const message = `in a trial game with ${counted(first, "player")}${also}, ${diagnostic.message}`;
    return { diagnostic: { ...diagnostic, severity: "warning", message }, record };
  });
}
