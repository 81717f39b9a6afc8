import { describe, expect, test } from "vitest";
import { simulate } from "../../../../workshop/simulation/simulate.ts";
import { expectNear, gameFrom } from "../../../support/games.ts";
import { compareEngines } from "../../../support/lockstep.ts";
import { findAll, sceneFor } from "../../../support/scenes.ts";
import { announcements } from "../../../support/stories.ts";
import { mended, messagesOf, playing } from "./support.ts";

const YAML = `
  cards:
    card: { bear: { count: 3 } }
  zones:
    field: { starts_with: every card, seen_by: everyone }
    den: { per: player, seen_by: everyone }
  variables:
    damage: { per: card, start: 0 }
    trapped: { per: card, start: false, seen_by: nobody }
    armed: { type: card }
  outcomes: { hit: {}, done: {} }
`;
const parts = (steps, more = "") => ({ yaml: YAML, rules: playing(`${steps}\nend with done`, more) });
const HURT = "let hurt = field[2]\nhurt.damage = 5";
const ARMED = "armed = field[2]";

function said(written) {
  const game = gameFrom(written);
  expect(game.warnings).toEqual([]);
  expect(compareEngines(game.program(), { directed: 1, random: 1 })).toMatchObject({ errors: 0, givenUp: 0 });
  return announcements(game.start());
}

describe("where copies can differ, a comparison must say which it means", () => {
  test.each([
    [HURT, "count(other in field where other is not hurt)", "2", "0"],
    [HURT, "position(hurt, field)", "2", "1"],
    [HURT, "next(hurt, field).damage + previous(this_copy(field[3]), field).damage", "5", "10"],
    [HURT, "first(field starting with hurt).damage", "5", "0"],
    [`${HURT}\nmove hurt to players[1].den`, "hurt in field", "no", "yes"],
    [`${HURT}\nmove hurt to players[1].den`, "count(field - hurt)", "2", "1"],
    [`${ARMED}\nmove armed to players[1].den`, "count(field - armed)", "2", "1"],
    [ARMED, "count(card in field where card is armed)", "1", "3"],
  ])("%j, then %s", (steps, formula, very, alike) => {
    const written = parts(`${steps}\nannounce "{${formula}}"`);
    expect(messagesOf(written)).toEqual([expect.stringMatching(/^error: copies of a card can differ/)]);
    expect([said(mended(written, 0)), said(mended(written, 1))]).toEqual([[very], [alike]]);
  });

  test("so must a variant's `forbid`", () => {
    const written = parts(`${HURT}\nplayers[1] chooses target from field`, "forbid play.target to be hurt");
    expect(messagesOf(written)).toEqual([expect.stringContaining("`hurt` could mean")]);
    expect(
      gameFrom(mended(written, 0))
        .start()
        .pending[0].options.map(({ at }) => at.position),
    ).toEqual([0, 2]);
  });

  test("but not with a card's name, nor to take a card from those that it lies among", () => {
    const steps = `${HURT}\nlet rest = field - hurt\nannounce "{hurt is bear} {bear in field} {card.damage for each card in rest}"`;
    expect(said(parts(steps))).toEqual(["yes yes 0 and 0"]);
  });
});

test("where copies cannot differ they are compared by face, and leaving one out gets a warning", () => {
  expect(said(parts('let one = field[1]\nannounce "{count(other in field where other is one)}"'))).toEqual(["3"]);
  const written = parts('let one = field[1]\nannounce "{count(other in field where other is not one)}"');
  expect(messagesOf(written)).toEqual([expect.stringMatching(/^warning: .* every copy of `one`/)]);
  expect(said(mended(written, 0))).toEqual(["2"]);
});

test.each([
  ["let one = this_copy(field[1])", "nothing is compared"],
  ['announce "{this_copy(bear) in field}"', "only a card's name"],
  ['announce "{owner_of(3)}"', "a card or a zone is needed"],
])("%s is refused", (steps, message) => {
  expect(messagesOf(parts(steps))).toEqual([expect.stringContaining(message)]);
});

describe("copies as options", () => {
  const asked = (steps) =>
    gameFrom(parts(`${steps}\nplayers[1] chooses card from field\ncard.damage += 1`, "")).start();
  const labels = (match) => match.pending[0].options.map(({ label }) => label);
  const clicked = (steps) => {
    const game = gameFrom(parts(`${steps}\nplayers[1] chooses card from field\ncard.damage += 1`));
    const cards = findAll(sceneFor(game, game.start(), 0).middle, (thing) => thing.is === "pile")[0].cards;
    return cards.map(({ option }) => {
      const match = game.start();
      const before = match.view(0).zones.field.cards.map(({ marks }) => marks?.damage ?? 0);
      match.choose(0, option);
      return match.view(0).zones.field.cards.findIndex(({ marks }, at) => (marks?.damage ?? 0) > before[at]);
    });
  };

  test("are one while nothing tells them apart, and say how they differ", () => {
    expect(labels(asked("do nothing"))).toEqual(["Bear"]);
    expect(labels(asked(HURT))).toEqual(["Bear (damage: 5)", "Bear (damage: 0)"]);
  });

  test("are separate where a hidden mark may tell them apart, whichever bears it", () => {
    const [first, second] = [1, 2].map((place) => asked(`field[${place}].trapped = true`));
    expect(labels(first)).toEqual(["Bear (card 1)", "Bear (card 2)", "Bear (card 3)"]);
    expect(JSON.stringify(second.view(0))).toBe(JSON.stringify(first.view(0)));
  });

  test("keep the ids that they have when like ones are one option, so that a record means the same cards", () => {
    const positions = (match) => Object.fromEntries(match.pending[0].options.map(({ id, at }) => [id, at.position]));
    expect(positions(asked(HURT))).toEqual({ bear: 1, "bear#2": 2 });
    expect(positions(asked(`${HURT}\nhurt.trapped = true`))).toEqual({ bear: 1, "bear#2": 2, "bear#3": 0 });
  });

  test("a click on the table picks that card, or one that nothing tells from it", () => {
    expect(clicked(HURT)).toEqual([2, 1, 2]);
    expect(clicked("field[1].trapped = true")).toEqual([0, 1, 2]);
  });

  test("say whose they are", () => {
    const steps =
      "for each player: deal from field to player.den\nplayers[1] chooses card from (player.den for each player)";
    expect(labels(gameFrom(parts(steps)).start())).toEqual(["Bear (Player 1's den)", "Bear (Player 2's den)"]);
  });

  test("a written bot weighs each by its own marks", () => {
    const steps = `${HURT}\nplayers[1] chooses card from field\nif card.damage > 0: end with hit`;
    const game = gameFrom(parts(steps, "bot cruel:\n  at play.card:\n    prefer card.damage"));
    expect(simulate(game, { games: 20, bots: ["cruel"] }).outcomes.hit.share).toBe(1);
  });

  test.each([
    ["chosen", "players[1] chooses card from field"],
    ["picked by chance", "let card = random(field)"],
    ["dealt", "shuffle field\nlet card = top of field"],
    [
      "dealt from another zone",
      "move field to players[1].den\nshuffle players[1].den\nlet card = top of players[1].den",
    ],
  ])("a remembered copy is %s one time in three", (_, steps) => {
    const game = gameFrom(parts(`${ARMED}\n${steps}\nif card is this_copy(armed): end with hit`));
    expectNear(simulate(game, { games: 3000 }).outcomes.hit, 1 / 3, "the armed bear");
    expect(compareEngines(game.program())).toMatchObject({ errors: 0, givenUp: 0 });
  });
});

test("a card knows its zone, and the zone its owner", () => {
  const steps = `
let one = field[1]
one.damage = 1
announce "{zone_of(one) is field} {owner_of(one)}"
move one to players[2].den
move field[1] to players[1].den
let home = zone_of(one)
announce "{home is players[2].den} {home is players[1].den} {owner_of(one)} {owner_of(home)}"
move field[1] to home
announce "{count(zone_of(one))}"
let gone = draw from home
announce "{zone_of(gone) is none} {owner_of(gone)}"`;
  expect(said(parts(steps))).toEqual(["yes nobody", "yes no Player 2 Player 2", "2", "yes nobody"]);
  expect(() => gameFrom(parts("let gone = draw from field\nshuffle zone_of(gone)")).start()).toThrow(/is none here/);
});
