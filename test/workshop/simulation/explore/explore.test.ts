import { describe, expect, it } from "vitest";
import { explore } from "../../../../workshop/simulation/explore/explore.ts";
import { story } from "../../../support/stories.ts";

describe("explore", () => {
  const drawing = story(
    `
    rule play:
      shuffle deck
      deal from deck to ann.hand
      ann chooses suit
      bob chooses guess from every card
      if guess in ann.hand: total = guess.points
  `,
    { yaml: "metrics: { prize: total }" },
  );

  it("branches on chance's distinct results, and weighs them by their copies", () => {
    const found = explore(drawing);
    expect(found).toMatchObject({
      terminals: 3 * 2 * 3,
      decisions: 3 + 6,
      informationStates: 3 + 2,
      perft: [6, 18],
      outcomes: { over: 1 },
    });
    expect(found.metrics.prize).toBeCloseTo((11 / 4 + 2 / 2 + 10 / 4) / 3, 12);
  });

  it("stops at a depth, and says how much has not ended", () => {
    expect(explore(drawing, { depth: 1 })).toMatchObject({
      terminals: 0,
      decisions: 3,
      perft: [6],
      outcomes: { over: 0 },
      unfinished: 1,
    });
  });

  it("takes choices made at once in seat order, unrevealed", () => {
    const found = explore(story("rule play:\n  at once for each player:\n    player chooses suit"));
    expect(found).toMatchObject({ terminals: 8, decisions: 7, informationStates: 3, perft: [2, 4, 8] });
  });

  it("stops at its limit, and points to --depth and simulate", () => {
    expect(() => explore(drawing, { limit: 26 })).toThrow(/more than 26 positions.*--depth.*simulate/);
    expect(explore(drawing, { limit: 27 }).terminals).toBe(18);
    expect(() => explore(story("rule play:\n  repeat 99 times: ann chooses suit"))).toThrow(
      "more than 10,000,000 positions",
    );
  });
});
