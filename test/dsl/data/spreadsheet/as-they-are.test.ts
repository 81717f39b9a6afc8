import { describe, expect, test } from "vitest";
import { load } from "../../../../dsl/load.ts";
import { Game } from "../../../../interpreter/game.ts";
import { check, marksIn, placesOf, sourcesOf, tiny } from "../../mistakes-support.ts";

/** Rows are written with ` / ` between them. */
function written(table: string, { from = "cards.csv", metric = "1", more = "" } = {}) {
  const { texts } = tiny(`
    cards:
      card: { from: ${from} }
    metrics:
      asked: ${metric}
    ${more}
  `);
  return { texts: { ...texts, "cards.csv": table.replaceAll(" / ", "\n") } };
}

function gameOf(...args: Parameters<typeof written>) {
  const { game, diagnostics } = load(sourcesOf(written(...args)));
  expect(diagnostics).toEqual([]);
  return game!;
}

const cardsOf = (...args: Parameters<typeof written>) => gameOf(...args).kinds.find(({ id }) => id === "card")!.members;
const idsOf = (table: string) => cardsOf(table).map(({ id }) => id);

function answer(table: string, metric: string) {
  gameOf(table, { metric });
  return Game.from(sourcesOf(written(table, { metric }))).start().result?.metrics.asked;
}

describe("ids", () => {
  test.each([
    ["names that start with a digit", "Name / 1 Coin / 5 Coins", ["card_1_coin", "card_5_coins"]],
    ["numbers", "id,Name / 1,Otter / 2,Heron", ["card_1", "card_2"]],
    ["words of the language", "Name / If / Remove", ["card_if", "card_remove"]],
    ["cards of one name", "Card Name,Power / Otter,1 / Otter,2 / Pike,1", ["otter_1", "otter_2", "pike"]],
    ["nameless cards", "Suit,Rank / Red,1 / Blue,1", ["red_1", "blue_1"]],
  ])("are made for %s", (_, table, ids) => expect(idsOf(table)).toEqual(ids));

  test("stay with their cards when the rows move", () => {
    const rows = [
      "Otter,Draw a card and then discard it.",
      "Otter,Look at the top of the deck.",
      "+2,Up",
      "-2,Down",
      "???,Odd",
      ",Blank one",
      "Otter 1,Other one",
    ];
    const byText = (some: string[]) => {
      const game = gameOf(["Name,Text", ...some].join("\n"));
      return Object.fromEntries(game.kinds[0]!.members.map(({ id }, at) => [game.textColumns[0]!.texts[at], id]));
    };
    expect(new Set(Object.values(byText(rows))).size).toBe(rows.length);
    expect(byText(rows.toReversed())).toEqual(byText(rows));
  });

  test("leave a card called as it was typed", () => {
    expect(cardsOf("Card,Power / 1 Coin,1").map(({ name }) => name.get("en"))).toEqual(["1 Coin"]);
  });

  test("are those by which a variant's sheet finds a card", () => {
    const { texts } = written("Name,Count / 1 Coin,2", { metric: "card_1_coin.count" });
    const more = { "more.yaml": "cards: { card: { from: more.csv } }", "more.csv": "Name,Count\n1 Coin,5" };
    const game = Game.from(sourcesOf({ texts: { ...texts, ...more }, variants: ["more.yaml"] }));
    expect(game.start().result?.metrics.asked).toBe(5);
  });
});

describe("a column that no rule reads", () => {
  const CELLS = [
    "Draw a card.",
    "X",
    "1d6",
    "5+",
    "+1",
    "007",
    "N/A",
    "1/2",
    "50%",
    "2-3",
    "#REF!",
    "3.00",
    "a, b",
    "=1+1",
    "none",
  ];

  test.each(["", "layout: { cards: { card: { cost: line } } }"])(
    "is printed as it was typed, with no message (%s)",
    (more) => {
      const table = ["Name,Line", ...CELLS.map((cell, at) => `Card ${at},"${cell}"`)].join("\n");
      expect(gameOf(table, { more }).textColumns).toMatchObject([
        { id: "line", heading: "Line", texts: CELLS, isShown: true },
      ]);
    },
  );

  test("has the line breaks and quotes that card tools write with a backslash", () => {
    const table = String.raw`Name,Line / Imp,Say \qow\q\c then\nrun. / Elf,art\new.png`;
    expect(gameOf(table).textColumns[0]?.texts).toEqual(['Say "ow", then\nrun.', "art\\new.png"]);
  });

  test("keeps its heading when it is shown as a number", () => {
    const { nouns } = gameOf("Name,AP / Imp,1", { more: "layout: { cards: { card: { stats: ap } } }" });
    expect(nouns.get("card.ap")?.get("en")).toBe("AP");
  });

  test("may have any heading", () => {
    const game = gameOf("Name,red-cost,Cost: gold,2nd,⚔,Attack?,Cost,Cast / Imp,1,2,3,4,5,6,7", { metric: "imp.cost" });
    expect(game.textColumns.map(({ id, heading }) => `${id} ${heading}`)).toEqual([
      "red_cost red-cost",
      "cost_gold Cost: gold",
      "column_2nd 2nd",
      "column_e ⚔",
      "attack Attack",
      "cast Cast",
    ]);
  });

  test("is changed by a variant as text", () => {
    const { texts } = written("Name,Text / Imp,Bite twice. / Elf,Hide well.");
    const more = 'cards: { card: { imp: { text: "Bite 1d6 times!" }, elf: { text: none } } }';
    const { game, diagnostics } = load(sourcesOf({ texts: { ...texts, "more.yaml": more }, variants: ["more.yaml"] }));
    expect([diagnostics, game?.textColumns[0]?.texts]).toEqual([[], ["Bite 1d6 times!", ""]]);
  });
});

describe("a rule can read", () => {
  test.each([
    [
      "words with spaces",
      "Name,Type / Otter,River Beast / Heron,Bird / Eel,River Beast",
      "card.type is river_beast",
      2,
    ],
    ["a word without its capital", "Name,Type / Otter,River Beast / Heron,Bird", "card.type is bird", 1],
    ["a word with its capital", "Name,Type / Otter,Beast / Heron,Bird", "card.type is Bird", 1],
    ["a list of such words", 'Name,Tags / Otter,"River Beast, Half-elf" / Heron,Half-elf', "half_elf in card.tags", 2],
    [
      "a type that a card is also called",
      "Name,Type / Shield,shield / Buckler,shield / Sword,blade",
      "card.type is not blade",
      2,
    ],
    ["Y and N as ticks", "Name,Flies / Bat,Y / Fox,N / Owl,y", "card.flies", 2],
    ["✓ and ✗ as ticks", "Name,Flies / Bat,✓ / Fox,✗", "card.flies", 1],
    ["Y and N as words, if it uses them so", "Name,Flies / Bat,Y / Fox,N / Eel,N", "card.flies is N", 2],
    ["a heading with a hyphen", "Name,red-cost / Bat,1 / Fox,2", "card.red_cost > 1", 1],
  ])("%s", (_, table, condition, cards) => expect(answer(table, `count(card where ${condition})`)).toBe(cards));
});

describe("the YAML can say", () => {
  test("which heading holds what, and what to leave out", () => {
    const from =
      "{ file: cards.csv, columns: { name: Beast, count: How often, power: column D }, leave_out: [Memo], not_cards: [All] }";
    const table = "Beast,How often,Memo, / Imp,2,redo,5 / Elf,1,,6 / All,3,,";
    const game = gameOf(table, { from });
    expect(game.kinds[0]?.members.map(({ id }) => id)).toEqual(["imp", "elf"]);
    expect(game.textColumns).toMatchObject([{ id: "power", heading: "Power", texts: ["5", "6"] }]);
  });

  test("that a column is not the count", () => {
    const game = written("Name,Qty / Imp,4", {
      from: "{ file: cards.csv, columns: { count: none } }",
      metric: "imp.count",
    });
    expect(Game.from(sourcesOf(game)).start().result?.metrics.asked).toBe(1);
  });

  test.each([
    [
      "a heading that is not there",
      "Title,Qty / Imp,2",
      "{ file: cards.csv, columns: { name: ‸Titel } }",
      "did you mean `Title`",
    ],
    ["a sign for a count", "Title,Qty / Imp,‸? / Elf,2 / Orc,3", "cards.csv", "not a number of copies"],
    ["a ragged row", "Title,Text / Imp,Bite,‸then run", "cards.csv", "under no heading"],
    ["a stray remark", "Title,Cost,Power,Text / Imp,1,2,Bite / ,,,‸Check these", "cards.csv", "so it is left out"],
  ])("and %s gets one message", (_, table, from, words) => {
    const found = check(written(table, { from }));
    expect(found.map(({ message, hint }) => `${message}; ${hint}`)).toEqual([expect.stringContaining(words)]);
    expect(placesOf(found)).toEqual(marksIn(written(table, { from })));
  });
});
