/**
 * The first player is dealt a key in secret, and wins by opening its door, which a random bot does one time in three.
 * The second player's knock changes nothing.
 */
export const DOORS = {
  yaml: `
    name: Doors
    params: { prize: 1 }
    cards:
      key: { red: { about: Opens the red door. }, green: {}, blue: {} }
    zones:
      ring: { starts_with: every key, seen_by: nobody }
      hand: { per: player, holds: key, seen_by: owner }
    variables:
      points: { per: player, start: 0 }
    outcomes:
      opened: { when: "first(players).points > 0", winners: first(players) }
      locked: { when: true, winners: last(players) }
    metrics:
      prize_won: first(players).points
    labels:
      dealt: top of first(players).hand
  `,
  rules: `
    rule play:
      "The first player tries a door."
      let guest = first(players)
      shuffle ring
      deal 1 from ring to guest.hand
      guest chooses door from every key
      if door is top of guest.hand: guest.points += params.prize
      announce "{guest} tries the {door} door."
      last(players) chooses knock:
        softly: do nothing
        loudly: do nothing
  `,
};

/** Enough to learn it. */
export const QUICK = "learned:1";
