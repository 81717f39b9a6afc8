// What a seat sees and remembers, and the words for it.

export * from "./text/ids.ts";
export * from "./text/phrase-book.ts";
export * from "./text/phrases.ts";
export * from "./text/speaker.ts";
export * from "./view/history.ts";
export * from "./view/memory.ts";
export * from "./view/narrator.ts";
export * from "./view/trace.ts";
export * from "./view/view.ts";
