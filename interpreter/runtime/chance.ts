import { isCard } from "../../dsl/model/types.ts";
import { HEAD, maskOf } from "../ir/layout.ts";
import type { ChanceSite } from "../ir/lowered.ts";
import { idOf, numbered } from "../text/ids.ts";
import { areAlike, type Execution, interchangeable, isToldApart } from "./execution.ts";

/** Chance always picks one of `size` equally likely entries. Entries that make no difference are one result. */
export interface ChanceResult {
  id: string;
  /** The first entry with this result, which is the one always taken for it. */
  entry: number;
  weight: number;
}

export function chanceSite({ program, state }: Execution): ChanceSite {
  return program.chanceSites[state[HEAD.chanceSite]!] as ChanceSite;
}

export function chanceSize({ state }: Execution): number {
  return state[HEAD.chanceSize]!;
}

export function chanceValue({ state }: Execution, entry: number): number {
  const at = state[HEAD.chanceAt]!;
  return at === 0 ? state[HEAD.chanceLow]! + entry : state[at + entry]!;
}

/** Taking the same entry for a result however it came about keeps a replayed game's state identical to the first. */
export function firstLike(execution: Execution, entry: number): number {
  if (execution.state[HEAD.chanceAt] === 0) return entry;
  if (isCard(chanceSite(execution).type)) return firstLikeCard(execution, execution.state[HEAD.chanceAt]!, entry);
  let first = 0;
  while (chanceValue(execution, first) !== chanceValue(execution, entry)) first++;
  return first;
}

/** Among the cards that lie side by side from an address. */
export function firstLikeCard(execution: Execution, at: number, entry: number): number {
  let first = 0;
  while (!interchangeable(execution, execution.state[at + first]!, execution.state[at + entry]!, "all")) first++;
  return first;
}

export function chanceResults(execution: Execution): ChanceResult[] {
  const { type } = chanceSite(execution);
  const weights = new Map<number, number>();
  for (let entry = 0; entry < chanceSize(execution); entry++) {
    const first = firstLike(execution, entry);
    weights.set(first, (weights.get(first) ?? 0) + 1);
  }
  const entries = inNamingOrder(execution, [...weights.keys()]);
  const ids = numbered(entries.map((entry) => idOf(type, chanceValue(execution, entry) & maskOf(type))));
  return entries.map((entry, index) => ({ id: ids[index] ?? "", entry, weight: weights.get(entry) ?? 0 }));
}

/** Copies that are alike, and that the rules tell apart all the same, are numbered after those that differ. */
function inNamingOrder(execution: Execution, entries: number[]): number[] {
  if (!isCard(chanceSite(execution).type)) return entries;
  const isSpare = (entry: number, index: number): boolean =>
    isToldApart(execution, chanceValue(execution, entry)) &&
    entries
      .slice(0, index)
      .some((other) => areAlike(execution, chanceValue(execution, other), chanceValue(execution, entry), "all"));
  const spare = entries.filter(isSpare);
  return [...entries.filter((entry) => !spare.includes(entry)), ...spare];
}

/** The results that share one plain name, in order: the second of them is `name#2`. */
function entriesNamed(execution: Execution, name: string): number[] {
  const { type } = chanceSite(execution);
  const entries = Array.from({ length: chanceSize(execution) }, (_, entry) => entry);
  const named = entries.filter(
    (entry) =>
      idOf(type, chanceValue(execution, entry) & maskOf(type)) === name && firstLike(execution, entry) === entry,
  );
  return inNamingOrder(execution, named);
}

export function chanceId(execution: Execution, entry: number): string {
  const { type } = chanceSite(execution);
  const name = idOf(type, chanceValue(execution, entry) & maskOf(type));
  const rank = isCard(type) ? entriesNamed(execution, name).indexOf(firstLike(execution, entry)) : 0;
  return rank > 0 ? `${name}#${rank + 1}` : name;
}

/** The entry for a result's id, or undefined if chance cannot give it now. */
export function chanceEntry(execution: Execution, id: string): number | undefined {
  if (execution.state[HEAD.chanceAt] === 0) {
    const entry = Number(id) - execution.state[HEAD.chanceLow]!;
    return /^-?\d+$/.test(id) && entry >= 0 && entry < chanceSize(execution) ? entry : undefined;
  }
  const [name = "", rank = "1"] = id.split("#");
  return entriesNamed(execution, name)[Number(rank) - 1];
}
