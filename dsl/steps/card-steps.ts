import { builtin, repeated } from "../model/builders.ts";
import type { Statement } from "../model/program.ts";
import { elementOf } from "../model/types.ts";
import { type StepDeclaration, shorthand } from "./declaration.ts";

export const CARD_STEPS = {
  move: {
    pattern: "move <cards> [from <from>] to <to> [at depth <depth>]",
    snippet: "move <card> to <zone>",
    help: [
      ["move card to discards", "Puts a card on top of a zone. The name `card` goes on meaning that card."],
      ["move player.hand to discards", "Moves a whole zone, or a list of cards. The list's last card ends up on top."],
      ["move card to bottom of deck", "Puts the card under all the others."],
      [
        "move card to deck at depth 2",
        "Puts it under that many cards, or at the bottom if there are fewer. Only players who saw the depth chosen know where it is.",
      ],
      [
        "move every card where card.points > 2 from deck to box",
        "Moves all the cards in that zone that pass the test.",
      ],
      [
        "move joker from deck to player.hand",
        "Finds a copy in that zone, and moves it. After `move card from deck to …`, the name `card` means that copy.",
      ],
    ],
  },
  deal: shorthand({
    pattern: "deal [<count:count>] from <from:zone> to <to:zone>",
    snippet: "deal <1> from <deck> to <zone>",
    help: [
      ["deal 5 from deck to player.hand", "Moves cards from the top, one by one. It is an error if there are too few."],
      ["deal from deck to player.hand", "Without a number, it deals one card."],
    ],
    deed: "deal cards",
    writeOut: ({ count, from, to }, span) => {
      const cards = builtin("dealt", [from], elementOf(from.type), span);
      const move: Statement = { is: "move", cards, to, place: "top", span };
      return [count ? repeated(count, [move], span) : move];
    },
  }),
  shuffle: shorthand({
    pattern: "shuffle <zone:zone>",
    snippet: "shuffle <deck>",
    help: [["shuffle deck", "Puts a zone's cards in a random order."]],
    deed: "shuffle cards",
    writeOut: ({ zone }, span) => [{ is: "shuffle", zone, span }],
  }),
  show: {
    pattern: "show <cards> [from <from>] [to <to>]",
    snippet: "show <card> to <player>",
    help: [
      ["show card", "Shows everyone a card's face. The card stays where it is."],
      ["show top 3 of deck to player", "Shows cards only to one player, or a list of players."],
      ["show joker from player.hand", "Finds a copy in that zone, and shows it."],
    ],
  },
} as const satisfies Record<string, StepDeclaration>;
