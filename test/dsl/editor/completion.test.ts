import { describe, expect, it } from "vitest";
import { completion } from "../../../dsl/editor/completion.ts";
import { GAME, inGame, inRules, inTurn, inVariant, marked } from "./cursor.ts";

const labels = (at) => completion(...at).offers.map(({ label }) => label);
const offer = (at, label) => completion(...at).offers.find((each) => each.label === label);
const COLUMNS = ["cost", "colour", "count"];
const OF_PLAYER = ["coins", "hand", "tax"];

describe("after a dot comes what that type has", () => {
  it.each([
    ["card.‸", COLUMNS],
    ["if card.co‸", COLUMNS],
    ["player.‸ += 1", OF_PLAYER],
    ["if any(other in deck where other.‸", COLUMNS],
    ["let best = first(players).‸", OF_PLAYER],
    ["move player.‸", OF_PLAYER],
    ['announce "It costs {card.‸', COLUMNS],
    ['tell player "{card.‸} it is"', COLUMNS],
    ["if if card.‸", COLUMNS],
    ["round = params.‸", ["goal"]],
    ["if card.colour is colour.‸", ["red", "blue"]],
  ])("%s", (step, wanted) => {
    expect(labels(inTurn(step))).toEqual(wanted);
  });

  it.each([
    "rules: |\n  after take_turn(who):\n    who.‸",
    "scoring:\n  add:\n    wealth: { points: player.‸ }",
    "metrics:\n  add:\n    most: max(each.‸ for each each in players)",
    'texts:\n  take_turn.card: { it: "Tocca a {player.‸}" }',
  ])("in YAML too: %j", (text) => {
    expect(labels(inVariant(text))).toEqual(OF_PLAYER);
  });
});

describe("in rules", () => {
  it("offers the names known at that place, and none from a block that has ended", () => {
    const found = labels(inTurn("let price = 1\n  if true:\n    let gone = 2\n  round = ‸"));
    expect(found).toEqual(expect.arrayContaining(["price", "card", "player", "round", "deck", "count", "bolt"]));
    expect(found).not.toContain("gone");
    expect(found).not.toContain("coins");
  });

  it("puts first the words of the type that is wanted", () => {
    expect(labels(inTurn("if card.colour is ‸")).slice(0, 2)).toEqual(["red", "blue"]);
  });

  it("starts a step with rules and whole sentences", () => {
    expect(offer(inTurn("‸"), "take_turn").snippet).toBe("take_turn(${1:player})");
    expect(offer(inTurn("mo‸"), "move").snippet).toBe("move ${1:card} to ${2:zone}");
    expect(labels(inTurn("‸"))).not.toContain("expect");
    expect(labels(inRules("scenario one(ann, bob):\n  ‸"))).toEqual(expect.arrayContaining(["expect", "ann"]));
  });

  it("offers headings at the left edge, and joining words after a value", () => {
    expect(labels(inRules("‸"))).toEqual(expect.arrayContaining(["rule", "define", "instead of"]));
    expect(labels(inRules("‸"))).not.toContain("move");
    expect(labels(inTurn("if deck i‸"))).toContain("is empty");
  });

  it("offers what a variant can hook, with its parameters", () => {
    const at = inVariant("rules: |\n  after ‸");
    expect(labels(at)).toEqual(["play", "take_turn(player)", "tax(player)", "take_turn.card"]);
    expect(offer(at, "take_turn(player)")).toMatchObject({
      about: "Pick a spell, and pay for it.",
      snippet: "take_turn(player):\n\t$0",
    });
    expect(labels(inVariant("rules: |\n  before ‸"))).not.toContain("tax(player)");
  });

  it("takes the name of a choice as one word", () => {
    const { place, offers } = completion(...inVariant("rules: |\n  forbid take_turn.c‸"));
    expect([place.column, place.length, offers.map(({ label }) => label)]).toEqual([10, 11, ["take_turn.card"]]);
  });

  it("offers outcomes after `end with`", () => {
    expect(labels(inTurn("end with ‸"))).toEqual(["rich"]);
  });

  it.each(["# pay th‸", 'announce "Pay th‸"', 'announce "Pay th‸', "let ‸", "round = 1‸"])(
    "keeps quiet in %j",
    (step) => {
      expect(labels(inTurn(step))).toEqual([]);
    },
  );
});

describe("in YAML", () => {
  it("offers the schema's keys with their descriptions, less those that are there", () => {
    const at = inGame("game.yaml", "per: player, seen_by: owner", "per: player, ‸");
    expect(offer(at, "seen_by")).toMatchObject({ about: "Who sees the faces.", snippet: "seen_by: $0" });
    expect(labels(at)).not.toContain("per");
    expect(labels(inVariant("name: A\nca‸\nabout: B"))).toContain("cards");
    expect(labels(inVariant("‸"))).toContain("rules");
  });

  it.each([
    ["cards:\n  ‸", "spell"],
    ["cards:\n  spell:\n    ‸", "ward"],
    ["cards:\n  spell:\n    bo‸\nparams:\n  goal: 3", "bolt"],
    ["cards:\n  spell:\n    ward: { count: 1 }\n    ‸\n", "bolt"],
    ["cards: { spell: { ‸", "bolt"],
    ["cards:\n  spell:\n    bolt: { ‸ }", "cost"],
    ["cards:\n  spell:\n    add:\n      fog:\n        ‸", "colour"],
    ["cards:\n  spell:\n    remove: [‸]", "ward"],
    ["params:\n  ‸", "goal"],
    ["params:\n  ‸", "add"],
    ["outcomes:\n  add:\n    poor: { before: ‸ }", "rich"],
    ["texts:\n  ‸", "take_turn.card"],
  ])("a variant's %j can name %s", (text, name) => {
    expect(labels(inVariant(text))).toContain(name);
  });

  it("offers neither old names under `add`, nor `add` in a game", () => {
    expect(labels(inVariant("params:\n  add:\n    ‸"))).toEqual([]);
    expect(labels(inGame("game.yaml", "goal: 10", "goal: 10\n  ‸"))).toEqual([]);
  });

  it("offers the values that fit a key", () => {
    expect(labels(inVariant("zones:\n  deck:\n    seen_by: ‸"))).toEqual(["everyone", "owner", "nobody"]);
    expect(labels(inVariant("zones:\n  deck: { holds: ‸ }"))).toEqual(["spell"]);
    expect(labels(inVariant("cards:\n  spell:\n    bolt: { colour: ‸ }")).slice(0, 2)).toEqual(["red", "blue"]);
    expect(labels(inVariant("name: The ‸"))).toEqual([]);
  });

  it("offers the files that are not yet included", () => {
    const game = GAME["game.yaml"].replace("play.rules", "play.rules, ‸");
    expect(labels(marked({ "game.yaml": game, "more.rules": "" }))).toEqual(["more.rules"]);
  });

  it("offers spreadsheets after `from`, and other variants after `extends`", () => {
    const files = { "more.rules": "", "spells.csv": "id\nfog", "variants/long.yaml": "name: Long" };
    expect(labels(marked({ ...files, "house.yaml": "cards:\n  spell:\n    from: ‸" }))).toEqual(["spells.csv"]);
    expect(labels(marked({ ...files, "house.yaml": "extends: ‸" }))).toEqual(["long"]);
  });
});
