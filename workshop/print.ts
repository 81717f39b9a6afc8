// The kit and the rulebook.

export * from "./print/images/deck-sheets.ts";
export * from "./print/pages/paper.ts";
export * from "./print/printout.ts";
