// The kit and the rulebook.

export * from "./print/card-preview.ts";
export * from "./print/printout.ts";
export * from "./print-files.ts";
