import {
  type CheckedGame,
  type Domain,
  type Drawn,
  elementOf,
  isCard,
  type KindForm,
  type StoredForm,
  type Variable,
  type Zone,
} from "../../../dsl/model.ts";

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

export function idOfDomain(domain: Domain): string {
  return domain.is === "players" ? "player" : domain.is === "kind" ? domain.kind.id : domain.range.id;
}

export function drawnDomain(game: CheckedGame, domain: Domain): Drawn<KindForm> | undefined {
  return game.hints.kinds.get(idOfDomain(domain));
}
