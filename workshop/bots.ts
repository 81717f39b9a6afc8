// The bots, and letting them play a match.

export * from "./bots/function-bot.ts";
export * from "./bots/learned/adviser.ts";
export * from "./bots/learned/bot.ts";
export { type Ban, LEARNING_METHOD, type Policy } from "./bots/learned/play/policy.ts";
export { LearntTable } from "./bots/learned/play/table.ts";
export * from "./bots/learned/training/trainer.ts";
export * from "./bots/learned/training/training.ts";
export * from "./bots/levels.ts";
export * from "./bots/model/bot.ts";
export * from "./bots/registry.ts";
export * from "./bots/search/search-counts.ts";
export * from "./bots/seating.ts";
export * from "./bots/trainings.ts";
