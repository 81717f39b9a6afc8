import { describe, expect, test } from "vitest";
import { type Data, entriesOf, field, toJson } from "../../../dsl/data/yaml/data.ts";
import { load } from "../../../dsl/load.ts";
import { sourcesFrom } from "../../support/games.ts";

const yaml = `
  name: Duel
  params: { goal: 10 }
  sets:
    suit: [hearts, spades]
  cards:
    card:
      ace: { name: { en: Ace, it: Asso }, count: 4, suits: [hearts] }
      king: { name: King, count: 2, suits: [hearts, spades], beats: ace }
      jack:
  outcomes:
    done:
  invariants:
    sane: params.goal > 0
`;
const rules = `
  rule play:
    let loser = first(every card).beats
    if loser is ace or any(every card where card.suits is empty):
      end with done
    end with done
`;

function merged(variants: string[], set: string[] = []) {
  const { data, diagnostics, game } = load(sourcesFrom({ yaml, rules, variants, set }));
  expect(diagnostics.filter(({ message }) => !message.startsWith("two variants set"))).toEqual([]);
  const at = (path) => path.split(".").reduce(field, data) as Data;
  return {
    game,
    value: (path) => toJson(at(path)),
    keys: (path) => entriesOf(at(path)).map(({ key }) => key.text),
    file: (path) => at(path).span.file.path,
  };
}

const cards = (text) => `cards: { card: { ${text} } }`;

describe("a variant", () => {
  test("changes the column that it names and keeps the rest", () => {
    expect(merged([cards("king: { count: 1 }")]).value("cards.card.king")).toEqual({
      name: "King",
      count: 1,
      suits: ["hearts", "spades"],
      beats: "ace",
    });
  });

  test("replaces a row whole, in its old place", () => {
    const { value, keys } = merged([cards("replace: { ace: { count: 1 } }")]);
    expect(value("cards.card.ace")).toEqual({ count: 1 });
    expect(keys("cards.card")).toEqual(["ace", "king", "jack"]);
  });

  test.each([
    ["at the end", "{}", ["ace", "king", "jack", "queen"]],
    ["before another", "{ before: ace }", ["queen", "ace", "king", "jack"]],
    ["after another", "{ after: king }", ["ace", "king", "queen", "jack"]],
  ])("adds a row %s", (_, row, order) => {
    const { keys, value } = merged([cards(`add: { queen: ${row} }`)]);
    expect(keys("cards.card")).toEqual(order);
    expect(value("cards.card.queen")).toEqual({});
  });

  test("moves a row that is there", () => {
    expect(merged([cards("jack: { before: king }")]).keys("cards.card")).toEqual(["ace", "jack", "king"]);
  });

  test("removes a row", () => {
    expect(merged([cards("remove: [jack]")]).keys("cards.card")).toEqual(["ace", "king"]);
  });

  test("adds to a list and removes from it", () => {
    const { value } = merged([
      cards("ace: { suits: { add: spades, remove: [hearts] } }, jack: { suits: { add: [hearts] } }"),
    ]);
    expect([value("cards.card.ace.suits"), value("cards.card.jack.suits")]).toEqual([["spades"], ["hearts"]]);
  });

  test("adds a word to a set, or gives the whole new set", () => {
    expect(merged(["sets: { suit: { add: [clubs] } }"]).keys("sets.suit")).toEqual(["hearts", "spades", "clubs"]);
    expect(merged(["sets: { suit: [spades, hearts] }"]).keys("sets.suit")).toEqual(["spades", "hearts"]);
  });

  test("adds a set with named words, even `add` and `remove`", () => {
    const { keys } = merged(["sets: { add: { deed: { add: { it: metti }, remove: { it: togli } } } }"]);
    expect(keys("sets.deed")).toEqual(["add", "remove"]);
  });

  test("adds to a section that the game does not have", () => {
    expect(merged(["metrics: { add: { goal: params.goal } }"]).keys("metrics")).toEqual(["goal"]);
  });

  test("gives a text in another language and keeps the others", () => {
    const { value } = merged([cards("ace: { name: { fr: As } }, king: { name: { it: Re } }")]);
    expect(value("cards.card.ace.name")).toEqual({ en: "Ace", it: "Asso", fr: "As" });
    expect(value("cards.card.king.name")).toEqual({ en: "King", it: "Re" });
  });

  test("may empty the last cell of a column that the rules read", () => {
    expect(merged([cards("king: { beats: none }")]).value("cards.card.king.beats")).toBe("none");
  });

  test("leaves the game its own name", () => {
    expect(merged(["name: Short duel"]).value("name")).toBe("Duel");
  });

  test("changes one end of the range of players", () => {
    expect(merged(["players: { max: 4 }"]).game?.players).toMatchObject({ min: 2, max: 4 });
  });
});

describe("stacked layers", () => {
  test("apply in order, with --set last", () => {
    const variants = ["params: { goal: 20 }", "params: { goal: 30 }"];
    expect(merged(variants).value("params.goal")).toBe(30);
    expect(merged(variants, ["params.goal=40"]).value("params.goal")).toBe(40);
  });

  test("may change what an earlier one added", () => {
    const { value } = merged(
      [cards("add: { queen: { count: 1 } }")],
      ["cards.card.queen.count=3", "cards.card.queen.suits=[spades]"],
    );
    expect(value("cards.card.queen")).toEqual({ count: 3, suits: ["spades"] });
  });

  test("may both remove the same thing", () => {
    const waiver = "invariants: { remove: [sane] }";
    expect(merged([waiver, waiver]).keys("invariants")).toEqual([]);
  });

  test("leave each value knowing the file that set it", () => {
    const { file } = merged([cards("ace: { count: 1 }"), "params: { goal: 5 }"], ["cards.card.king.count=3"]);
    const paths = ["cards.card.ace.suits", "cards.card.ace.count", "params.goal", "cards.card.king.count"];
    expect(paths.map(file)).toEqual(["game.yaml", "variant1.yaml", "variant2.yaml", "--set"]);
  });
});
