import { type Loaded, load } from "../../../dsl/load.ts";
import { RulesError, type Sources } from "../../../dsl/source.ts";
import { Game } from "../../../interpreter/game.ts";
import type { Origin } from "../../../interpreter/runtime.ts";
import { versionStamp } from "./version-stamp.ts";

/**
 * A game whose records carry the version stamp of its rules. Any game whose record may be saved is made here.
 * Throws a RulesError if the rules have errors.
 */
export function stampedGame(loaded: Loaded, { game, variants, set }: Origin): Game {
  if (!loaded.game) throw new RulesError(loaded.diagnostics);
  let stamp: string | undefined;
  const origin = {
    game,
    variants,
    set,
    // Most commands make no record, and need not wait for a stamp.
    get version(): string {
      return (stamp ??= versionStamp(loaded));
    },
  };
  return new Game(loaded.game, origin, loaded.diagnostics);
}

/** Its records name the rules by their files. */
export function stampedGameFrom(sources: Sources): Game {
  const { game, variants = [], set = [] } = sources;
  return stampedGame(load(sources), { game, variants: [...variants], set: [...set] });
}
