/** A game of one kind of card, with these lines of YAML as its rows. */
export function fruitGame(cards: string[]) {
  return `format: 1
name: Fruit
players: 2
cards:
  fruit:
${cards.map((card) => `    ${card}\n`).join("")}zones:
  bowl: { starts_with: every fruit, seen_by: everyone }
outcomes:
  over: { when: "any(fruit.worth > 0 for each fruit)" }
rules: |
  rule play:
    end with over
`;
}
