// Pictures and icons: finding their files, making them safe to show, and reading the marks in a card's text.

export * from "./art/credit.ts";
export * from "./art/find-art.ts";
export * from "./art/hosted-art.ts";
export * from "./art/safe-picture.ts";
export * from "./art/text-runs.ts";
