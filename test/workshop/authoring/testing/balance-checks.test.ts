import { describe, expect, test } from "vitest";
import { openGame } from "../../../../cli/files/locate.ts";
import { load } from "../../../../dsl/load.ts";
import { Game } from "../../../../interpreter/game.ts";
import { checkBalanceOf } from "../../../../workshop/authoring/testing/balance-checks.ts";
import { sourcesFrom } from "../../../support/games.ts";

/** The first player calls high or low on a die that is high 4 times in 6: random calls win half, `bold` ones two thirds. */
const sources = (sentence, variants: string[] = [], set: string[] = []) =>
  sourcesFrom({
    players: "{ min: 2, max: 3 }",
    variants,
    set,
    yaml: `
      params: { sides: 6 }
      variables: { die: { start: 0 }, right: { start: false } }
      outcomes: { good_call: { when: right, winners: first(players) }, house: { when: true, winners: last(players) } }
      metrics: { pips: die }
      balance:
        fair: ${sentence}`,
    rules: `
      rule play:
        let player = first(players)
        player chooses call:
          high:
            die = roll(params.sides)
            right = die > 2
          low:
            die = roll(params.sides)
            right = die <= 2
      bot bold:
        at play.call: pick high`,
  });

const result = async (...given: Parameters<typeof sources>) => (await checkBalanceOf(Game.from(sources(...given))))[0];

describe("a balance expectation", () => {
  test.each([
    ["with 2 players good_call happens 45 to 55%", "passed"],
    ["The house wins between 45% and 55% of the time.", "passed"],
    ["good call happens 60-75% of 1,000 games between bold bots", "passed"],
    ["with 3 players and bold, random, random bots player 3 wins at most 40%", "passed"],
    ["with 2 players, each player wins 45 to 55%", "passed"],
    ["pips averages 3.3 to 3.7", "passed"],
    ["with 3 players each player wins at least 10%", "failed"],
    ["house wins at least 60%", "failed"],
    ["pips averages at most 3", "failed"],
  ])("`%s` has %s", async (sentence, status) => expect((await result(sentence)).status).toBe(status));

  test("that is true but has too few games is unclear, and fails by bad luck less than one time in twenty", async () => {
    const game = Game.from(sources("house wins 49 to 51% of 100 games"));
    const statuses = await Promise.all(
      Array.from({ length: 400 }, async (_, seed) => (await checkBalanceOf(game, { seed }))[0].status),
    );
    expect(statuses).not.toContain("passed");
    expect(statuses.filter((status) => status === "failed").length).toBeLessThan(20);
  });

  test("plays more games while it is unclear, and the same games each time", async () => {
    const close = "house wins 48 to 52%";
    expect(await result(close)).toMatchObject({ status: "passed", games: expect.toBeOneOf([8_000, 32_000]) });
    expect(await result(close)).toEqual(await result(close));
  });

  test("plays few games with a search bot, however unclear they leave it", async () => {
    const slow = "house wins 30 to 50% with search:1, random bots";
    expect(await result(slow)).toMatchObject({ status: "unclear", games: 100 });
    expect((await result(`${slow} of 120 games`)).games).toBe(120);
  });

  test("fails at its own line, saying what was found", async () => {
    expect((await result("with 3 players each player wins at least 10%")).diagnostic).toMatchObject({
      source: expect.stringContaining("fair:"),
      message: expect.stringContaining("player 2 is 0.0%, which is below"),
    });
    expect((await result("house wins at most 60% with bolt bots")).diagnostic?.hint).toBe("did you mean `bold`?");
  });

  test("binds the rules that it was written for, and a --set of them, but not a later variant", async () => {
    const [sentence, bigger] = ["pips averages 3 to 4", "params: { sides: 20 }"];
    expect((await result(sentence, [], ["params.sides=20"])).status).toBe("failed");
    expect((await result(sentence, [bigger])).status).toBe("moved");
    expect((await result(sentence, [`${bigger}\nbalance: { fair: pips averages 5 to 6 }`])).status).toBe("failed");
  });

  test.each(["players: 3", "metrics: { remove: pips }", "rules: remove bot bold"])(
    "is skipped under `%s`",
    async (variant) => {
      expect((await result("with 2 players pips averages 3 to 4 with bold bots", [variant])).status).toBe("skipped");
    },
  );

  test.each([
    ["huose wins 45 to 55%", "huose", "did you mean `house`?"],
    ["pips wins 45 to 55%", "pips", "write `pips averages`"],
    ["house wins 45 to 55", "55", "write it like `45 to 65%`"],
    ["house wins 55 to 45%", "45%", "write the smaller number first"],
    ["house wins 5 to 145%", "145%", "write it like `45 to 65%`"],
    ["with 9 players house wins 45 to 55%", "9", "write a number from 2 to 3"],
    ["player 3 wins 45 to 55%", "player 3", "players count from 1 to 2"],
    ["house wins 45 to 55% of 0 games", "0", "write a number from 2 to 10,000,000"],
    ["it is fun", "it is fun", expect.stringContaining("write it like")],
  ])("`%s` is an error at `%s`", (sentence, words, hint) => {
    const found = load(sources(sentence)).diagnostics;
    expect(found.map((each) => [each.source.slice(each.column - 1, each.column - 1 + each.length), each.hint])).toEqual(
      [[words, hint]],
    );
  });
});

test.each(["infection2", "intrigue-city"])(
  "%s keeps the balance that it expects",
  async (game) => {
    const statuses = (await checkBalanceOf(openGame({ game, variants: [], set: [] }))).map(({ status }) => status);
    expect(new Set(statuses)).toEqual(new Set(["passed"]));
  },
  120_000,
);
