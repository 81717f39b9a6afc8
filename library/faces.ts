import { UsageError } from "../dsl/source.ts";
import type { Game as InnerGame } from "../interpreter/game.ts";
import { type Match as InnerMatch, ReplayError } from "../interpreter/match.ts";
import { mismatchOf, variantName } from "../workshop/table.ts";
import type { Game, GameRecord, Match, ResumeOptions } from "./shapes.ts";

// A program is handed these in place of the interpreter's own objects, so that it can reach only what is promised,
// and cannot change a match by changing what it was given.

const behindFaces = new WeakMap<Game, InnerGame>();

function matchFace(match: InnerMatch): Match {
  return {
    players: match.players,
    get pending(): Match["pending"] {
      return structuredClone(match.pending);
    },
    get result(): Match["result"] {
      return match.result;
    },
    get record(): Match["record"] {
      return match.record;
    },
    get failure(): Match["failure"] {
      return match.failure;
    },
    choose: (seat, optionId) => match.choose(seat, optionId),
    view: (viewer) => structuredClone(match.view(viewer)),
    undo: (decisions) => match.undo(decisions),
    copy: () => matchFace(match.copy()),
    trace: () => match.trace(),
  };
}

/** A program that loads a variant or a setting which the record lacks is asking for other rules, as `--variant` does. */
function addsToRulesOf({ origin }: InnerGame, { variants, set }: GameRecord): boolean {
  const had = [...variants.map(variantName), ...set];
  return [...origin.variants.map(variantName), ...origin.set].some((each) => !had.includes(each));
}

function resumed(game: InnerGame, record: GameRecord, { otherRules, ...voice }: ResumeOptions = {}): InnerMatch {
  const match = game.resume(record, voice);
  const why = otherRules || addsToRulesOf(game, record) ? undefined : mismatchOf(record, match);
  if (why) throw new ReplayError(0, `${why}. To go on by these rules, pass \`otherRules: true\``);
  return match;
}

export function gameFace(game: InnerGame): Game {
  const face: Game = {
    name: game.name,
    get version(): string {
      return game.origin.version ?? "";
    },
    players: game.players,
    warnings: game.warnings,
    start: (options) => matchFace(game.start(options)),
    resume: (record, options) => matchFace(resumed(game, record, options)),
  };
  behindFaces.set(face, game);
  return face;
}

export function gameBehind(face: Game): InnerGame {
  const game = behindFaces.get(face);
  if (!game) throw new UsageError("this is not a game: pass what `await loadGame(…)` gives");
  return game;
}
