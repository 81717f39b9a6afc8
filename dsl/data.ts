// YAML and spreadsheets as they are written, and the layers that variants make of them.

export * from "./data/spreadsheet/delimited.ts";
export { idFromName } from "./data/spreadsheet/headings.ts";
export * from "./data/spreadsheet/ticks.ts";
export * from "./data/spreadsheet/write-table.ts";
export * from "./data/yaml/canonical.ts";
export * from "./data/yaml/data.ts";
export * from "./data/yaml/edit.ts";
export * from "./data/yaml/localised.ts";
export * from "./data/yaml/read.ts";
export * from "./data/yaml/shapes.ts";
export * from "./data/yaml/writing.ts";
export * from "./variants/layers.ts";
export * from "./variants/merge-clashes.ts";
export * from "./variants/merge-data.ts";
export * from "./variants/merge-rules.ts";
export * from "./variants/stacking.ts";
export * from "./variants/translations.ts";
