import { describe, expect, it } from "vitest";
import { openGame } from "../../../../cli/files/locate.ts";
import { playOut } from "../../../../workshop/bots/seating.ts";
import { firstDivergence, follow } from "../../../../workshop/table/play/divergence.ts";
import { bidding, recordOf, WHOLE_GAME } from "./small-game.ts";

const record = recordOf(WHOLE_GAME);
const under = (game, viewer?) => firstDivergence(bidding().resume(record), follow(game, record), viewer);

describe("the first point at which a game goes differently", () => {
  it("is nowhere under the same rules, or under rules that only get there another way", () => {
    expect(under(bidding())).toBeUndefined();
    expect(under(bidding({}, "after bid(player):\n  player.points += 5\n  player.points -= 5"))).toBeUndefined();
  });

  it("is not a change of odds, since the recorded luck is kept", () => {
    expect(under(bidding({ faces: 20 }))).toBeUndefined();
  });

  it("is a recorded result that chance can no longer give", () => {
    expect(under(bidding({ faces: 4 }))).toMatchObject({ kind: "chance", decisions: 0 });
  });

  it("is another set of options, even where the one chosen is still among them", () => {
    expect(under(bidding({}, "forbid bid.amount when amount is 3 and player is players[3]"))).toMatchObject({
      kind: "options",
      decisions: 2,
      before: "Player 3 may choose 1, 2 or 3.",
      after: "Player 3 may choose 1 or 2.",
    });
  });

  it("is a value that ends up otherwise, with the line that set it", () => {
    expect(under(bidding({ gain: 2 }))).toMatchObject({
      kind: "value",
      decisions: 1,
      before: "Player 1's points: 1.",
      after: "Player 1's points: 2.",
      rule: { file: "game.rules", line: 16 },
    });
  });

  it("is an announcement that was added, and not the one that follows it", () => {
    expect(under(bidding({}, 'after bidding:\n  announce "Bids are in."'))).toMatchObject({
      kind: "announcement",
      decisions: 3,
      before: null,
      after: "Bids are in.",
      rule: { file: "variant1.yaml", line: 3 },
    });
  });

  it("is a card that moves", () => {
    const game = bidding({}, "after bid(player) when player.points is 3:\n  move top of bank to player.purse");
    expect(under(game)).toMatchObject({ kind: "cards", decisions: 2, before: null });
  });

  it("is an earlier end", () => {
    const game = bidding({}, "after bidding:\n  check outcomes");
    expect(follow(game, record).refusal?.reason).toBe("the game is over");
    expect(under(game)).toMatchObject({ kind: "result", decisions: 3, before: "Night falls." });
  });

  it("is a fault in the new rules", () => {
    const game = bidding({}, "after bid(player):\n  player.points += 0 / (player.points - 3)");
    expect(under(game)).toMatchObject({ kind: "fault", decisions: 2, rule: { file: "variant1.yaml", line: 3 } });
  });

  it("is found for a seat only in what that seat observes", () => {
    const game = bidding({}, 'after bidding:\n  tell players[2] "Psst."');
    expect([0, 1, "all-seeing"].map((viewer) => under(game, viewer)?.after)).toEqual([
      undefined,
      "Psst.",
      "Psst. (told to Player 2 only)",
    ]);
  });

  it("is, under last words, the first death in a game of Infection²", () => {
    const before = playOut(openGame({ game: "infection2", variants: [], set: [] }).start({ seed: 4 }));
    const after = follow(openGame({ game: "infection2", variants: ["last-words"], set: [] }), before.record);
    const deaths = (decisions) =>
      before.history.view("onlooker", decisions).log.filter(({ text }) => text.endsWith("dies."));
    const { decisions = 0, kind } = firstDivergence(before, after) ?? {};
    expect(kind).toBe("announcement");
    expect([deaths(decisions - 1).length, Math.sign(deaths(decisions).length)]).toEqual([0, 1]);
  });
});
