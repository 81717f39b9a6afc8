import { hasSeveralOutcomes, type Side } from "../../../dsl/model.ts";

/** A side as plain data, with its outcomes by id. */
export interface NamedSide {
  id: string;
  key: string;
  outcomes: string[];
}

export function namedSides(sides: readonly Side[], outcomes: readonly { id: string }[]): NamedSide[] {
  return sides.map((side) => ({ ...side, outcomes: side.outcomes.map((at) => outcomes[at]!.id) }));
}

/** One side under two sets of rules, either of which may lack it. */
export interface SidePair {
  id: string;
  before?: NamedSide;
  after?: NamedSide;
}

/**
 * Matches sides by their formula, and those that are left by an outcome that they have in common.
 * Gives none if each is one and the same outcome on both sides, since the outcomes then say it all.
 */
export function pairSides(before: readonly NamedSide[], after: readonly NamedSide[]): SidePair[] {
  const left = new Set(before.filter(({ key }) => !after.some((side) => side.key === key)));
  const pairs = after.map((side): SidePair => {
    const earlier =
      before.find(({ key }) => key === side.key) ??
      [...left].find(({ outcomes }) => outcomes.some((id) => side.outcomes.includes(id)));
    if (earlier) left.delete(earlier);
    return { id: side.id, before: earlier, after: side };
  });
  for (const side of left) if (!pairs.some(({ id }) => id === side.id)) pairs.push({ id: side.id, before: side });
  return pairs.some((pair) => hasSeveralOutcomes({ outcomes: outcomesOf(pair) })) ? pairs : [];
}

/** The outcomes that count for a side under either set of rules. */
export function outcomesOf({ before, after }: SidePair): string[] {
  return [...new Set([...(after?.outcomes ?? []), ...(before?.outcomes ?? [])])];
}
