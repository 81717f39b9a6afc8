import { describe, expect, it } from "vitest";
import { Engine } from "../../../interpreter/engine.ts";
import { cardsOf, FACE } from "../../../interpreter/runtime.ts";
import { botsFor } from "../../../workshop/bots/registry.ts";
import { compareWithBots, programWith, refereed } from "../../support/compiled-bots.ts";
import { dedent, gameFrom } from "../../support/games.ts";

const YAML = `
  cards:
    card: { one: { pips: 1, count: 3 }, two: { pips: 2, count: 3 }, three: { pips: 3, count: 3 }, four: { pips: 4, count: 3 } }
  zones:
    deck: { starts_with: every card, seen_by: everyone }
    hand: { per: player, seen_by: everyone }
    discards: { seen_by: everyone }
  variables:
    held: { per: player, start: 0, seen_by: everyone }
    history: { per: player, type: list of card, seen_by: everyone }
    buried: { start: 0, seen_by: everyone }
    tag: { per: card, type: number }
    curse: { per: card, type: number, seen_by: everyone }
  outcomes: { over: { winners: players } }
`;
const RULES = dedent(`
  rule play:
    shuffle deck
    repeat 3 times:
      for each player:
        let card = top of deck
        move card to player.hand
        card.tag = card.pips
        card.curse = card.pips + (top of deck).pips
        player.held += card.pips
        player.history = player.history + [card]
        buried = (top of deck).pips
      for each player:
        player chooses bid from 0..7
    end with over
  define worth(pile) = sum(card.pips for each card in pile)
`);

/** The checker is shown a game with no secrets, so that it lets any bot through. `hide` then makes them secrets. */
function gameWith(formula: string) {
  const game = gameFrom({ yaml: YAML, rules: `${RULES}bot sly:\n  at play.bid:\n    pick (${formula}) mod 8\n` });
  const { zones, variables } = game.rules;
  const hide = (): void => {
    for (const each of [...zones, ...variables])
      if (!["discards", "tag"].includes(each.id)) each.seenBy = each.per[0]?.is === "players" ? "owner" : "nobody";
  };
  return { game, hide };
}

/** The same program, but two cards of its deck have changed faces. */
function withFacesSwapped(program, first: number, second: number) {
  const initial = program.initial.slice();
  const cards = cardsOf({ program, state: initial }, program.layout.place(1));
  const difference = (cards[first] ^ cards[second]) & FACE;
  cards[first] ^= difference;
  cards[second] ^= difference;
  return { ...program, initial };
}

/** Each decision that generated code made: what its seat had observed, what lay in the hands, and the pick. */
function decisionsOf(engine, judged, index: number) {
  engine.playWithBots(0, index, () => expect.unreachable("generated code gave up"));
  const decisions: { observed: string; hands: string; pick: number }[] = [];
  refereed(judged, 0, index, ({ observations }, number, machine) => {
    const hands = judged.layout.places.slice(2).map((place) => cardsOf(machine, place).map((card) => card & FACE));
    decisions.push({ observed: JSON.stringify(observations), hands: hands.join(";"), pick: engine.botPicks[number] });
    return engine.botPicks[number];
  });
  return decisions;
}

/** Fails if a seat chooses differently where it has observed the same, and if no two such histories differed in a secret. */
function expectSameChoices(compiled, judged, swap: [number, number] = [0, 11]): void {
  const twins = [compiled, judged].map((program) => withFacesSwapped(program, ...swap));
  const engines = [new Engine(compiled), new Engine(twins[0])];
  let compared = 0;
  for (let index = 0; index < 30; index++) {
    const [first, second] = [decisionsOf(engines[0], judged, index), decisionsOf(engines[1], twins[1], index)];
    for (const [at, { observed, hands, pick }] of first.entries()) {
      if (second[at].observed !== observed) continue;
      expect(second[at].pick, "the pick in the twin history").toBe(pick);
      compared += Number(second[at].hands !== hands);
    }
  }
  expect(compared, "decisions in histories that differ only in a secret").toBeGreaterThan(0);
}

const HONEST = [
  "sum(card.tag for each card in me.hand)",
  "worth(me.hand) + me.held + count(deck)",
  "sum(card.pips for each card in me.history)",
];
const PRYING = [
  "next(me).held",
  "buried",
  "sum(card.curse for each card in me.hand)",
  "count(reversed(next(me).history) - [one])",
  "count(card in next(me).hand where card is one)",
  "count(card in deck where card is four)",
  "sum(card.curse for each card in next(me).hand)",
];

describe("a compiled bot makes the same choices in histories that differ only in a secret", () => {
  it.each([...HONEST, ...PRYING])("if it reads %s, whatever the checker has let through", (formula) => {
    const { game, hide } = gameWith(formula);
    hide();
    const bots = botsFor(game, ["sly"], 2);
    expectSameChoices(programWith(game, bots), game.program());
    expect(compareWithBots(game, bots, 2)).toMatchObject({ difference: undefined, givenUp: 0, faults: 0 });
  });

  it.each(PRYING)("which fails if the code is made as if %s were no secret", (formula) => {
    const [open, secret] = [gameWith(formula), gameWith(formula)];
    secret.hide();
    const leaking = programWith(open.game, botsFor(open.game, ["sly"], 2));
    expect(() => expectSameChoices(leaking, secret.game.program())).toThrow("the pick in the twin history");
  });

  it("which fails if no secret differs", () => {
    const { game, hide } = gameWith(HONEST[0]);
    hide();
    const program = programWith(game, botsFor(game, ["sly"], 2));
    expect(() => expectSameChoices(program, game.program(), [0, 0])).toThrow("differ only in a secret");
  });
});
