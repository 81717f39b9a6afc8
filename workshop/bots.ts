// The bots, and letting them play a match.

export * from "./bots/function-bot.ts";
export * from "./bots/model/bot.ts";
export * from "./bots/registry.ts";
export * from "./bots/search/search-counts.ts";
export * from "./bots/seating.ts";
