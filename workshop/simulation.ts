// Playing many games, and the figures that come of them.

export * from "./simulation/compare.ts";
export * from "./simulation/explore/explore.ts";
export { TreeTooLargeError } from "./simulation/explore/tree-size.ts";
export * from "./simulation/figures/breakdown.ts";
export * from "./simulation/figures/charts.ts";
export * from "./simulation/figures/differences.ts";
export * from "./simulation/figures/shifts.ts";
export * from "./simulation/figures/wording.ts";
export * from "./simulation/runner/collected.ts";
export * from "./simulation/runner/defaults.ts";
export * from "./simulation/runner/invariants.ts";
export * from "./simulation/runner/job.ts";
export * from "./simulation/scheduler/estimator.ts";
export * from "./simulation/scheduler/lru-cache.ts";
export * from "./simulation/scheduler/run.ts";
export * from "./simulation/scheduler/scheduler.ts";
export * from "./simulation/scheduler/thread.ts";
export * from "./simulation/simulate.ts";
export type { Situation } from "./simulation/solve/situations.ts";
export * from "./simulation/solve/solve.ts";
export * from "./simulation/solve/wording.ts";
export * from "./simulation/solve/work.ts";
export * from "./simulation/statistics/bounds.ts";
export * from "./simulation/statistics/histogram.ts";
export * from "./simulation/statistics/intervals.ts";
