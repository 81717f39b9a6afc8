import { type CheckedGame, sidesOf } from "../../../dsl/model.ts";
import { type NamedSide, namedSides } from "../statistics/side-pairs.ts";

const SERIES = 8;

/** How some rules can end. */
export interface Endings {
  outcomes: readonly { id: string }[];
  sides: readonly NamedSide[];
}

export function endingsOf(game: CheckedGame): Endings {
  return { outcomes: game.outcomes, sides: namedSides(sidesOf(game), game.outcomes) };
}

/**
 * The CSS colour of each outcome, by id, in the page and in HTML files. A side has the colour of its first outcome.
 * Sides come first, and each outcome keeps what the first rules that have it give it.
 */
export function outcomeColoursOf(...rules: readonly Endings[]): Record<string, string> {
  const ids = rules.flatMap(({ outcomes, sides }) => [
    ...sides.flatMap((side) => side.outcomes.slice(0, 1)),
    ...outcomes.map(({ id }) => id),
  ]);
  return Object.fromEntries([...new Set(ids)].map((id, at) => [id, `var(--series-${(at % SERIES) + 1})`]));
}
