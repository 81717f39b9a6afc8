// Studies made of many runs: audit, sweep and tune.

export * from "./lab/audit/audit.ts";
export * from "./lab/audit/checks.ts";
export * from "./lab/audit/report.ts";
export { DEFAULT_RIVAL } from "./lab/audit/rival.ts";
export * from "./lab/evening/chances.ts";
export * from "./lab/experiments/measure.ts";
export * from "./lab/habits/changes.ts";
export * from "./lab/knob-menu.ts";
export * from "./lab/report/as-html.ts";
export * from "./lab/report/as-markdown.ts";
export type * from "./lab/report/blocks.ts";
export * from "./lab/report/charts.ts";
export * from "./lab/report/document.ts";
export * from "./lab/sweep/charts.ts";
export * from "./lab/sweep/report.ts";
export * from "./lab/sweep/sweep.ts";
export * from "./lab/sweep/tables.ts";
export * from "./lab/tune/defaults.ts";
export * from "./lab/tune/tune.ts";
export * from "./lab/tune/verdict.ts";
