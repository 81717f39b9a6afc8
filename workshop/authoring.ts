// Reading, comparing, tweaking and testing the rules as they are written.

export * from "./authoring/changes/change.ts";
export * from "./authoring/changes/changes.ts";
export * from "./authoring/changes/commit-message.ts";
export * from "./authoring/changes/in-variants.ts";
export * from "./authoring/changes/player-count.ts";
export * from "./authoring/contents/listing.ts";
export * from "./authoring/contents/parts.ts";
export * from "./authoring/files/folder.ts";
export * from "./authoring/stamp/stamped-game.ts";
export * from "./authoring/stamp/version-stamp.ts";
export * from "./authoring/starting/import-sheet.ts";
export * from "./authoring/starting/sheet-import.ts";
export * from "./authoring/starting/starter-game.ts";
export * from "./authoring/testing/balance-checks.ts";
export * from "./authoring/testing/scenarios.ts";
export * from "./authoring/testing/trial.ts";
export * from "./authoring/testing/trial-problems.ts";
export type { ColumnSort } from "./authoring/tweak/column-revisions.ts";
export * from "./authoring/tweak/grid.ts";
export * from "./authoring/tweak/paste.ts";
export * from "./authoring/tweak/ranges.ts";
export * from "./authoring/tweak/read-grid.ts";
export * from "./authoring/tweak/revise.ts";
export * from "./authoring/tweak/revision.ts";
export * from "./authoring/tweak/tweaks.ts";
export * from "./authoring/tweak/typed-values.ts";
