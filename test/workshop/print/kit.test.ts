import { describe, expect, it } from "vitest";
import { cardsOn, pageOf, printed, printedFrom, tally, wordsOf } from "../../support/printing.ts";

const cardsOf = (printout) => cardsOn(pageOf(printout, "cards"));
const faceOf = (cards, key) => cards.find((card) => card.key === key).words;
const total = (counts) => Object.values<number>(counts).reduce((sum, count) => sum + count, 0);

describe("the kit of Infection²", () => {
  const cards = cardsOf(printed("infection2"));

  it("has the 32 Action cards and 17 characters of the rules", () => {
    const actions = { kill: 8, protect: 4, cure: 4, special_cure: 3, check: 6, hide: 4, infect: 3 };
    expect(tally(cards, "cards.action.")).toEqual(actions);
    expect(total(tally(cards, "cards.action."))).toBe(32);
    expect(total(tally(cards, "cards.character."))).toBe(17);
  });

  it("has 30 Action cards with one Infect", () => {
    const fewer = cardsOf(printed("infection2", { set: ["cards.action.infect.count=1"] }));
    expect(total(tally(fewer, "cards.action."))).toBe(30);
  });

  it("has Turn and State cards for nine, or for as many as are asked for", () => {
    expect(total(tally(cards, "kit.turn."))).toBe(9);
    expect(tally(cards, "kit.state.")).toEqual({ human: 9, infected: 9, demon: 9 });
    const five = cardsOf(printed("infection2", { players: 5, variants: ["cult"] }));
    expect(tally(five, "kit.turn.")).toEqual({ 1: 1, 2: 1, 3: 1, 4: 1, 5: 1 });
    expect(tally(five, "kit.state.")).toEqual({ human: 5, infected: 5, demon: 5, cult: 5 });
  });

  it("gives all the cards of a deck one back, which a stand-in shares", () => {
    const backs = (pattern) => new Set(cards.filter(({ key }) => pattern.test(key)).map(({ back }) => back));
    expect(backs(/^cards\.character\.|stand_in/).size).toBe(1);
    expect(backs(/^cards\.action\./).size).toBe(1);
    expect(backs(/^kit\.state\./).size).toBe(1);
    expect(backs(/./).size).toBe(4);
  });

  it("writes on a face every column that the rules read, and the transitions that name the card", () => {
    expect(faceOf(cards, "cards.character.shapeshifter")).toContain("Cannot play: Kill, Infect Answers a Check: human");
    expect(faceOf(cards, "cards.character.incubator")).toContain("Infect: The incubator becomes a demon.");
    expect(faceOf(cards, "cards.action.special_cure")).toContain("A demon is their human card again.");
    expect(faceOf(cards, "cards.action.cure")).not.toContain("demon");
  });

  it("prints only what changed, with the old back and a new stamp, and says what to take out", () => {
    const set = [
      "cards.character.medic.can=[cure, protect]",
      "cards.action.infect.count=1",
      "cards.action.hide.count=5",
    ];
    const printout = printed("infection2", { set, onlyChanged: true });
    const changed = cardsOf(printout);
    expect(tally(changed, "")).toEqual({
      "cards.character.medic": 1,
      "cards.action.hide": 1,
      "kit.former_self.medic": 3,
    });
    expect(printout.takeOut.map(({ copies, name }) => `${copies} ${name}`)).toEqual([
      "1 Medic",
      "2 Infect",
      "3 Former self: Medic",
    ]);
    expect(faceOf(changed, "cards.character.medic")).toContain(`Can play: Cure, Protect Infection² ${printout.stamp}`);
    expect(faceOf(cards, "cards.character.medic")).not.toContain(printout.stamp);
    expect(changed[0].back).toBe(cards[0].back);
  });

  it("does not print an ability that an edit has made untrue", () => {
    const printout = printed("infection2", { set: ["cards.action.hide.effect=attack(player)"], onlyChanged: true });
    expect(faceOf(cardsOf(printout), "cards.action.hide")).toContain("You will die, unless you have a guard.");
    expect(printout.warnings.map(({ message }) => message)).toEqual([
      "this changes the `effect` of `hide`, but not its `about`",
    ]);
  });
});

describe("the kit of Intrigue City", () => {
  const printout = printed("intrigue-city");
  const cards = cardsOf(printout);

  it("has 15 Action cards, and 12 Power cards and 6 Favors for each of five players", () => {
    expect(["cards.action.", "cards.power_card.", "kit.favor."].map((key) => total(tally(cards, key)))).toEqual([
      15, 60, 30,
    ]);
  });

  it("prints a Favor's minor side on the front and its major side behind", () => {
    const [steel, raven] = ["steel", "raven"].map((guild) => cards.find(({ key }) => key === `kit.favor.${guild}`)!);
    expect(steel.words).toMatch(/Minor: Remove a white cube Each step: remove Cube values: 1 Steps/);
    expect(wordsOf(steel.back)).toMatch(/Major: Remove any cube Each step: remove Cube values: 1, 2, 3/);
    expect(raven.words).toContain("Perform the action's card again, if it is basic.");
  });

  it("has a ring for each player, the two tracks, eleven spaces and the box's 96 cubes", () => {
    const boards = pageOf(printout, "boards");
    expect(boards.match(/class="ring"/g)).toHaveLength(5);
    expect(boards.match(/data-token="kit\.cubes\./g)).toHaveLength(96);
    expect(wordsOf(boards)).toMatch(
      /Space 11 Spiders: 3.*Intrigue track.*Power track.*Crescent Moon 1 2 3 4 5 6 7 8 9 10 Cubes/,
    );
  });
});

describe("any game's kit", () => {
  it("holds the most copies that any number of players needs", () => {
    const yaml = "cards: { card: { duel: { count: 4 - count(players) }, crowd: { count: count(players) } } }";
    expect(tally(cardsOf(printedFrom({ yaml, players: "{ min: 2, max: 4 }" })), "cards.card.")).toEqual({
      duel: 2,
      crowd: 4,
    });
  });

  it("warns of a face that differs with the number of players", () => {
    const yaml = "cards: { card: { tax: { cost: count(players) } } }\nlayout: { faces: { card: [cost] } }";
    const [warning] = printedFrom({ yaml, players: "{ min: 2, max: 4 }" }).warnings;
    expect(warning.message).toBe("`count(players)` depends on the number of players, and is printed as for 4");
  });

  it("keeps a designer's text as text, accents and suits included", () => {
    const hostile = "</style><script>alert(1)</script> Città ♠ & {2}";
    const yaml = `name: "${hostile}"\ncards: { card: { constructor: { name: "${hostile}", about: "${hostile}" } } }\nkit: { coin: { shape: token, name: "${hostile}" } }`;
    const { documents } = printedFrom({ yaml });
    expect(documents).toHaveLength(3);
    for (const { html } of documents) {
      expect(html).not.toContain("<script");
      expect(wordsOf(html)).toContain(hostile);
    }
  });

  it("reports a text that is too long for its card, at that card", () => {
    const yaml = `cards:\n  card:\n    short: { about: ${"word ".repeat(120)} }\n    saga: { about: ${"word ".repeat(400)} }`;
    expect(printedFrom({ yaml }).warnings).toMatchObject([
      { message: "the text of `Saga` does not fit on its card", line: 7 },
    ]);
  });

  it("splits a large deck into sheets of at most 10 by 7, whose last cell is left for the back", () => {
    const { decks } = printedFrom({ yaml: "cards: { card: { one: { count: 70 } } }" });
    expect(decks.map(({ across, down, cards }) => [across, down, cards.length])).toEqual([
      [10, 7, 69],
      [2, 2, 1],
    ]);
    expect(decks[0].face.html.match(/class="card (\w+)/g)!.slice(-2)).toEqual([
      'class="card front',
      'class="card back',
    ]);
  });

  it.each([
    ["kit: { coin: { count: 1000000 } }", /more than 2,000 pieces/],
    ["kit: { coin: { count: 0 - 1 } }", /cannot be -1 copies of `coin`/],
    ["kit: { coin: { front: [cost] } }", /this piece has none/],
    ["variables: { day: { start: 1 } }\nkit: { coin: { count: day } }", /fixed before play/],
    ["tables: { tile: { a: { cost: 1 } } }\nkit: { tile: { per: tile, front: [cots] } }", /did you mean `cost`/],
  ])("refuses %s", (yaml, message) => {
    expect(() => printedFrom({ yaml })).toThrow(message);
  });
});
