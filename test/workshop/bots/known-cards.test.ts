import { describe, expect, it } from "vitest";
import { botNamed, botsFor } from "../../../workshop/bots/registry.ts";
import { letBotChoose } from "../../../workshop/bots/seating.ts";
import { simulate } from "../../../workshop/simulation/simulate.ts";
import { compareWithBots } from "../../support/compiled-bots.ts";
import { dedent, expectNear, gameFrom } from "../../support/games.ts";
import { randomCardGame } from "../../support/random-card-games.ts";
import { World } from "../../support/random-games/world.ts";
import { CAST } from "../../support/stories.ts";

/** `RANDOM_BOTS=100..200` tries other seeds. */
const [FIRST, END] = (process.env.RANDOM_BOTS ?? "0..1").split("..").map(Number);
const SEEDS = Array.from({ length: END - FIRST }, (_, offset) => FIRST + offset);

const YAML = `
  cards:
    card: { king: { points: 4 }, queen: { points: 3 }, jack: { points: 2 }, ten: { points: 1 }, pip: { points: 0, count: 3 } }
  zones:
    deck: { starts_with: every card, seen_by: nobody }
    hand: { per: player, seen_by: owner }
    stake: { seen_by: nobody }
    sleeve: { per: player, seen_by: owner, counted_by: owner }
  variables:
    layer: { per: card, type: player, seen_by: everyone }
    answer: { start: 0 }
  metrics: { answer: answer }
  outcomes: { over: { when: true } }
`;

/** Ann is shown Bob's king, and that he has a queen. Cat's hand, the deck and the two stakes are never shown. */
const RULES = dedent(`
  rule play:
    deal from deck to bob.hand
    show top of bob.hand to ann
    move queen from deck to bob.hand
    move jack from deck to bob.hand
    show queen from bob.hand to ann
    shuffle deck
    deal from deck to cat.hand
    for each player where player is not ann:
      let card = top of deck
      move card to stake
      card.layer = player
    ann chooses move:
      bet: answer = 1
      fold
    ann chooses rival from [bob, cat]
    answer += if rival is bob then 10 else 0
  define worth(pile) = sum(card.points for each card in pile)
  define peak(player):
    let best = max(card.points for each card in player.hand)
    return best + 1
`);

const withBot = (lines) =>
  gameFrom({ yaml: YAML, players: "3", rules: `${RULES}${CAST}bot mine:\n${lines.replace(/^/gm, "  ")}\n` });
const answerOf = (game, engine) => simulate(game, { games: 4, bots: ["mine"], engine }).metrics.answer.mean;

describe("a bot reads a hidden zone as its seat knows it", () => {
  it.each([
    ["king in bob.hand", true],
    ["queen in bob.hand", true],
    ["jack in bob.hand", false],
    ["king in cat.hand", false],
    ["count(bob.hand) is 3 and count(deck) is 1 and cat.hand is not empty", true],
    ["bottom of bob.hand is king and bob.hand[1] is king", true],
    ["top of bob.hand is none and bob.hand[2] is none and top of deck is none", true],
    ["(top of deck otherwise ten) is ten", true],
    ["count(top 3 of bob.hand) is 1", true],
    ["worth(bob.hand) is 7 and worth(deck) is 0", true],
    ["count(card in bob.hand where card is not king) is 1", true],
    ["any(card in cat.hand where not (card.points > 2))", false],
    ["(top of deck).points < 100", false],
    ["(top of deck).points + 1 > 0 or king in bob.hand", true],
    ["sum((bottom of player.hand).points for each player) is 4", true],
    ["max(card.points for each card in cat.hand) < 100", false],
    ["peak(bob) is 5", true],
    ["peak(cat) < 100", false],
    ["worth(cat.hand) / count(card in cat.hand where card.points > 0) is 0", false],
    ["cat.hand[5].points < 100", false],
    ["count(card in stake where card.layer is cat) is 1 and (bottom of stake).layer is bob", true],
  ])("`%s` is %s", (condition, expected) => {
    const game = withBot(`at play.move:\n  pick bet when ${condition}\n  pick fold\nat play.rival:\n  pick cat`);
    const match = game.start({ seed: 1 });
    letBotChoose(match, 0, botNamed(game, "mine"));
    expect(match.record.steps.at(-1).option).toBe(expected ? "bet" : "fold");
    expect([answerOf(game, "fast"), answerOf(game, "reference")]).toEqual([Number(expected), Number(expected)]);
  });

  it("prefers last an option that it cannot rate", () => {
    const game = withBot("at play.move:\n  pick fold\nat play.rival:\n  prefer -100 * peak(rival)");
    expect(answerOf(game, "fast")).toBe(10);
  });

  it("gives the usual weight to an option that it cannot weigh", () => {
    const game = withBot("at play.move:\n  pick fold\nat play.rival:\n  weigh rival by peak(rival)");
    expectNear(simulate(game, { games: 300, bots: ["mine"] }).metrics.answer, (10 * 5) / 6, "the answer");
  });

  it("reads its own uncounted zone, and is refused another's", () => {
    expect(() => withBot("at play.move:\n  pick bet when king in me.sleeve")).not.toThrow();
    expect(() => withBot("at play.move:\n  pick bet when king in bob.sleeve")).toThrow(
      /cannot see `bob.sleeve`[^]*`counted_by`/,
    );
  });
});

/** Formulas that would be faults in the rules themselves wherever a card is missing. */
function carelessFormulas(world) {
  const zone = () => world.pick(["deck", "table", "next(me).hand", "me.stack", "next(me).stack", "me.hand"]);
  const card = (depth) =>
    world.pick([
      () => `(${world.pick(["top", "bottom"])} of ${zone()})`,
      () => `${zone()}[${world.between(1, 3)}]`,
      () => `first(top 2 of ${zone()})`,
      () => `first(highest(held in ${zone()} by held.points))`,
      () => (depth > 0 ? `(if ${truth(depth - 1)} then ${card(depth - 1)} else ace)` : "(top of deck)"),
    ])();
  const number = (depth) =>
    world.pick([
      () => `${card(depth)}.points`,
      () => `(${card(depth)}.points + (top of ${zone()}).${world.pick(["tag", "wear"])})`,
      () => `max(held.points + held.tag for each held in ${zone()})`,
      () => `rounded_down(7 / count(held in ${zone()} where held.points > 1))`,
      () => `spread(${zone()})`,
      () => `worth(${card(depth)})`,
    ])();
  const truth = (depth) =>
    world.pick([
      () => `${number(depth)} > 2`,
      () => `${card(depth)} < ${card(depth)}`,
      () => `${card(depth)} in zone_of(${card(depth)})`,
    ])();
  return [`pick pace when ${truth(2)} or ace in deck`, `prefer pace * ${number(2)} + worth(top of deck)`];
}

it(
  "no formula fails for want of a card, and both engines make the same picks",
  () => {
    for (const seed of SEEDS) {
      const world = new World(seed);
      const { yaml, rules, players } = randomCardGame(seed);
      const lines = Array.from({ length: 4 }, (_, index) => [
        `  at play.pace${3 * index}:`,
        ...carelessFormulas(world).map((line) => `    ${line.replace("pace", `pace${3 * index}`)}`),
      ]);
      const bot = dedent(`
      define worth(card) = card.points
      define spread(pile):
        let high = max(card.points for each card in pile)
        return high - min(card.points for each card in pile)
      bot careless:
    `);
      const game = gameFrom({ yaml, players, rules: `${rules}\n${bot}${lines.flat().join("\n")}` });
      const { picks, faults, difference } = compareWithBots(game, botsFor(game, ["careless"], 3), 6);
      expect({ faults, difference }, `seed ${seed}`).toEqual({ faults: 0, difference: undefined });
      // Only games that generated code played to the end are counted here.
      expect(picks).toBeGreaterThan(0);
    }
  },
  10_000 * SEEDS.length,
);
