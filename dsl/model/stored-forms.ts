import type { CheckedGame, Variable, Zone } from "./game.ts";
import type { StoredForm } from "./layout-hints.ts";
import { elementOf, isCard } from "./types.ts";

/** How a variable is drawn when no hint says: by what it holds, and by a few names that always mean the same. */
function usualForm({ id, type, per }: Variable): StoredForm | undefined {
  const isOfPlayer = type.is === "truth" && per.length === 1 && per[0]?.is === "players";
  if (isOfPlayer && /^(?:alive|in_play|still_in)$/.test(id)) return "in play";
  if (isOfPlayer && /^(?:dead|out|eliminated|folded)$/.test(id)) return "out of play";
  if (type.is === "number" && /^(?:chips|coins|money|pot|stake)$/.test(id)) return "chips";
  if (elementOf(type).is === "number" && (type.is === "list" ? /^(?:dice|cup)$/ : /^die$/).test(id)) return "dice";
  return isCard(elementOf(type)) ? "card" : undefined;
}

export function formOf(game: CheckedGame, stored: Variable | Zone): StoredForm | undefined {
  return game.hints.stored.get(stored)?.as ?? ("type" in stored ? usualForm(stored) : undefined);
}
