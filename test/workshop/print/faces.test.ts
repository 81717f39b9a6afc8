import { describe, expect, it } from "vitest";
import { cardsOn, pageOf, printed, printedFrom, wordsOf } from "../../support/printing.ts";

const RULES = `
  rule play:
    "Play a card."
    players[1] chooses card
    card.effect(players[1])
    players[1].life += card.worth(players[1])
    end with done
  rule hit(player):
    "Lose a life."
    player.life -= 1
  rule heal(player):
    player.life += 1
  rule look_up(player, card):
    follow fate(player, card, 3)
`;
const yamlWith = (cards = "", rows = "") => `
  variables: { life: { per: player, start: 3 } }
  cards:
    card:
      given: [player]
      defaults: { worth: 0 }
      sword: { effect: hit(player) }
      omen: { effect: "look_up(player, card)" }
      ${cards}
  tables:
    fate:
      given: [player, card, roll: number]
      ${rows}
      doom: { about: You are doomed., card: omen, then: player.life = 0 }
`;
const game = ({ cards = "", rows = "", variant = "" } = {}) =>
  printedFrom({ yaml: yamlWith(cards, rows), rules: RULES, variants: variant ? [`name: Mine\n${variant}`] : [] });
const hooked = (hook, cards = "") => game({ cards, variant: `rules: |\n  ${hook.replaceAll("\n", "\n    ")}` });
/** What a card says, without its name above and the stamp below. */
const face = (printout, id) =>
  cardsOn(pageOf(printout, "cards"))
    .find(({ key }) => key.endsWith(`.${id}`))!
    .words.replace(/^\w+ (?:Worth: \d+ ?)?/, "")
    .replace(new RegExp(` ?${printout.game} ${printout.stamp}$`), "");
const messages = ({ warnings }) =>
  warnings.map(({ message }) => message).filter((text) => !text.startsWith("nothing uses"));

describe("a card whose rule is hooked", () => {
  it.each([
    ['before hit:\n"Duck."\nannounce "Duck!"', "Mine: Duck. Lose a life."],
    ['after hit:\n"Groan."\nannounce "Ow!"', "Lose a life. Mine: Groan."],
    [
      'instead of hit when player.life is 1:\n"Your last life is safe."\ndo nothing',
      "Lose a life. Mine: Your last life is safe.",
    ],
    ['instead of hit:\n"It happens twice."\noriginal\noriginal', "Lose a life. Mine: It happens twice."],
    ['instead of hit:\n"Gain a life."\nplayer.life += 1', "Mine: Gain a life."],
    ['replace rule hit(player):\n"Lose two lives."\nplayer.life -= 2', "Lose two lives."],
    ["remove rule hit", "Nothing happens."],
    ['after hit:\nannounce "Ow!"', "Lose a life. Overruled by Mine where they differ."],
  ])("keeps as much of its text as still holds, under %j", (hook, text) => {
    expect(face(hooked(hook), "sword")).toBe(text);
  });

  it("keeps its `about`, its effect as written, or its rows", () => {
    const hook = (rule) => `before ${rule}:\n"Pray."\nannounce "Amen."`;
    expect(face(hooked(hook("hit"), "axe: { about: It hurts., effect: hit(player) }"), "axe")).toBe(
      "It hurts. Mine: Pray.",
    );
    expect(face(hooked(hook("heal"), "salve: { effect: heal(player) }"), "salve")).toBe("Mine: Pray. heal(player)");
    expect(face(hooked(hook("look_up")), "omen")).toBe("Mine: Pray. You are doomed.");
  });

  it("says on every Kill of Infection² rebalanced that you will die, and then the exception", () => {
    const kills = cardsOn(pageOf(printed("infection2", { variants: ["rebalanced"] }), "cards")).filter(
      ({ key }) => key === "cards.action.kill",
    );
    expect(kills.map(({ words }) => /You will die, unless.*Rebalanced: The first Kill/.test(words))).toEqual(
      Array(8).fill(true),
    );
  });
});

describe("an effect with no `about`", () => {
  it.each([
    ['"if player.life > 1: hit(player)"', "if player.life > 1: hit(player)"],
    [
      '"if player.life > 1:\\n  hit(player)\\n  hit(player)\\nheal(player)"',
      "if player.life > 1: (hit(player); hit(player)); heal(player)",
    ],
    ["hit(next(player))", "hit(next(player)): Lose a life."],
  ])("is printed whole, with a warning, if no description covers it: %s", (effect, text) => {
    const printout = game({ cards: `trick: { effect: ${effect} }` });
    expect(face(printout, "trick")).toBe(text);
    expect(messages(printout)).toEqual(["formulas are printed as they are written, for `card.trick`"]);
  });
});

describe("a column of formulas", () => {
  it("is left to the card's `about`", () => {
    const printout = game({ cards: "gem: { about: Worth twice your life., worth: player.life * 2 }" });
    expect([face(printout, "gem"), messages(printout)]).toEqual(["Worth twice your life.", []]);
  });

  it("takes the place of an `about` that it has outgrown", () => {
    const printout = game({
      cards: "gem: { about: Worth twice your life., worth: player.life * 2 }",
      variant: "cards: { card: { gem: { worth: player.life * 3 } } }",
    });
    expect(face(printout, "gem")).toBe("Worth: player.life * 3");
    expect(messages(printout)).toEqual(["this changes the `worth` of `gem`, but not its `about`"]);
  });
});

describe("a row of a followed table", () => {
  it("has its result as well as its condition, and a warning for want of an `about`", () => {
    const printout = game({ rows: "calm: { card: omen, when: player.life is 2, then: do nothing }" });
    expect(face(printout, "omen")).toBe("When player.life is 2: Nothing happens. You are doomed.");
    expect(messages(printout)).toEqual(["formulas are printed as they are written, for `fate.calm`"]);
  });

  it("is on the card if it matches any card", () => {
    const printout = game({
      rows: "spared: { about: The weak are spared., when: player.life is 1, then: do nothing }",
    });
    expect([face(printout, "omen"), face(printout, "sword")]).toEqual([
      "The weak are spared. You are doomed.",
      "Lose a life.",
    ]);
  });

  it("keeps off the card the rows that it leaves no way to reach", () => {
    expect(face(game({ rows: "dud: { about: It is a dud., card: omen, then: do nothing }" }), "omen")).toBe(
      "It is a dud.",
    );
  });

  it("gives the numbers that it matches", () => {
    const printout = game({ rows: "lucky: { about: You escape., roll: [5, 6], then: do nothing }" });
    expect(wordsOf(pageOf(printout, "rulebook"))).toContain("Roll: 5, 6. You escape.");
  });
});
