import { LIMITS } from "../source/limits.ts";

/**
 * What is done to the list at an address, in place: by both engines, and before play by builtins.ts.
 * A list's length comes first, then its items. Two items are the same if they agree in the bits of `mask`.
 */

export function itemsAt(state: Int32Array, at: number): Int32Array {
  return state.subarray(at + 1, at + 1 + state[at]!);
}

function placeOf(state: Int32Array, at: number, value: number, mask: number): number {
  for (let place = 1; place <= state[at]!; place++) if (((state[at + place]! ^ value) & mask) === 0) return place;
  return 0;
}

/** The next or previous item. If `value` is not in the list, the nearest that is, going round 1..`ring`. */
export function neighbour(
  state: Int32Array,
  at: number,
  value: number,
  step: number,
  ring: number,
  mask: number,
): number {
  const length = state[at]!;
  const own = placeOf(state, at, value, mask);
  if (own > 0) return state[at + 1 + ((own - 1 + step + length) % length)]!;
  // Only cards are masked. They go round by their faces, in the lowest bits, even where copies are told apart.
  const bits = mask === -1 ? mask : LIMITS.differentCards;
  let best = 0;
  let least = 0;
  for (let place = 1; place <= length; place++) {
    const distance = (((state[at + place]! & bits) - (value & bits)) * step + ring) % ring;
    if (best !== 0 && distance >= least) continue;
    best = state[at + place]!;
    least = distance;
  }
  return best;
}

export function takeOut(state: Int32Array, at: number, value: number, mask: number): void {
  const own = placeOf(state, at, value, mask);
  if (own === 0) return;
  for (let place = own; place < state[at]!; place++) state[at + place] = state[at + place + 1]!;
  state[at]!--;
}

function mirror(state: Int32Array, first: number, last: number): void {
  for (let low = first, high = last; low < high; low++, high--) {
    const item = state[low]!;
    state[low] = state[high]!;
    state[high] = item;
  }
}

export function reverse(state: Int32Array, at: number): void {
  mirror(state, at + 1, at + state[at]!);
}

/** Turns the list round until `value` is first, if it is there. */
export function rotate(state: Int32Array, at: number, value: number, mask: number): void {
  const own = placeOf(state, at, value, mask);
  if (own < 2) return;
  mirror(state, at + 1, at + own - 1);
  mirror(state, at + own, at + state[at]!);
  reverse(state, at);
}

const LONGEST_SORTED_IN_PLACE = 64;

/** Items with equal keys keep their order. The keys are not to be read afterwards. */
export function sortBy(state: Int32Array, at: number, keys: number): void {
  if (state[at]! > LONGEST_SORTED_IN_PLACE) {
    const pairs = Array.from(itemsAt(state, at), (item, index) => ({ item, key: state[keys + 1 + index]! }));
    pairs.sort((a, b) => a.key - b.key).forEach(({ item }, index) => (state[at + 1 + index] = item));
    return;
  }
  for (let next = 2; next <= state[at]!; next++) {
    const item = state[at + next]!;
    const key = state[keys + next]!;
    let place = next;
    for (; place > 1 && state[keys + place - 1]! > key; place--) {
      state[at + place] = state[at + place - 1]!;
      state[keys + place] = state[keys + place - 1]!;
    }
    state[at + place] = item;
    state[keys + place] = key;
  }
}

/** Keeps the items with the highest key, or with a `sign` of -1, the lowest. */
export function keepBest(state: Int32Array, at: number, keys: number, sign: number): void {
  let best = state[keys + 1]!;
  let kept = 0;
  for (let place = 1; place <= state[at]!; place++) {
    const key = state[keys + place]!;
    if (sign > 0 ? key > best : key < best) {
      best = key;
      kept = 0;
    }
    if (key === best) state[at + ++kept] = state[at + place]!;
  }
  state[at] = kept;
}

export function rank(state: Int32Array, at: number, keys: number, keep: "sorted" | "highest" | "lowest"): void {
  if (keep === "sorted") sortBy(state, at, keys);
  else keepBest(state, at, keys, keep === "highest" ? 1 : -1);
}
