import type { Loaded } from "../../../dsl/load.ts";
import { dataPartsOf } from "../contents/parts.ts";
import { passagesOf } from "../contents/passages.ts";
import type { Change } from "./change.ts";
import { changesInData } from "./in-data.ts";
import { changesInRules } from "./in-rules.ts";

const TOPICS: Change["topic"][] = ["rules", "wording", "tests"];

export function byImportance(changes: readonly Change[]): Change[] {
  return TOPICS.flatMap((topic) => changes.filter((change) => change.topic === topic));
}

/**
 * What differs between two games, with the rules first. Comments, layout, the spelling of a value
 * and the file that a thing is in do not count. Throws a RulesError if either game has errors.
 */
export function changesBetween(before: Loaded, after: Loaded): Change[] {
  return byImportance([
    ...changesInData(dataPartsOf(before), dataPartsOf(after)),
    ...changesInRules(passagesOf(before.rules), passagesOf(after.rules)),
  ]);
}
