import type { Json } from "../../../interpreter/view.ts";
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

/** How a change's words start, by whether the thing was there and still is. */
export function verbFor(was: unknown, is: unknown): string {
  return was && is ? "Changed" : is ? "New" : "Removed";
}
