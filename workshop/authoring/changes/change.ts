import type { Json } from "../../../interpreter/text/ids.ts";
import type { SourcePlace } from "../contents/parts.ts";

/** One difference between two games, as plain data. */
export interface Change {
  path: string;
  /** Null where the thing is not there. For a change of order, these list the names. */
  before: Json;
  after: Json;
  /** In a designer's words, on one line. */
  words: string;
  /** Only `rules` can change how a game goes. */
  topic: "rules" | "wording" | "tests";
  /** Where it now stands, unless it is gone. */
  place?: SourcePlace;
  /** The lines of a rule that differ, each after `+` or `-`, with a few that do not after a space. */
  lines?: string[];
}

/** The first two items that have changed places, as they now stand. Those on one side only are overlooked. */
export function swappedPair<Item>(before: readonly Item[], after: readonly Item[]): [Item, Item] | undefined {
  const [earlier, later] = [new Set(before), new Set(after)];
  const [was, is] = [before.filter((item) => later.has(item)), after.filter((item) => earlier.has(item))];
  const index = is.findIndex((item, place) => item !== was[place]);
  const [first, second] = [is[index], was[index]];
  return first === undefined || second === undefined ? undefined : [first, second];
}
