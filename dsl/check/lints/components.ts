import { type Components, componentsFor } from "../../model/components.ts";
import type { CheckedGame } from "../../model/game.ts";
import { RulesError } from "../../source/diagnostic.ts";
import { Problems } from "../../source/problems.ts";

/** A card that is in the box but in no zone can never turn up, which is rarely what was meant. */
function reportHomelessCards(game: CheckedGame, { copies, zones }: Components, problems: Problems): void {
  const placed = new Set([...zones.values()].flat(2));
  for (const [kind, counts] of copies) {
    const homes = game.zones.filter((zone) => zone.holds === kind && zone.start);
    const homeless = kind.members.find((member) => !placed.has(member) && (counts[member.value - 1] ?? 0) > 0);
    if (homeless && homes[0])
      problems.warning(
        homeless.span,
        `no zone starts with \`${homeless.id}\`, so it is never in play`,
        `add it to the \`starts_with\` of a zone such as \`${homes[0].id}\`, or give it \`count: 0\``,
      );
  }
}

export function checkComponents(game: CheckedGame, problems: Problems): void {
  for (let players = game.players.min; players <= game.players.max; players++) {
    try {
      reportHomelessCards(game, componentsFor(game, players), problems);
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      const when = players > game.players.min ? `with ${players} players, ` : "";
      problems.adopt(error.diagnostics.map((found) => ({ ...found, message: when + found.message })));
      return;
    }
  }
}
