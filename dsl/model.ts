// The checked game: its types, its rules, and what walks and evaluates them.

export * from "./check/declarations/balance.ts";
export * from "./model/arithmetic.ts";
export * from "./model/art.ts";
export * from "./model/bot-formulas.ts";
export * from "./model/builders.ts";
export * from "./model/built-in-icons.ts";
export * from "./model/builtins.ts";
export * from "./model/card-design.ts";
export * from "./model/clock.ts";
export * from "./model/components.ts";
export * from "./model/constants.ts";
export * from "./model/game.ts";
export * from "./model/kit.ts";
export * from "./model/layout-hints.ts";
export * from "./model/lists.ts";
export * from "./model/program.ts";
export * from "./model/sides.ts";
export * from "./model/stored-forms.ts";
export * from "./model/types.ts";
export * from "./model/walk.ts";
