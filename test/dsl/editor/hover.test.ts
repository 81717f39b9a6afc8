import { describe, expect, it } from "vitest";
import { definition } from "../../../dsl/editor/definition.ts";
import { hover } from "../../../dsl/editor/hover.ts";
import { asMarkdown } from "../../../dsl/editor/markdown.ts";
import { inGame, inRules, inTurn, inVariant } from "./cursor.ts";

describe("hover", () => {
  it.each([
    ["round = ca‸rd.cost", { heading: "card: a spell" }],
    ["round = card.co‸st", { heading: "spell.cost: a number" }],
    ["let pri‸ce = 2\n  round = price", { heading: "price: a number" }],
    ["let unre‸ad = deck", { heading: "unread: a zone of spell cards" }],
    ["rou‸nd = 2", { heading: "round: a number", about: "How long it has gone on." }],
    ["if rou‸nd >", { heading: "round: a number" }],
    ["round = params.go‸al", { heading: "params.goal = 10" }],
    ["take_‸turn(player)", { heading: "rule take_turn(player: a player)", about: "Pick a spell, and pay for it." }],
    ["round = player.ta‸x", { heading: "define tax(player: a player) gives a number" }],
    ["round = cou‸nt(deck)", { about: "How many there are." }],
    ['announce "{rou‸nd}"', { heading: "round: a number" }],
    ["shuf‸fle deck", { heading: "shuffle" }],
  ])("tells of %j", (step, wanted) => {
    expect(hover(...inTurn(step))).toMatchObject(wanted);
  });

  it("shows a card's data as the variant leaves it", () => {
    expect(hover(...inVariant("cards:\n  spell:\n    bo‸lt: { cost: 5 }"))).toEqual({
      heading: "spell bolt: Bolt",
      about: "Strikes at once.",
      facts: [
        ["cost", "5"],
        ["colour", "red"],
      ],
      place: { file: "house.yaml", line: 3, column: 5, length: 4 },
    });
  });

  it("gives the whole of a description that has several lines", () => {
    expect(hover(...inRules('rule re‸st:\n  "Sit down."\n  "Wait {params.goal} days."\n  stop')).about).toBe(
      "Sit down. Wait {params.goal} days.",
    );
  });

  it("explains a key from the schema", () => {
    expect(hover(...inGame("game.yaml", "holds", "ho‸lds")).about).toBe("The kind of card that lies here.");
  });

  it("says nothing of the words in a text or a comment", () => {
    expect(hover(...inTurn('announce "A new rou‸nd"'))).toBeUndefined();
    expect(hover(...inTurn("# A new rou‸nd"))).toBeUndefined();
  });

  it("keeps a designer's text from becoming a link, a picture or HTML", () => {
    expect(asMarkdown({ heading: "a`b", about: "![x](y) <b> `count`" })).toBe(
      "**`a'b`**\n\n\\!\\[x\\]\\(y\\) \\<b\\> `count`",
    );
  });
});

describe("go to definition", () => {
  it.each([
    ["a rule", inTurn("take_‸turn(player)"), "play.rules:7:6"],
    ["a chosen name", inTurn("round = ca‸rd.cost"), "play.rules:9:18"],
    ["a column", inTurn("round = card.co‸st"), "game.yaml:10:13"],
    ["a zone in a half-typed line", inTurn("move top of de‸ck to"), "game.yaml:13:3"],
    ["a scenario's player", inRules("scenario one(ann, bob):\n  expect bo‸b.coins is 0"), "play.rules:12:19"],
    ["a parameter in a formula in YAML", inGame("game.yaml", "params.goal", "params.go‸al"), "game.yaml:5:3"],
    ["a kind of card", inGame("game.yaml", "holds: spell", "holds: sp‸ell"), "game.yaml:9:3"],
    ["an included file", inGame("game.yaml", "play.rules", "pl‸ay.rules"), "play.rules:1:1"],
    ["what a variant changes", inVariant("params:\n  go‸al: 3"), "game.yaml:5:3"],
    ["a hooked rule", inVariant("rules: |\n  after take‸_turn(player): stop"), "play.rules:7:6"],
    ["a choice", inVariant("rules: |\n  forbid take‸_turn.card when card is bolt"), "play.rules:9:3"],
  ])("finds %s", (_, at, wanted) => {
    const { file, line, column } = definition(...at);
    expect(`${file}:${line}:${column}`).toBe(wanted);
  });

  it("finds nothing for a built-in function or an unknown name", () => {
    expect(definition(...inTurn("round = su‸m(1, 2)"))).toBeUndefined();
    expect(definition(...inTurn("round = myst‸ery"))).toBeUndefined();
  });
});
