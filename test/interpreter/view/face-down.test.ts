import { describe, expect, it } from "vitest";
import { simulate } from "../../../workshop/simulation/simulate.ts";
import { compareEngines } from "../../support/lockstep.ts";
import { story, told } from "../../support/stories.ts";

const DEAL = "rule play:\n  deal 4 from deck to ann.hand\n";
const news = (match, seat) => match.view(seat).log.flatMap(({ text, detail }) => (detail ? [] : text));

describe("a card chosen from a hand", () => {
  it.each([
    ["goes face down", "move card to ann.stake"],
    ["goes to a third player's hand", "move card to cat.hand"],
    ["stays where it is", "do nothing"],
    ["leaves play", "remove card from ann.hand"],
    ["is shown to a third player", "show card to cat"],
    ["has only its worth compared", 'announce "{card.points > 5}"'],
    ["lands face up only after the next decision", "cat chooses suit\n  move card to discards"],
  ])("is not named to others if it %s", (_, then) => {
    const rules = `${DEAL}  ann chooses card from ann.hand\n  ${then}\n  bob chooses suit`;
    const [ace, jack] = [told(rules, [[0, "ace"]]), told(rules, [[0, "jack"]])];
    expect(JSON.stringify(jack.view(1))).toBe(JSON.stringify(ace.view(1)));
    expect(news(ace, 1)[0]).toBe("Ann chooses a card.");
    expect(news(ace, 0)[0]).toBe("Ann chooses Ace.");
    expect(compareEngines(story(rules).program(), { directed: 3, random: 2 })).toMatchObject({ errors: 0, givenUp: 0 });
  });

  it.each(["ann.hand", "playable(ann)"])(
    "is not named for the hand's having been shown, if it is from %s",
    (source) => {
      const rules = `${DEAL}  show ann.hand\n  ann chooses card from ${source}\n  move card to ann.stake\n  bob chooses suit\ndefine playable(player) = player.hand`;
      const [ace, jack] = [told(rules, [[0, "ace"]]), told(rules, [[0, "jack"]])];
      expect(JSON.stringify(jack.view(1))).toBe(JSON.stringify(ace.view(1)));
    },
  );

  it.each([
    ["is played face up", "move card to discards"],
    ["is shown", "show card"],
    ["is played by another rule", "lay(card)\nrule lay(card):\n  move card to discards"],
  ])("is named if it %s", (_, then) => {
    expect(news(told(`${DEAL}  ann chooses card from ann.hand\n  ${then}`, [[0, "ace"]]), 1)[0]).toBe(
      "Ann chooses Ace.",
    );
  });

  it("is in the log once it lands face up", () => {
    const rules = `${DEAL}  ann chooses card from ann.hand\n  ann chooses suit\n  move card to discards\n  bob chooses suit`;
    const match = told(rules, [
      [0, "ace"],
      [0, "hearts"],
    ]);
    expect(news(match, 1)).toEqual([
      "Ann chooses a card.",
      "Ann chooses hearts.",
      "Ace goes from Ann's hand to the discards.",
    ]);
  });

  it("is named to the owner of the hand, and to nobody else", () => {
    const match = told(`${DEAL}  bob chooses card from ann.hand\n  move card to bob.hand\n  bob chooses suit`, [
      [1, "ace"],
    ]);
    expect([news(match, 0), news(match, 2)]).toEqual([["Bob chooses Ace."], ["Bob chooses a card."]]);
    expect(match.trace().find(({ event }) => event === "chose").seenBy).toEqual([0, 1]);
  });

  it("stays unnamed when everyone chooses at once, and when it was drawn aside", () => {
    const atOnce = `${DEAL}  at once for each player in [ann]:\n    player chooses card from player.hand\n    move card to ann.stake`;
    const aside =
      "rule play:\n  let drawn = [draw from deck, draw from deck]\n  ann chooses card from drawn\n  move card to ann.stake";
    for (const rules of [atOnce, aside])
      expect(JSON.stringify(told(rules, [[0, "ace"]]).view(1))).not.toMatch(/"ace"|Ace/);
  });

  it("is still a claim that everyone hears, if it is only a card's name", () => {
    expect(news(told("rule play:\n  ann chooses card", [[0, "ace"]]), 1)[0]).toBe("Ann chooses Ace.");
  });

  it("leaves a search bot worlds to imagine", () => {
    const rules = `rule play:\n  shuffle deck\n  deal 2 from deck to ann.hand\n  ann chooses card from ann.hand\n  move card to ann.stake\n  bob chooses suit`;
    const { searches } = simulate(story(rules), { games: 5, bots: ["random", "search:10", "random"] });
    expect(searches).toMatchObject({ decisions: 5, withoutWorld: 0 });
  });
});

describe("a mark with no `seen_by`", () => {
  const marked = (zone, then = "do nothing") =>
    told(`rule play:\n  deal from deck to ${zone}\n  (top of ${zone}).played_by = cat\n  ${then}\n  bob chooses suit`);
  const seers = (match) =>
    [0, 1, 2, "onlooker"].filter((viewer) => JSON.stringify(match.view(viewer)).includes("played"));

  it("is seen by those who see the face", () => {
    expect(["ann.stake", "ann.hand", "discards"].map((zone) => seers(marked(zone)))).toEqual([
      [],
      [0],
      [0, 1, 2, "onlooker"],
    ]);
  });

  it("is seen by those who are shown the card", () => {
    const match = marked("ann.stake", "show ann.stake to bob");
    expect(seers(match)).toEqual([1]);
    expect(news(match, 1).at(-1)).toBe("A card in Ann's stake has played by: Cat.");
  });

  it("lies on the card's back if it says `everyone`", () => {
    const rules = "rule play:\n  deal from deck to ann.stake\n  (top of ann.stake).played_by = cat\n  bob chooses suit";
    const match = told(rules, [], { set: ["variables.played_by.seen_by=everyone"] });
    expect(match.view(1).zones.stake["seat-0"].cards).toEqual([{ card: null, marks: { played_by: 2 } }]);
  });
});
