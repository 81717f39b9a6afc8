/** No chance and no secrets: whoever takes the last stone wins. Its options are numbers, and the least is not 1. */
export const STONES = `
  format: 1
  name: Stones
  players: 2
  params: { stones: 9, most: 3 }
  variables:
    heap: { start: params.stones }
    taker: { type: player }
  outcomes:
    emptied: { when: heap <= 0, winners: taker }
  metrics:
    left: heap
  rules: |
    rule play:
      repeat:
        for each player:
          player chooses amount from 2..params.most, asking "How many?"
          heap -= amount
          taker = player
          announce "{player} takes {amount}."
          check outcomes
`;

/** Each seat has a password of its own. Seat `spy` alone takes a hidden step, between two open ones. */
export const SPIES = `
  format: 1
  name: Spies
  players: 3
  params: { spy: 2 }
  sets:
    word: [walnut, quince, medlar]
    greeting: [hello, goodbye]
    place: [harbour, station]
  variables:
    password: { per: player, type: word, seen_by: owner }
  outcomes:
    done: { when: true }
  rules: |
    rule setup:
      players[1].password = walnut
      players[2].password = quince
      players[3].password = medlar
    rule play:
      greet(players[1])
      announce "Night falls."
      let spy = players[params.spy]
      spy secretly chooses drop from every place, asking "Where is the drop?"
      announce "Day breaks."
      greet(players[2])
      for each player:
        tell player "Farewell, {player.password}."
      check outcomes
    rule greet(player):
      player chooses reply from every greeting, asking "What do you say?"
`;

/** Choosing 0 divides by zero, on line 12. */
export const FRAGILE = `
  format: 1
  name: Fragile
  players: 1
  variables:
    share: { start: 0 }
  outcomes:
    done: { when: true }
  rules: |
    rule play:
      announce "The cake is cut."
      players[1] chooses guests from 0..2
      share = 12 / guests
      check outcomes
`;

/** Each player takes 1 to 3 coins, three times over, and the richest win. Anyone who has learnt it takes 3. */
export const COINS = `
  format: 1
  name: Coins
  players: 2
  params: { gain: 1 }
  variables:
    coins: { per: player, start: 0 }
  outcomes:
    counted: { when: true, winners: highest(player by player.coins) }
  rules: |
    rule play:
      repeat 3 times:
        for each player:
          player chooses amount from 1..3, asking "How many?"
          player.coins += amount * params.gain + roll(2)
          announce "{player} takes {amount}."
      check outcomes
`;
