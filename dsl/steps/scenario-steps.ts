import type { StepDeclaration } from "./declaration.ts";

export const SCENARIO_STEPS = {
  picks: {
    snippet: "<ann> picks <option>",
    help: [["ann picks pass", "Answers the choice that the game is waiting for."]],
  },
  "chance gives": {
    pattern: "chance gives <results:formulas>",
    snippet: "chance gives <result>",
    help: [["chance gives 6", "Settles the next roll, or the next card that chance picks."]],
  },
  "clear logs": {
    pattern: "clear logs",
    help: [["clear logs", "Makes `is told` overlook what has happened so far."]],
  },
  expect: {
    snippet: "expect <condition>",
    help: [["expect ann.coins is 3", "The scenario fails unless this is true."]],
  },
  "is offered": {
    is: "expect offered",
    snippet: "expect <ann> is offered <options>",
    help: [["expect ann is offered roll, hold", "The player has exactly these options."]],
  },
  "is asked": {
    is: "expect asked",
    snippet: "expect <ann> is asked",
    help: [["expect ann is asked", "The game is waiting for this player."]],
  },
  "is told": {
    is: "expect told",
    snippet: 'expect <ann> is told "<words>"',
    help: [['expect ann is told "You are the spy"', "A line of the player's log has these words."]],
  },
  knows: {
    is: "expect known",
    snippet: "expect <ann> knows <card>",
    help: [["expect ann knows top of deck", "The player knows which card this is."]],
  },
  "expect outcome": {
    pattern: "expect outcome <outcome:name> [won by <winners>]",
    snippet: "expect outcome $0",
    help: [["expect outcome victory won by ann", "The game has ended in this way."]],
  },
  "expect no outcome": {
    is: "expect outcome",
    pattern: "expect no outcome",
    help: [["expect no outcome", "The game has not ended."]],
  },
  "expect chance of": {
    is: "expect chance",
    pattern: "expect chance of <result> is <ways> in <outOf>",
    snippet: "expect chance of <result> is <1> in <6>",
    help: [["expect chance of 6 is 1 in 6", "These are the odds of that result, the next time that chance decides."]],
  },
} as const satisfies Record<string, StepDeclaration>;
