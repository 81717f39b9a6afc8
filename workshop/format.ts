// How figures and HTML are written.

export * from "./format/figures.ts";
