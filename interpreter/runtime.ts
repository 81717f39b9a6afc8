// The lowered program and its state, for code that works below a `Match`.

export * from "./ir/cards.ts";
export * from "./ir/journal.ts";
export * from "./ir/layout.ts";
export * from "./ir/lowered.ts";
export * from "./ir/observations.ts";
export * from "./ir/walk.ts";
export * from "./lower/lowering.ts";
export type { BotOptions, LowerOptions } from "./lower/program-tables.ts";
export * from "./reference/machine.ts";
export * from "./reference/queries.ts";
export * from "./runtime/chance.ts";
export * from "./runtime/decisions.ts";
export * from "./runtime/digests.ts";
export * from "./runtime/execution.ts";
export { keptHoles, noteObserved } from "./runtime/journal.ts";
export * from "./runtime/options.ts";
export * from "./runtime/piles.ts";
export * from "./runtime/random.ts";
export * from "./runtime/record.ts";
export * from "./runtime/results.ts";
export { Runaway } from "./runtime/runaway.ts";
export * from "./runtime/seat-view.ts";
export * from "./runtime/tallies.ts";
