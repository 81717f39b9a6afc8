// What an editor asks about the text at a cursor.

export * from "./editor/completion.ts";
export * from "./editor/definition.ts";
export * from "./editor/diagnostics.ts";
export * from "./editor/highlight.ts";
export * from "./editor/hover.ts";
export * from "./editor/main-file.ts";
export * from "./editor/markdown.ts";
export * from "./editor/positions.ts";
export * from "./editor/quick-fixes.ts";
export * from "./editor/suggestions.ts";
export * from "./editor/text-edits.ts";
