import { FACE } from "../cards.ts";
import type { StepOf, Term } from "../lowered.ts";
import { interchangeable, itemsAt, type Table } from "../table.ts";

export function neighbour(
  state: Int32Array,
  { list, step, ring, mask }: Term & { is: "neighbour" },
  value: number,
): number {
  const items = itemsAt(state, list.at);
  const index = items.findIndex((item) => (item & mask) === value);
  if (index >= 0) return items[(index + step + items.length) % items.length]!;
  const distance = (item: number): number => (((item & mask) - value) * step + ring) % ring;
  return items.reduce((best, item) => (best === 0 || distance(item) < distance(best) ? item : best), 0);
}

export function keepDistinct(table: Table, { list: { at }, mask }: StepOf<"distinct">): void {
  const { state } = table;
  const bits = mask === "cards" ? FACE : mask;
  let kept = 0;
  for (let index = 1; index <= state[at]!; index++) {
    const item = state[at + index]!;
    let twin = kept;
    while (
      twin > 0 &&
      (((state[at + twin]! ^ item) & bits) !== 0 ||
        (mask === "cards" && !interchangeable(table, state[at + twin]!, item, "all")))
    )
      twin--;
    if (twin === 0) state[at + ++kept] = item;
  }
  state[at] = kept;
}

export function takeOut(state: Int32Array, { list: { at }, mask }: StepOf<"take out">, value: number): void {
  let index = 1;
  while (index <= state[at]! && ((state[at + index]! ^ value) & mask) !== 0) index++;
  if (index > state[at]!) return;
  for (; index < state[at]!; index++) state[at + index] = state[at + index + 1]!;
  state[at]!--;
}

export function rotate(state: Int32Array, { list, mask }: StepOf<"rotate">, value: number): void {
  const items = itemsAt(state, list.at);
  const first = items.findIndex((item) => ((item ^ value) & mask) === 0);
  if (first > 0) items.set([...items.subarray(first), ...items.subarray(0, first)]);
}

export function rank(state: Int32Array, { list, keys, keep }: StepOf<"rank">): void {
  const pairs = Array.from(itemsAt(state, list.at), (item, index) => ({ item, key: state[keys.at + 1 + index]! }));
  pairs.sort((a, b) => (keep === "highest" ? b.key - a.key : a.key - b.key));
  const kept = keep === "sorted" ? pairs : pairs.filter(({ key }) => key === pairs[0]?.key);
  state[list.at] = kept.length;
  state.set(
    kept.map(({ item }) => item),
    list.at + 1,
  );
}
