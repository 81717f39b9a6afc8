import { describe, expect, it } from "vitest";
import { runScenarios } from "../../../../workshop/authoring/testing/scenarios.ts";
import { labFrom } from "../../../support/lab.ts";
import { TABLE } from "../../../support/stories.ts";

function resultOf(words, variants: string[] = []) {
  const { game, rules } = labFrom({
    yaml: TABLE,
    variants,
    rules: `
      rule play:
        deal from deck to players[1].hand
        players[1] chooses rival from players, or passes
        gloat(rival)
      rule gloat(player):
        tell player "You came {total}th, and are poisoned"
      scenario it(amy, ben):
        expect ben is not told "${words}"
    `,
  });
  return runScenarios(game, { rules })[0];
}

describe("`is not told`", () => {
  it("warns of a word that no log could have, and still passes", () => {
    expect(resultOf("are poisnoed")).toMatchObject({
      status: "passed",
      diagnostic: {
        severity: "warning",
        message: expect.stringContaining("`poisnoed`"),
        hint: "did you mean `poisoned`?",
        source: expect.stringContaining("is not told"),
      },
    });
  });

  it.each(["are POISONED", "came 4th", "Jack goes from the deck to Amy's hand", "Amy passes", "coins: -12"])(
    "has no quarrel with %j",
    (words) => expect(resultOf(words).diagnostic).toBeUndefined(),
  );

  it("may speak of a text that a variant has taken away, but not of one that never was", () => {
    const quiet = ["rules: |\n  replace rule gloat(player): do nothing"];
    expect(resultOf("poisoned", quiet).diagnostic).toBeUndefined();
    expect(resultOf("poisnoed", quiet).diagnostic?.severity).toBe("warning");
  });
});
