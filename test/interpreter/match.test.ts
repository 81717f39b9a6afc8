import { describe, expect, it } from "vitest";
import { Stream } from "../../interpreter/runtime/random.ts";
import { playOut } from "../../workshop/bots/seating.ts";
import { announcements, story } from "../support/stories.ts";

const RULES = `
  rule play:
    shuffle deck
    for each player:
      deal from deck to player.hand
      player chooses suit, asking "Which suit, {player}?"
      let die = roll(20)
      announce "{suit} {die}" as call
`;

describe("a match", () => {
  it("refuses an illegal choice with the reason, and changes nothing", () => {
    const match = story(RULES).start();
    const before = JSON.stringify([match.record, match.view("all-seeing")]);
    expect(() => match.choose(1, "hearts")).toThrow("seat 1 has nothing to choose now");
    expect(() => match.choose(0, "clubs")).toThrow("the options are `hearts` and `spades`");
    expect(JSON.stringify([match.record, match.view("all-seeing")])).toBe(before);
    expect(() => playOut(match).choose(0, "hearts")).toThrow("the game is over");
  });

  it("gets the same draws after an undo", () => {
    const match = playOut(story(RULES).start({ seed: 5 }));
    const { record } = match;
    match.undo(2);
    expect([match.decisionsMade(), match.result]).toEqual([1, undefined]);
    expect(playOut(match).record).toEqual(record);
  });

  it("is independent of its copy", () => {
    const match = story(RULES).start();
    playOut(match.copy());
    expect(match.decisionsMade()).toBe(0);
  });

  it("records by meaning, so a record replays after the rules are edited", () => {
    const match = playOut(story(RULES).start({ seed: 9 }));
    const edited = story(RULES, { set: ["sets.suit=[clubs, spades, hearts]", "cards.card.ace.count=5"] });
    expect(announcements(edited.resume({ ...match.record, seed: 1 }))).toEqual(announcements(match));
  });

  it("says where a record and edited rules part ways", () => {
    const match = story(RULES).start();
    match.choose(0, "spades");
    expect(() => story(RULES, { set: ["sets.suit=[hearts]"] }).resume(match.record)).toThrow(
      /part ways at step 2: `spades` is not an option/,
    );
  });

  it("refuses a record of a newer format, or a damaged one", () => {
    const game = story(RULES);
    const { record } = game.start();
    expect(() => game.resume({ ...record, format: 2 })).toThrow("upgrade");
    expect(() => game.resume({ ...record, steps: [{ seat: 0 }] })).toThrow("step 1");
  });

  it("asks for an upgrade whatever shape a newer record has, and only then", () => {
    const game = story(RULES);
    const { record } = game.start();
    expect(() => game.resume({ format: 2, game: { id: "x" }, moves: "abc" })).toThrow(/format 2.*upgrade/);
    expect(() => game.resume({ ...record, format: undefined })).toThrow("it has no `format`");
    for (const format of ["one", "1", null, 0])
      expect(() => game.resume({ ...record, format })).toThrow("its `format` should be the number 1");
  });

  it("speaks another language where the game has it, and English elsewhere", () => {
    const match = story(RULES, { yaml: 'texts: { play.suit: { it: "Quale seme?" } }' }).start({ language: "it" });
    expect(match.pending[0].prompt).toBe("Quale seme?");
    expect(story(RULES).start({ language: "it" }).pending[0].prompt).toBe("Which suit, Giocatore 1?");
  });

  it("takes a card's name in another language from `texts`", () => {
    const game = story("rule play:\n  ann chooses card from deck", { yaml: "texts: { card.ace: { it: Asso } }" });
    expect(game.start({ language: "it" }).pending[0].options.map(({ label }) => label)).toEqual([
      "Asso",
      "Two",
      "Jack",
    ]);
  });

  it("lets an announcement stand in for a choice of its own round, and of no earlier one", () => {
    const match = story(`
      rule play:
        for each winner in [ann, bob]:
          at once for each player:
            player chooses suit
          announce "{winner} wins with hearts."
    `).start({ names: ["Ann", "Bob", "Cat"] });
    for (const seat of [0, 1, 2, 0, 1, 2]) match.choose(seat, "hearts");
    const told = match.view("onlooker").log.flatMap(({ text, detail }) => (detail ? [] : text.split(" ", 2).join(" ")));
    expect(told.join(", ")).toBe("Bob chooses, Cat chooses, Ann wins, Ann chooses, Cat chooses, Bob wins, Game over:");
  });

  it("traces which line did what, and who saw it", () => {
    const lines = story(RULES)
      .start()
      .trace()
      .filter(({ event }) => event === "move");
    expect(lines).toMatchObject([{ file: "game.rules", line: 4, seenBy: [0] }]);
  });
});

describe("random streams", () => {
  const DRAWS = 36_000;
  /** The 99.99th percentile of chi-squared with 35 degrees of freedom is 74.9. */
  const evenness = (pair) => {
    const counts = Array.from({ length: 36 }, () => 0);
    for (let n = 0; n < DRAWS; n++) counts[pair(n)[0] * 6 + pair(n)[1]]++;
    return counts.reduce((sum, count) => sum + (count - DRAWS / 36) ** 2 / (DRAWS / 36), 0);
  };
  const die = (seed, game, stream, turn, draw = 0) => new Stream(seed, game, stream).below(6, turn, draw);

  it.each([
    ["seeds", (n) => [die(2 * n, 0, 0, 0), die(2 * n + 1, 0, 0, 0)]],
    ["games", (n) => [die(1, 2 * n, 0, 0), die(1, 2 * n + 1, 0, 0)]],
    ["streams", (n) => [die(1, n, 0, 0), die(1, n, 1, 0)]],
    ["turns", (n) => [die(1, 0, 0, 2 * n), die(1, 0, 0, 2 * n + 1)]],
    ["draws", (n) => [die(1, 0, 0, n, 0), die(1, 0, 0, n, 1)]],
    ["a seed and a game swapped", (n) => [die(n + 1, 0, 0, 0), die(0, n + 1, 0, 0)]],
  ])("neighbouring %s give independent dice", (_, pair) => {
    expect(evenness(pair)).toBeLessThan(74.9);
  });
});
