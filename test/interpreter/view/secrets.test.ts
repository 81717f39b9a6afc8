import { describe, expect, it } from "vitest";
import { announcements, told } from "../../support/stories.ts";

const json = (match, seat) => JSON.stringify(match.view(seat));
const faces = (pile) => pile.cards.map(({ card }) => card);

describe("secrets", () => {
  it("steps taken in secret leave no trace, however many there were", () => {
    const rules = `
      rule play:
        repeat:
          ann secretly chooses amount from 1..3, or stops
          if amount is none: stop repeating
          ann.plan += amount + roll(6)
          shuffle vault
          tell ann "noted"
        bob chooses suit
    `;
    const [short, long] = [
      told(rules, [[0, "stop"]]),
      told(rules, [
        [0, "2"],
        [0, "3"],
        [0, "stop"],
      ]),
    ];
    expect(json(long, 1)).toBe(json(short, 1));
    expect(long.observations(1)).toEqual(short.observations(1));
    expect(json(long, 0)).not.toBe(json(short, 0));
  });

  it("a choice can be secret for some options and open for others", () => {
    const rules = "rule play:\n  ann secretly chooses suit, or openly passes\n  bob chooses suit, or secretly stops";
    const texts = (choices) =>
      told(rules, choices)
        .view(2)
        .log.filter(({ event }) => event === "chose")
        .map(({ text }) => text);
    expect(
      texts([
        [0, "hearts"],
        [1, "stop"],
      ]),
    ).toEqual([]);
    expect(
      texts([
        [0, "pass"],
        [1, "spades"],
      ]),
    ).toEqual(["Ann passes.", "Bob chooses spades."]);
  });

  it("`seen by` lets some players in on a choice", () => {
    const match = told("rule play:\n  ann secretly chooses suit, seen by bob", [[0, "spades"]]);
    expect([json(match, 1).includes("spades"), json(match, 2).includes("spades")]).toEqual([true, false]);
  });

  it("who is choosing shows only for an open choice", () => {
    expect(told("rule play:\n  ann chooses suit").view(1).waitingFor).toEqual([0]);
    expect(told("rule play:\n  ann chooses suit, or secretly stops").view(1).waitingFor).toEqual([]);
  });

  it("choices made at once stay hidden until all are in, and the order of answering never shows", () => {
    const rules = "rule play:\n  at once for each player:\n    player chooses suit";
    expect(json(told(rules, [[0, "hearts"]]), 2)).toBe(json(told(rules), 2));
    const answers = [
      [0, "hearts"],
      [1, "spades"],
      [2, "spades"],
    ];
    expect(json(told(rules, answers.toReversed()), 2)).toBe(json(told(rules, answers), 2));
  });

  it("a variable shows to its owner alone", () => {
    const match = told("rule play:\n  for each player: player.plan = position(player)");
    expect(match.view(1).variables.plan).toEqual({ "seat-1": 2 });
    expect(match.view("onlooker").variables).not.toHaveProperty("plan");
    expect(match.view("all-seeing").variables.plan).toEqual({ "seat-0": 1, "seat-1": 2, "seat-2": 3 });
  });

  it("a zone shows its faces, its size or nothing", () => {
    const { zones } = told(
      "rule play:\n  deal from deck to ann.hand\n  deal from deck to bob.hand\n  deal from deck to vault",
    ).view(0);
    expect([faces(zones.hand["seat-0"]), faces(zones.hand["seat-1"]), zones.deck.size, zones.vault]).toEqual([
      ["ace"],
      [null],
      1,
      undefined,
    ]);
  });

  it("a card played face down is known to its player, and nobody can tell where in the hand it was", () => {
    const rules =
      "rule play:\n  deal 4 from deck to ann.hand\n  ann secretly chooses card from ann.hand\n  move card to ann.stake";
    const [ace, jack] = [told(rules, [[0, "ace"]]), told(rules, [[0, "jack"]])];
    expect(faces(ace.view(0).zones.stake["seat-0"])).toEqual(["ace"]);
    expect(ace.observations(1)).toEqual(jack.observations(1));
  });

  it("a seat follows a card it has seen through moves by position, until a shuffle", () => {
    const rules = `
      rule play:
        show top 2 of deck to ann
        move top of deck to bottom of deck
        deal from deck to bob.hand
        ann chooses suit
        shuffle deck
    `;
    const { zones } = told(rules).view(0);
    expect([faces(zones.deck), faces(zones.hand["seat-1"])]).toEqual([["ace", null, null], ["two"]]);
    expect(faces(told(rules).view(2).zones.deck)).toEqual([null, null, null]);
    expect(told(rules, [[0, "hearts"]]).view(0).zones.deck).toMatchObject({
      cards: [{ card: null }, { card: null }, { card: null }],
      somewhere: [],
    });
  });

  it("having seen a card does not tell a seat whether that is the one played in secret", () => {
    const rules = `
      rule play:
        show top of deck to bob
        deal 2 from deck to ann.hand
        ann secretly chooses card from ann.hand
        move card to ann.stake
    `;
    expect(faces(told(rules).view(1).zones.hand["seat-0"])).toEqual(["ace", null]);
    expect(json(told(rules, [[0, "ace"]]), 1)).toBe(json(told(rules, [[0, "two"]]), 1));
  });

  it("a card put back at a secret depth is not found by others", () => {
    const rules = `
      rule play:
        ann chooses card from deck
        show card
        move card to ann.hand
        ann secretly chooses depth from 0..3
        move card to deck at depth depth
    `;
    const [top, low] = [
      told(rules, [
        [0, "jack"],
        [0, "0"],
      ]),
      told(rules, [
        [0, "jack"],
        [0, "2"],
      ]),
    ];
    expect(json(top, 1)).toBe(json(low, 1));
    expect(top.view(1).zones.deck.somewhere).toEqual(["jack"]);
    expect(faces(low.view(0).zones.deck)).toEqual([null, "jack", null, null]);
  });

  it("a blind choice offers positions and no faces", () => {
    const rules =
      'rule play:\n  deal 3 from deck to bob.hand\n  ann blindly chooses card from bob.hand\n  move card to ann.hand\n  tell ann "{card}"';
    expect(told(rules).pending[0].options.map(({ label }) => label)).toEqual(["Card 1", "Card 2", "Card 3"]);
    const match = told(rules, [[0, "1"]]);
    expect(announcements(match)).toEqual(["Ace"]);
    expect(json(match, 2)).not.toMatch(/"ace"|Ace/);
  });

  it("the owner of a shuffled hand still knows what is in it", () => {
    const { zones } = told("rule play:\n  deal 2 from deck to ann.hand\n  shuffle ann.hand").view(0);
    expect(zones.hand["seat-0"].somewhere).toEqual(["ace", "two"]);
  });

  it("a seat that is shown the only card of a pile knows that pile", () => {
    const match = told("rule play:\n  deal from deck to bob.hand\n  show bob.hand for each player where player is bob");
    expect(faces(match.view(0).zones.hand["seat-1"])).toEqual(["ace"]);
    expect(match.view(0).log.find(({ event }) => event === "show").text).toBe("Shown from Bob's hand: Ace.");
  });

  it("a view is the caller's own: changing it changes nothing", () => {
    const match = told("rule play:\n  ann chooses suit");
    const before = json(match, 0);
    const view = match.view(0);
    view.log.length = 0;
    view.decisions[0].options.pop();
    match.pending[0].options.pop();
    expect([json(match, 0), match.pending[0].options.length]).toEqual([before, 2]);
  });
});
