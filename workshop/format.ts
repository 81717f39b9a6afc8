// How figures and Markdown are written.

export * from "./format/figures.ts";
export * from "./format/markdown.ts";
