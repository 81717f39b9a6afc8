import { repeated, truth } from "../model/builders.ts";
import { type StepDeclaration, shorthand } from "./declaration.ts";

export const CONTROL_STEPS = {
  if: {
    snippet: "if <condition>:\n\t$0",
    help: [
      ["if pot > 10:", "Runs the steps under it only when the condition is true."],
      ["if pot > 10: pot = 10", "One short step may follow a colon on the same line."],
    ],
  },
  "else if": {
    is: "else",
    snippet: "else if <condition>:\n\t$0",
    help: [["else if pot > 5:", "Tests another condition, when none of those above it was true."]],
  },
  else: {
    snippet: "else:\n\t$0",
    help: [["else:", "Runs the steps under it when none of the conditions above it was true."]],
  },
  "for each": {
    pattern: "for each <binder:binder> <body:block>",
    snippet: "for each <player> in <players>:\n\t$0",
    help: [
      ["for each card in deck:", "Runs the steps under it for each item of a list, as the list was at the start."],
      ["for each player:", "Without `in`, it goes through all the players, or all of a set, table or kind of card."],
      [
        "for each player where player.coins > 0:",
        "Skips those that fail the test. Each is tested when its turn comes.",
      ],
    ],
  },
  while: shorthand({
    pattern: "while <condition:condition> <body:loop>",
    help: [["while pot > 0:", "Repeats the steps under it for as long as the condition is true."]],
    writeOut: ({ condition, body }, span) => [{ is: "while", condition, body, span }],
  }),
  repeat: shorthand({
    pattern: "repeat [<times:number> times] <body:loop>",
    snippet: "repeat <2> times:\n\t$0",
    help: [
      ["repeat 3 times:", "Repeats the steps under it that many times."],
      ["repeat:", "With no number, it goes on until a step stops it."],
    ],
    writeOut: ({ times, body }, span) => [
      times ? repeated(times, body, span) : { is: "while", condition: truth(true, span), body, span },
    ],
  }),
  chooses: {
    is: "choose",
    snippet: "<player> chooses <card> from <options>",
    help: [["player chooses card from player.hand", "[Asks a player](language.md#choices), and names what they pick."]],
  },
  "at once for each": {
    is: "at once",
    pattern: "at once for each <binder:binder> <body:block>",
    snippet: "at once for each <player>:\n\t$0",
    help: [["at once for each player:", "Everyone makes the first choice under it before any answer is revealed."]],
  },
  stop: {
    pattern: "stop",
    help: [["stop", "Leaves the rule."]],
  },
  "stop repeating": {
    pattern: "stop repeating",
    help: [["stop repeating", "Leaves the nearest `for each`, `while` or `repeat` that it stands under."]],
  },
  "do nothing": shorthand({
    pattern: "do nothing",
    help: [["do nothing", "Fills a place where a step must be written, but nothing should happen."]],
    writeOut: () => [],
  }),
  return: {
    pattern: "return <value>",
    help: [["return pot * 2", "Leaves the rule or definition, and gives this value as its answer."]],
  },
  "check outcomes": {
    pattern: "check outcomes",
    help: [
      [
        "check outcomes",
        "Ends the game with the first [outcome](files.md#outcomes-and-scoring) whose `when` is true, if there is one.",
      ],
    ],
  },
  "end with": {
    pattern: "end with <outcome:name> [won by <winners>]",
    snippet: "end with $0",
    help: [
      ["end with draw", "Ends the game with this outcome."],
      ["end with victory won by player", "Also names the winner, or a list of winners."],
    ],
  },
  follow: {
    pattern: "follow <table:name> <args:arguments>",
    snippet: "follow $0",
    help: [
      ["follow combat(player)", "Runs the [first row that matches](files.md#tables-that-are-followed) in a table."],
    ],
  },
} as const satisfies Record<string, StepDeclaration>;
