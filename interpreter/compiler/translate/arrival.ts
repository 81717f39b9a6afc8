import type { Slot } from "../../ir/layout.ts";
import type { Flow } from "../ssa/flow.ts";
import { ANY, bounded, type Node } from "../ssa/nodes.ts";
import type { Value } from "../ssa/values.ts";
import { repeat } from "./bits.ts";
import { type Compilation, SMALL, UNMARKED_PILES } from "./context.ts";
import { rebuildFaceCounts } from "./face-counts.ts";
import { newUnit } from "./functions.ts";
import { rebuildLineMasks } from "./line-masks.ts";
import { seedRollout } from "./random-picks.ts";
import { rebuildValueMasks } from "./value-masks.ts";

const MOST_TESTED_ONE_BY_ONE = 8;

function eachEntry(flow: Flow, { at, size }: Slot, test: (entry: Node, index: Value) => void): void {
  const turn = (index: Value): void => test(flow.load("state", flow.operate("+", index, at), ANY), index);
  if (size > MOST_TESTED_ONE_BY_ONE) repeat(flow, flow.of(size), turn);
  else for (let index = 0; index < size; index++) turn(index);
}

function testSmallNumbers(shared: Compilation, flow: Flow): void {
  for (const layout of shared.variables.values()) {
    if (shared.boundsOfVariable(layout) !== SMALL) continue;
    eachEntry(flow, layout.slot, (entry) => flow.within(entry, SMALL.low, flow.of(SMALL.high), shared.siteOf(layout)));
  }
}

function testUnmarkedPiles({ program: { layout }, sets }: Compilation, flow: Flow): void {
  if (sets.unmarked.size === 0) return;
  const isUnmarked = Int32Array.from(layout.places.keys(), (place) =>
    Number(place > 0 && sets.unmarked.has(layout.place(place).zone)),
  );
  for (const { slot } of layout.marks)
    eachEntry(flow, slot, (mark, copy) =>
      flow.when(mark, () => {
        const place = flow.load(
          "state",
          flow.operate("+", copy, layout.locations.at),
          bounded(0, isUnmarked.length - 1),
        );
        flow.guard(flow.table(isUnmarked, place), UNMARKED_PILES);
      }),
    );
}

/**
 * The function that is run before a game goes on from a position, which either engine may have made. It tests all that the
 * code guesses of the table, and works out all that it keeps in the scratch. A rollout gives it a key and a number of picks.
 */
export function makeArrival(shared: Compilation): number {
  const { flow } = newUnit(shared);
  const [key, mostPicks] = [flow.variable(ANY), flow.variable(ANY)];
  if (shared.mode === "rollout") seedRollout(flow, key, mostPicks);
  testSmallNumbers(shared, flow);
  testUnmarkedPiles(shared, flow);
  rebuildValueMasks(shared, flow);
  rebuildLineMasks(shared, flow);
  rebuildFaceCounts(shared, flow);
  return shared.addFunction([key, mostPicks], flow.out);
}
