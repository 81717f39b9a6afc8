import type { StepDeclaration } from "./declaration.ts";

export const VALUE_STEPS = {
  let: {
    pattern: "let <name:name> [: <type:type>] = <value>",
    help: [
      ["let price = card.cost + 1", "Gives a value a name, until the end of the block. No player sees it."],
      ["let best: player = nobody", "Also says what type of thing the name holds."],
    ],
  },
  "=": {
    is: "assign",
    help: [
      ["pot = 0", "Gives a new value to a variable, or to a name given by `let`."],
      ["pot += 2", "Adds to it."],
      ["pot -= 2", "Takes away from it."],
      ["dice[2] = roll(6)", "Changes one place of a list."],
    ],
  },
  add: {
    pattern: "add <value> to <target>",
    snippet: "add <value> to <list>",
    help: [["add player to living", "Puts a value at the end of a list, or adds to a number, as `+=` does."]],
  },
  remove: {
    pattern: "remove <value> from <target>",
    snippet: "remove <value> from <list>",
    help: [
      ["remove player from living", "Takes a value out of a list, or away from a number, as `-=` does."],
      ["remove card from deck", "Takes a card in a zone out of play."],
    ],
  },
  swap: {
    pattern: "swap <one> with <other>",
    help: [["swap player.hand with dealer.hand", "Trades the cards of two zones, or the values of two variables."]],
  },
  announce: {
    is: "say",
    pattern: "announce <text:text> [as <name:name>]",
    help: [
      [
        'announce "{player} wins {pot}."',
        'Tells everyone. Any formula in braces is filled in, and a list reads "Ann, Bob and Cat".',
      ],
    ],
  },
  tell: {
    is: "say",
    pattern: "tell <to> <text:text> [as <name:name>]",
    snippet: 'tell <player> "<text>"',
    help: [['tell player "You are the spy."', "Tells only one player, or a list of players."]],
  },
} as const satisfies Record<string, StepDeclaration>;
