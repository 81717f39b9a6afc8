import { isCard } from "../../dsl/model.ts";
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
export function firstLike(exec: Execution, entry: number): number {
  if (exec.state[HEAD.chanceAt] === 0) return entry;
  if (isCard(chanceSite(exec).type)) return firstLikeCard(exec, exec.state[HEAD.chanceAt]!, entry);
  let first = 0;
  while (chanceValue(exec, first) !== chanceValue(exec, entry)) first++;
  return first;
}

/** Among the cards that lie side by side from an address. */
export function firstLikeCard(exec: Execution, at: number, entry: number): number {
  let first = 0;
  while (!interchangeable(exec, exec.state[at + first]!, exec.state[at + entry]!, "all")) first++;
  return first;
}

function nameOf(exec: Execution, entry: number): string {
  const { type } = chanceSite(exec);
  return idOf(type, chanceValue(exec, entry) & maskOf(type));
}

export function chanceResults(exec: Execution): ChanceResult[] {
  const weights = new Map<number, number>();
  for (let entry = 0; entry < chanceSize(exec); entry++) {
    const first = firstLike(exec, entry);
    weights.set(first, (weights.get(first) ?? 0) + 1);
  }
  const entries = inNamingOrder(exec, [...weights.keys()]);
  const ids = numbered(entries.map((entry) => nameOf(exec, entry)));
  return entries.map((entry, index) => ({ id: ids[index] ?? "", entry, weight: weights.get(entry) ?? 0 }));
}

/** Copies that are alike, and that the rules tell apart all the same, are numbered after those that differ. */
function inNamingOrder(exec: Execution, entries: number[]): number[] {
  if (!isCard(chanceSite(exec).type)) return entries;
  const isSpare = (entry: number, index: number): boolean =>
    isToldApart(exec, chanceValue(exec, entry)) &&
    entries.slice(0, index).some((other) => areAlike(exec, chanceValue(exec, other), chanceValue(exec, entry), "all"));
  const spare = entries.filter(isSpare);
  return [...entries.filter((entry) => !spare.includes(entry)), ...spare];
}

/** The results that share one plain name, in order: the second of them is `name#2`. */
function entriesNamed(exec: Execution, name: string): number[] {
  const entries = Array.from({ length: chanceSize(exec) }, (_, entry) => entry);
  const named = entries.filter((entry) => nameOf(exec, entry) === name && firstLike(exec, entry) === entry);
  return inNamingOrder(exec, named);
}

export function chanceId(exec: Execution, entry: number): string {
  const name = nameOf(exec, entry);
  const rank = isCard(chanceSite(exec).type) ? entriesNamed(exec, name).indexOf(firstLike(exec, entry)) : 0;
  return rank > 0 ? `${name}#${rank + 1}` : name;
}

/** The entry for a result's id, or undefined if chance cannot give it now. */
export function chanceEntry(exec: Execution, id: string): number | undefined {
  if (exec.state[HEAD.chanceAt] === 0) {
    const entry = Number(id) - exec.state[HEAD.chanceLow]!;
    return /^-?\d+$/.test(id) && entry >= 0 && entry < chanceSize(exec) ? entry : undefined;
  }
  const [name = "", rank = "1"] = id.split("#");
  return entriesNamed(exec, name)[Number(rank) - 1];
}
