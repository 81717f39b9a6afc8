import type { VariableLayout } from "../../ir/layout.ts";
import { SCRATCH } from "../../runtime/scratch.ts";
import type { Flow } from "../ssa/flow.ts";
import { ANY, type Bounds, bounded, boundsOf, type Node } from "../ssa/nodes.ts";
import { repeat } from "./bits.ts";
import type { Compilation, LineMask } from "./context.ts";
import { bitsBetween, HIGHEST_MEMBER } from "./small-sets.ts";

/**
 * For a variable that is walked along lines (see walks.ts), the scratch holds which entries are each value, as bits in
 * the order of those lines. A bit that is always clear lies at both ends of each line, so a run of set bits stops there.
 *
 *     bit      0  1  2  3  4  5  6  7  8  9  10
 *     entry    -  a1 b2 c3 -  a2 b3 -  a3 -  b1 …
 */

const WORD_SHIFT = 5;
const WORD = 1 << WORD_SHIFT;
const MOST_VALUES = 8;

/** The number of each entry's bit, counted on from one word to the next. */
function bitsAlong(lines: readonly number[][], entries: number): Int32Array {
  const bits = new Int32Array(entries);
  let next = 1;
  const place = (line: readonly number[]): void => {
    if ((next % WORD) + line.length > HIGHEST_MEMBER + 1 || next % WORD === 0) next = Math.ceil(next / WORD) * WORD + 1;
    for (const entry of line) bits[entry] = next++;
    next++;
  };
  lines.forEach(place);
  for (const [entry, bit] of bits.entries()) if (bit === 0) place([entry]);
  return bits;
}

/** The mask for these lines of entries and these values, if there is room. Lines and their reverses share one. */
export function lineMaskFor(
  { lineMasks, areMasksSettled }: Compilation,
  layout: VariableLayout,
  lines: readonly number[][],
  { low, high }: Bounds,
): { mask: LineMask; isBackwards: boolean } | undefined {
  if (high - low >= MOST_VALUES || lines.some(({ length }) => length > HIGHEST_MEMBER)) return undefined;
  const first = lines.toSorted((a, b) => Math.min(...a) - Math.min(...b)).find(({ length }) => length > 1);
  const isBackwards = first !== undefined && first[0]! > first.at(-1)!;
  const forwards = lines.map((line) => (isBackwards ? line.toReversed() : line)).sort((a, b) => a[0]! - b[0]!);
  const key = `${layout.number} ${low} ${high} ${forwards.join(";")}`;
  const known = lineMasks.find((mask) => mask.key === key);
  if (known) return { mask: known, isBackwards };
  const [bits, at] = [bitsAlong(forwards, layout.slot.size), lineMasks.at(-1)?.end ?? SCRATCH.lineMasks];
  const words = (boundsOf(bits).high >> WORD_SHIFT) + 1;
  const mask = { key, layout, low, high, bits, words, at, end: at + words * (high - low + 1), reads: [] };
  if (areMasksSettled || mask.end > SCRATCH.size) return undefined;
  lineMasks.push(mask);
  return { mask, isBackwards };
}

function addressOf(flow: Flow, { at, low, words }: LineMask, value: Node, bit: Node): Node {
  const first = flow.operate("+", flow.operate("*", value, words), at - low * words);
  return flow.operate("+", first, flow.operate(">>", bit, WORD_SHIFT));
}

/** The word that holds a bit: of the entries that are a value, or of those that are not. */
export function wordAround(flow: Flow, mask: LineMask, value: Node, isSame: boolean, bit: Node): Node {
  const bounds = bounded(0, bitsBetween(0, HIGHEST_MEMBER));
  const word = flow.load("scratch", addressOf(flow, mask, value, bit), bounds, mask.layout.slot);
  mask.reads.push(word);
  if (isSame) return word;
  const used = new Int32Array(mask.words);
  for (const each of mask.bits) used[each >> WORD_SHIFT]! |= 1 << each;
  return flow.operate("^", word, flow.table(used, flow.operate(">>", bit, WORD_SHIFT)));
}

/** Flips an entry's bit in each mask that is kept of a value, which the entry has just gained or lost. */
export function flipInLines(flow: Flow, masks: readonly LineMask[], entry: Node, value: Node): void {
  const [first] = masks;
  if (!first) return;
  const { low, high } = first;
  const alike = masks.filter((mask) => mask.low === low && mask.high === high);
  const others = masks.filter((mask) => !alike.includes(mask));
  flow.when(flow.operate("&", flow.operate(">=", value, low), flow.operate("<=", value, high)), () => {
    for (const mask of alike) {
      const bit = flow.opaqueTable(mask.bits, entry);
      const at = addressOf(flow, mask, value, bit);
      flow.store("scratch", at, flow.operate("^", flow.load("scratch", at, ANY), flow.operate("<<", 1, bit)));
    }
  });
  flipInLines(flow, others, entry, value);
}

/** Sets the bits for a new game. */
export function startLineMasks({ lineMasks, program }: Compilation, start: Flow): void {
  for (const { layout, low, high, bits, words, at, end } of lineMasks) {
    const initial = new Int32Array(end - at);
    for (const [entry, bit] of bits.entries()) {
      const value = program.initial[layout.slot.at + entry]!;
      if (value >= low && value <= high) initial[(value - low) * words + (bit >> WORD_SHIFT)]! |= 1 << bit;
    }
    initial.forEach((word, place) => start.store("scratch", at + place, word));
  }
}

/** Sets the bits from whatever the state holds. */
export function rebuildLineMasks({ lineMasks }: Compilation, flow: Flow): void {
  for (const { at, end } of lineMasks) for (let word = at; word < end; word++) flow.store("scratch", word, 0);
  for (const { slot } of new Set(lineMasks.map(({ layout }) => layout))) {
    const masks = lineMasks.filter(({ layout }) => layout.slot === slot);
    repeat(flow, flow.of(slot.size), (entry) =>
      flipInLines(flow, masks, entry, flow.load("state", flow.operate("+", entry, slot.at), ANY)),
    );
  }
}
