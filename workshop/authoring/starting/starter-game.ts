import { stringify } from "yaml";
import { capitalised } from "../../../dsl/source.ts";

/** `night-market` is called "Night market". A name with spaces is already as its owner wants it. */
export function titleFromName(name: string): string {
  return name.includes(" ") ? name : capitalised(name.replace(/(?<=.)[-_]+(?=.)/g, " "));
}

export function titleAsYaml(title: string): string {
  return stringify(title.replace(/\s+/g, " "), { lineWidth: 0 }).trimEnd();
}

/** The text of a first game. */
export function starterGame(title: string): string {
  return `# A small game, for you to turn into your own. Anything after a # is a comment.
# After each change, \`houserules check\` finds the mistakes.
format: 1
name: ${titleAsYaml(title)}
about: Everyone lays a card face down. The strongest card that nobody matched wins its prize.
players: { min: 2, max: 4, default: 3 }

# Values to tweak. The rules read them as params.hand_size and params.rounds.
params:
  hand_size: 4
  rounds: 3

# One row for each card. \`count\` is its number of copies, and any other column is yours to invent.
cards:
  card:
    mouse: { strength: 1, prize: 4, count: 6 }
    fox: { strength: 2, prize: 3, count: 6 }
    wolf: { strength: 3, prize: 2, count: 5 }
    bear: { strength: 4, prize: 1, count: 3 }

# The places where cards lie, and who sees their faces.
zones:
  deck: { starts_with: every card, seen_by: nobody }
  hand: { per: player, seen_by: owner }
  played: { per: player, seen_by: everyone }

# Whatever else you would keep track of at the table.
variables:
  coins: { per: player, start: 0 }

# The ways the game can end.
outcomes:
  richest:
    about: The most coins win.
    winners: highest(player by player.coins)

# What happens: \`setup\` runs first, and then \`play\`.
# Keep rules small, because a house rule can add to any one of them by name.
rules: |
  rule setup:
    "Shuffle, and deal {params.hand_size} cards to each player."
    shuffle deck
    for each player:
      deal params.hand_size from deck to player.hand

  rule play:
    "After {params.rounds} rounds, the most coins win."
    repeat params.rounds times:
      play_round
    end with richest

  rule play_round:
    "Everyone picks a card at the same time. The strongest card that nobody matched wins."
    at once for each player:
      player chooses card from player.hand, asking "Which card do you play?"
      move card to player.played
    for each winner in highest(player in unmatched by player.last_card.strength):
      take_prize(winner)

  rule take_prize(player):
    "The winner takes the prize on their own card."
    player.coins += player.last_card.prize
    announce "{player} wins the round with the {player.last_card}."

  # A definition gives a name to something that is worked out.
  define last_card(player) = top of player.played
  define copies_played(card) = count(player where player.last_card is card)
  define unmatched = every player where copies_played(player.last_card) is 1

  # A scenario is a position, some moves, and what must follow. \`houserules test\` runs it.
  scenario matched_cards_cancel_out(ann, bob, cat):
    move bear from deck to ann.hand
    move bear from deck to bob.hand
    move mouse from deck to cat.hand
    play_round
    ann picks bear
    bob picks bear
    cat picks mouse
    expect cat.coins is mouse.prize
    expect ann.coins is 0 and bob.coins is 0
`;
}
