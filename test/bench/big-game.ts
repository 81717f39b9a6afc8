import type { RuleTexts } from "../../dsl/source/files.ts";

export interface Size {
  /** Different cards, each with a name, a formula and an effect of its own. From 20 to 4,000. */
  cards: number;
  /** Rules, each with a variable, a parameter, a definition, a choice, a text, a hook and a scenario. */
  rules: number;
  /** Keeps the cards in a CSV file. */
  inSheet?: boolean;
}

const lines = (count: number, line: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => `${line(n)}\n`).join("");

const PER_PHASE = 10;

function cardFiles({ cards, inSheet }: Size): Record<string, string> {
  const cells = (n: number): Record<string, string> => ({
    name: `Card ${n}`,
    family: `family_${n >> 2}`,
    tags: n % 2 ? "[quick, loud]" : "[quiet]",
    cost: `params.price + ${n % 5}`,
    beats: `c${(n + 1) % cards}`,
    effect: `player.coins += card.cost + ${n % 7}`,
  });
  const heading = "cards:\n  card:\n    given: [player]\n";
  if (inSheet)
    return {
      "cards.yaml": `${heading}    from: cards.csv\n`,
      "cards.csv": `id;${Object.keys(cells(0)).join(";")}\n${lines(cards, (n) => `c${n};${Object.values(cells(n)).join(";")}`)}`,
    };
  const row = (n: number): string =>
    Object.entries(cells(n))
      .map(([column, cell]) => `${column}: ${cell}`)
      .join(", ");
  return { "cards.yaml": heading + lines(cards, (n) => `    c${n}: { ${row(n)} }`) };
}

function step(n: number): string {
  return `define bonus_${n}(player) = min(player.tally_${n}, params.cap_${n})

rule step_${n}(player):
  "Take up to {params.cap_${n}} coins, or save."
  player chooses amount from 0..2, asking "How many?"
  if amount > 0 and player.coins >= 0:
    player.coins += amount + bonus_${n}(player)
    announce "{player} takes {amount}."
  else:
    player.tally_${n} += 1

after step_${n}(player) when player.coins > 1000:
  player.coins = 1000

scenario saving_${n}(ann, bob):
  expect params.cap_${n} > 0
`;
}

/** A playable game of any size, with a house rule that touches a tenth of it. A game lasts four turns whatever the size. */
export function bigGame(size: Size): RuleTexts {
  const { cards, rules } = size;
  const phases = Math.ceil(rules / PER_PHASE);
  const phase = (p: number): string =>
    `rule phase_${p}(player):\n${lines(Math.min(PER_PHASE, rules - p * PER_PHASE), (n) => `  step_${p * PER_PHASE + n}(player)`)}`;
  const game = `format: 1
name: A big game
players: 2
include: [cards.yaml, play.rules]
params:
  price: 1
${lines(rules, (n) => `  cap_${n}: ${1 + (n % 3)}`)}
zones:
  deck: { starts_with: every card, seen_by: nobody }
  hand: { per: player, seen_by: owner }
  discards: { seen_by: everyone }
variables:
  coins: { per: player, start: 0 }
${lines(rules, (n) => `  tally_${n}: { per: player, start: 0 }`)}
outcomes:
  richest: { winners: highest(player by player.coins) }
texts:
${lines(cards, (n) => `  card.c${n}: { it: Carta ${n} }`)}${lines(rules, (n) => `  step_${n}.amount: { it: Quante? }`)}`;
  const play = `rule play:
  shuffle deck
  for each player:
    deal 3 from deck to player.hand
  for each round in 1..2:
    for each player:
      turn(player)
  end with richest

rule turn(player):
  player chooses card from player.hand
  if loud in card.tags or card.family is card.beats.family:
    card.effect(player)
  move card to discards
${lines(phases, (p) => `  phase_${p}(player)`)}
${lines(phases, phase)}${lines(rules, step)}`;
  const tenth = Math.floor(cards / 20);
  const variant = `name: A big change
cards:
  card:
${lines(tenth, (n) => `    c${n * 10}: { cost: 2, tags: { add: [loud] } }`)}    add:
${lines(Math.ceil(tenth / 3), (n) => `      extra${n}: { before: c${n * 10}, beats: c0, effect: do nothing }`)}rules: |
${lines(Math.ceil(rules / 10), (n) => `  before step_${n}(player):\n    player.coins += 1`)}`;
  return {
    texts: { "game.yaml": game, "play.rules": play, "variants/big.yaml": variant, ...cardFiles(size) },
    game: "game.yaml",
    variants: ["variants/big.yaml"],
    set: [],
  };
}
