// Rules as they are written: tokens, the grammar and its tree.

export * from "./syntax/tokens.ts";
export * from "./syntax/tree.ts";
