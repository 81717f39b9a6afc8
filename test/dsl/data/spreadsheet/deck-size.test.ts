import { describe, expect, test } from "vitest";
import { Game } from "../../../../interpreter/game.ts";
import { check, marksIn, placesOf, sourcesOf, tiny } from "../../mistakes-support.ts";

/** Rows are written with ` / ` between them. */
function deck(table, beside = "") {
  const { texts } = tiny(`
    cards:
      card: { from: cards.csv${beside} }
    zones:
      deck: { starts_with: every card, seen_by: everyone }
    metrics:
      box: count(deck)
  `);
  return { texts: { ...texts, "cards.csv": table.replaceAll(" / ", "\n") } };
}

function expectCards(written, cards) {
  expect(check(written)).toEqual([]);
  expect(Game.from(sourcesOf(written)).start().result?.metrics.box).toBe(cards);
}

function expectOne(written, severity, words) {
  const found = check(written);
  expect(found).toMatchObject([{ severity, message: expect.stringContaining(words) }]);
  expect(placesOf(found)).toEqual(marksIn(written));
}

test.each([
  ["colours before the names", "Colour,Name,Count / #102a4f,Imp,4 / #FFF,Elf,2 / #f0a,Orc,1 / red,Bat,1", 8],
  ["notes between the rows", "Name,Count / #Beasts, / Imp,4 / # Elf,2 / ##### / Orc,3 / # Total,7", 7],
  ["an id that was put aside", "id,count / #imp,4 / elf,2", 2],
  ["a `#` in a name after the id", "id,name,count / fan,#1 Fan,4 / elf,#Blessed,2", 6],
  ["a column of row numbers", "#,Name / 1,Imp / 2,Elf / 3,Orc", 3],
  ["numbers in notes, beside a count", "Name,Count,# in deck / Imp,4,9 / Elf,2,9", 6],
  ["a collector's number, beside a count", "Name,Count,Num / Imp,4,17 / Elf,2,18", 6],
  ["a count that is by chance the sum of two others", "Name,Count / Imp,1 / Elf,3 / Orc,4", 8],
  ["such a count on a card with a type", "Name,Count,Type / Imp,1,red / Elf,1,red / Bat,2,red / Orc,4,blue", 8],
  ["a card called Total War", "Name,Count / Imp,4 / Elf,3 / Total War,2", 9],
  ["a card with the id `sum`", "id,count / plus,4 / minus,3 / sum,2", 9],
  ["a collector's number and no count", "Name,Number / Imp,17 / Elf,18", 2],
  ["numbers that no rule reads", "Name,Power / Imp,4 / Elf,2", 2],
  ["titles and quantities", "Title,Qty / Imp,4 / Elf,x2", 6],
  ["a row for each copy", "Name,Power / Imp,1 / Elf,1 / Imp,1 / Imp,2", 4],
  ["a row that is repeated with its count", "Name,Count / Imp,4 / Elf,1 / Imp,2", 7],
  ["no names", "Suit,Rank,Copies / red,1,2 / red,2,3 / blue,1,1", 6],
  ["a card with no name among the others", "Name,Count,Text / Imp,4,Bite / ,2,Blank", 6],
  ["a sum with no name", "Name,Count / Imp,4 / Elf,3 / ,7", 7],
  ["rows that formulas and checkboxes have filled", "Name,Count,Flies / Imp,4,TRUE / ,0,FALSE / #N/A,0,FALSE", 4],
  ["a card whose type is `Card`", "Title,Type,Qty / Imp,Card,4 / Elf,Token,1", 5],
  ["words like headings above the kind's name", "Title,Version / Card,Count / Imp,4", 4],
  ["nothing but numbers, some of them sums by chance", "Red,Green,Blue / 1,1,1 / 1,2,1 / 2,,1 / 1,1,3", 4],
  ["no names, and a sum", "Suit,Rank,Copies / red,1,2 / red,2,3 / ,,5", 5],
  ["wide digits", "Name,Count / Imp,１２ / Elf,2", 14],
  ["a title and a version", "Bestiary,draft two / Name,Count / Imp,4", 4],
  ["a text of several lines", 'Name,Count,About / Imp,4,"Draw, then / play, then, stop" / Elf,1,Rest', 5],
])("a sheet with %s has the true count, and no message", (_, table, cards) => {
  expectCards(deck(table), cards);
});

test.each([
  ["a name that starts with a number", "Name,Count / ‸#2 Pencil,4 / Elf,1", "error", "a note or a card"],
  ["numbers before the names", "No,Name,Count / 1,Imp,4 / ‸#2,Elf,1", "error", "a note or a card"],
  ["a name that is a hashtag", "Name,Count / ‸#Blessed,4 / Elf,1", "warning", "left out as a note"],
  ["a tag before the name", "Tag,Name,Count / ‸#evil,Imp,4 / good,Elf,1", "warning", "left out as a note"],
  ["counts under a bare `#`", "Name,‸# / Imp,4 / Elf,2", "warning", "one of each card"],
  ["a subheading between names and counts", "Name,Count / ‸Beasts, / Imp,4 / Elf,2", "warning", "nothing in it"],
  ["a row with another delimiter", "Name,Count / Imp,4 / ‸Elf;2 / Orc,1", "warning", "nothing in it"],
  ["headings that were sorted with the rows", "‸Imp,4 / Name,Count / Orc,2", "warning", "above the headings"],
  ["a dash for a count", "Name,Count / Imp,‸- / Elf,2", "warning", "not 0"],
  ["a second table", "Name,Type / Imp,red / ‸Name,Place / Cave,blue", "error", "second table"],
  ["a stray quote", 'Name\tCount\tAbout / Imp\t4\t‸"Big / Elf\t2\tSmall" / Orc\t1\tOdd', "error", "not closed"],
  [
    "an error for a name, whose count is by chance a sum",
    "Name,Count / Imp,2 / ‸#REF!,3 / Elf,1",
    "error",
    "saved its error",
  ],
  ["an error for a heading", "Name,‸#REF! / Imp,4", "error", "saved its error"],
])("%s gets one message, at its cell", (_, table, severity, words) => {
  expectOne(deck(table), severity, words);
});

test("colours' codes that a rule reads get one message", () => {
  const { texts } = deck("Colour,Name / ‸#102a4f,Imp / #ffffff,Elf / red,Bat");
  texts["game.yaml"] += "  alike: imp.colour is elf.colour\n";
  expectOne({ texts }, "error", "a colour's code");
});

describe("the number of copies", () => {
  test.each([
    "Num",
    "Number of cards",
    "Card count",
    "Qty in deck",
    "# in deck",
    "# of copies",
    "# Cards",
    "#Qty",
    "Anzahl",
    "Quantità",
    "QUANTITE",
    "Nombre de cartes",
    "Cantidad",
    "Ilość",
    "Количество",
    "枚数",
  ])("is read under the heading %s", (heading) => {
    expectCards(deck(`Name,${heading} / Imp,4 / Elf,2`), 6);
  });

  test.each([
    ["a bare `Number` that is no series", "Name,‸Number / Imp,4 / Elf,2 / Orc,2"],
    ["a misspelling", "Name,‸Cuont / Imp,4 / Elf,2"],
  ])("is asked about under %s", (_, table) => expectOne(deck(table), "error", "looks like the count"));

  test("is not a column that a rule reads", () => {
    const { texts } = deck("Name,Amount / Imp,4 / Elf,2");
    texts["game.yaml"] += "  worth: imp.amount\n";
    expect(Game.from(sourcesOf({ texts })).start().result?.metrics).toEqual({ box: 2, worth: 4 });
  });

  test.each(["Num", "# in deck", "#", "Idadi"])("is one each beside `%s`, once the YAML says so", (heading) => {
    expect(check(deck(`Name,${heading} / Imp,4 / Elf,2`, ", defaults: { count: 1 }"))).toEqual([]);
  });

  test("is not lost in a variant's sheet", () => {
    const { texts } = deck("id,count / imp,4");
    const more = { "more.yaml": "cards: { card: { from: more.csv } }", "more.csv": "id,‸Anzahl\nimp,6" };
    expectOne({ texts: { ...texts, ...more }, variants: ["more.yaml"] }, "error", "looks like the count");
  });
});

describe("a row of sums", () => {
  test.each(["Total cards", "TOTAL:", "total", "Cards in total", "Gesamt", "Totale carte", "Razem", "Итого", "合計"])(
    "called %s is refused",
    (label) => expectOne(deck(`Name,Count / Imp,4 / Elf,2 / ‸${label},6`), "error", "sum of the others"),
  );

  test.each([
    ["at the top", "‸Total,6 / Imp,4 / Elf,2", "error"],
    ["under a group", "Orc,5 / Imp,4 / Elf,2 / ‸Subtotal,6 / Bat,1", "error"],
    ["above a note", "Imp,4 / Elf,2 / ‸Total,6 / # Checked twice", "error"],
    ["that is out of date", "Imp,4 / Elf,2 / ‸Total cards,9", "error"],
    ["with a word of its own", "Imp,4 / Elf,2 / ‸Total beasts,6 / Cave,1", "warning"],
    ["in an unknown language", "Imp,4 / Elf,2 / Orc,1 / ‸Jumla,7", "warning"],
    ["set apart from two rows", "Imp,4 / Elf,2 / , / ‸Deck,6", "warning"],
  ])("%s is pointed out", (_, rows, severity) => {
    expectOne(deck(`Name,Count / ${rows}`), severity, "sum of the others");
  });
});

test.each([
  ..."#NOME? #¿NOMBRE? #ИМЯ? #WERT! #¡VALOR! #DZIEL/0! #DĚLENÍ_NULOU! #SAKNAS! #CALC!".split(" "),
  ..."#N/D #Н/Д #Δ/Υ #NV #YOK #HIÁNYZIK #NENÍ_K_DISPOZICI Fehler:502".split(" "),
])("the error value %s is neither a note nor a name", (value) => {
  expectOne(deck(`Name,Count / Imp,4 / ‸${value},2`), "error", "saved its error");
  expectOne(deck(`id,Name,Count / elf,‸${value},2`), "error", "saved its error");
});
