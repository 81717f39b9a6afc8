import { counted } from "../../../dsl/source.ts";
import { percent } from "../../format/figures.ts";

/** The decisions with more than one option that search bots made, and those made at random for want of a world. */
export interface SearchCounts {
  decisions: number;
  withoutWorld: number;
}

export function noSearches(): SearchCounts {
  return { decisions: 0, withoutWorld: 0 };
}

export function addSearches(searches: SearchCounts, more: SearchCounts): void {
  searches.decisions += more.decisions;
  searches.withoutWorld += more.withoutWorld;
}

export function describeSearches({ decisions, withoutWorld }: SearchCounts): string {
  const all = counted(decisions, "decision");
  if (withoutWorld === 0) return `Search found a world that fits what its seat had seen for every one of ${all}.`;
  return `Search found no world that fits what its seat had seen for ${withoutWorld.toLocaleString("en-US")} of ${all} (${percent(withoutWorld / decisions)}), and chose those at random.`;
}
