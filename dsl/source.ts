// Files, places in them, diagnostics and the wording of messages.

export * from "./source/cached-sources.ts";
export * from "./source/decode.ts";
export * from "./source/diagnostic.ts";
export * from "./source/encode.ts";
export * from "./source/files.ts";
export * from "./source/limits.ts";
export * from "./source/open-file.ts";
export * from "./source/parse-cache.ts";
export * from "./source/pictures.ts";
export * from "./source/problems.ts";
export * from "./source/spans.ts";
export * from "./source/text-hash.ts";
export * from "./source/wording.ts";
export * from "./source/workbook-text.ts";
