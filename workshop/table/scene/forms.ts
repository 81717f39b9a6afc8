import type { CheckedGame, Domain, Drawn, KindForm } from "../../../dsl/model.ts";

export function idOfDomain(domain: Domain): string {
  return domain.is === "players" ? "player" : domain.is === "kind" ? domain.kind.id : domain.range.id;
}

export function drawnDomain(game: CheckedGame, domain: Domain): Drawn<KindForm> | undefined {
  return game.hints.kinds.get(idOfDomain(domain));
}
