import type { StepDeclaration } from "./declaration.ts";

export const BOT_STEPS = {
  at: {
    pattern: "at <choice:choice> <body:block>",
    snippet: "at $0",
    help: [["at turn.move:", "Names the choice that the lines under it are about."]],
  },
  pick: {
    pattern: "pick <phrase> [when <when>]",
    snippet: "pick <option> when <condition>",
    help: [["pick hold when pot >= 20", "Keeps only this option, if it is on offer."]],
  },
  // These two take no `when`. It is read all the same, so that the checker can say what to write instead.
  prefer: {
    pattern: "prefer <phrase> [when <when>]",
    snippet: "prefer <formula>",
    help: [["prefer card.points", "Keeps the options for which this is highest."]],
  },
  weigh: {
    pattern: "weigh <phrase> [when <when>]",
    snippet: "weigh <option> by <2>",
    help: [["weigh bet by 3", "Makes an option that many times as likely."]],
  },
} as const satisfies Record<string, StepDeclaration>;
