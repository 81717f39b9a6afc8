import { describe, expect, it } from "vitest";
import { explore } from "../../../../workshop/simulation/explore/explore.ts";
import { solving } from "../../../../workshop/simulation/solve/solve.ts";
import { finished } from "../../../../workshop/simulation/solve/work.ts";
import { gameAt, gameFrom } from "../../../support/games.ts";

const solve = (game, options?) => finished(solving(game, options));
const near = (digits, ...values) => values.map((value) => expect.closeTo(value, digits));
const sharesOf = ({ options }) => options.map(({ share }) => share);

/** A win is worth 1, except that rock wins 2 from scissors. */
const rockPaperScissors = (rules = "") =>
  gameFrom({
    yaml: `
      sets: { shape: [rock, paper, scissors] }
      variables: { thrown: { per: player, type: shape } }
      outcomes: { over: { when: true } }
      aim: takings(player) - takings(next(player))
    `,
    rules: `
      rule play:
        at once for each player:
          player chooses shape
          player.thrown = shape
      define takings(player):
        if player.thrown is not next(next(player).thrown): return 0
        return if player.thrown is rock then 2 else 1
      ${rules}
    `,
  });

/** Three cards in six are red, two are green, and one is blue. The first player looks at one, and the last guesses it. */
const guessing = (players, between) =>
  gameFrom({
    players,
    yaml: `
      sets: { word: [high, low] }
      cards: { card: { red: { count: 3 }, green: { count: 2 }, blue: { count: 1 } } }
      zones:
        deck: { starts_with: every card, seen_by: nobody }
        hand: { per: player, seen_by: owner }
        box: { seen_by: nobody }
      outcomes: { right: { winners: players }, wrong: {} }
    `,
    rules: `
      rule play:
        shuffle deck
        ${between}
        last(players) chooses guess from every card
        if guess in hidden: end with right
        end with wrong
      define hidden = ${players === "1" ? "box" : "first(players).hand"}
    `,
  });

/** The first player wins 1 for two tails and `big` for two heads, and loses 1 if the coins differ. */
const pennies = (big) =>
  gameFrom({
    yaml: `
      sets: { side: [heads, tails] }
      variables: { coin: { per: player, type: side, seen_by: owner } }
      outcomes: { over: { when: true } }
      aim: if player is first(players) then pay else -pay
    `,
    rules: `
      rule play:
        at once for each player:
          player secretly chooses side
          player.coin = side
      define pay:
        if first(players).coin is not last(players).coin: return -1
        return if first(players).coin is heads then ${big} else 1
    `,
  });

describe("the figures in OpenSpiel's tests", () => {
  it.each([
    ["kuhn-poker", -1 / 18, 11 / 24, { decisions: 24, terminals: 30, informationStates: 12 }],
    ["leduc-poker", -0.085606424, 2.373611111, { decisions: 3780, terminals: 5520, informationStates: 936 }],
  ])("come out for %s", (id, value, ofRandom, counts) => {
    const game = gameAt(id);
    const solution = solve(game, { situations: 0 });
    expect(solution).toMatchObject({ ...counts, value: near(4, value, -value), guaranteed: true, notes: [] });
    expect(solution.exploitability).toBeLessThan(1e-4);
    expect(solve(game, { bots: ["random"], situations: 0 }).exploitability).toBeCloseTo(ofRandom, 8);
  });
});

describe("a solution", () => {
  it("plays Kuhn poker as Kuhn did: a king is bet three times as often as a jack, and a queen calls one time in three", () => {
    const { strategy } = solve(gameAt("kuhn-poker"));
    const bets = (knows, ...seen) =>
      strategy.find((each) => each.knows[0] === knows && each.seen.join() === seen.join()).options[1].share;
    expect(bets("Player 1's hand: King.")).toBeCloseTo(3 * bets("Player 1's hand: Jack."), 3);
    expect(bets("Player 1's hand: Queen.")).toBeCloseTo(0, 3);
    expect(bets("Player 2's hand: Queen.", "Player 1 chooses bet.")).toBeCloseTo(1 / 3, 3);
    expect(bets("Player 2's hand: Jack.", "Player 1 chooses pass.")).toBeCloseTo(1 / 3, 3);
  });

  it("throws paper half the time when rock wins double, and neither player sees the other's throw", () => {
    const { value, strategy } = solve(rockPaperScissors());
    expect(value).toEqual(near(4, 0, 0));
    expect(strategy.map(sharesOf)).toEqual([near(3, 1 / 4, 1 / 2, 1 / 4), near(3, 1 / 4, 1 / 2, 1 / 4)]);
  });

  it("of three players comes with no guarantee", () => {
    // The first likes heads, the second likes to match the first, and the third to differ from the second.
    const game = gameFrom({
      players: "3",
      yaml: `
        sets: { side: [heads, tails] }
        variables: { shown: { per: player, type: side } }
        outcomes: { over: { when: true } }
        aim: if is_content(player) then position(player) else 0
      `,
      rules: `
        rule play:
          at once for each player:
            player chooses side
            player.shown = side
        define is_content(player):
          if position(player) is 1: return player.shown is heads
          if position(player) is 2: return player.shown is previous(player).shown
          return player.shown is not previous(player).shown
      `,
    });
    const notes = [expect.stringMatching(/no guarantee.*more than two players/)];
    expect(solve(game)).toMatchObject({ value: near(3, 1, 2, 3), guaranteed: false, notes });
    expect(solve(game, { bots: ["random"] })).toMatchObject({
      value: near(9, 0.5, 1, 1.5),
      gain: near(9, 0.5, 0, 0),
      exploitability: expect.closeTo(1 / 6, 9),
    });
  });

  it("of two whose aims do not cancel out comes with none either", () => {
    const dilemma = gameFrom({
      yaml: `
        variables: { coins: { per: player, start: 0 } }
        outcomes: { over: { when: true } }
        aim: player.coins
      `,
      rules: `
        rule play:
          at once for each player:
            player chooses move:
              take: player.coins += 1
              give: next(player).coins += 3
      `,
    });
    const notes = [expect.stringContaining("not always the other's loss")];
    expect(solve(dilemma)).toMatchObject({ value: near(3, 1, 1), guaranteed: false, notes });
  });

  it("of a co-operative game agrees on a code: two words tell the two commonest cards apart", () => {
    const game = guessing("2", "deal from deck to first(players).hand\n        first(players) chooses word");
    expect(solve(game)).toMatchObject({
      outcomes: { right: expect.closeTo(5 / 6, 9) },
      exploitability: 0,
      guaranteed: false,
    });
  });

  it("for one player guesses the commonest card", () => {
    const game = guessing("1", "deal from deck to box");
    const solution = solve(game);
    expect(solution).toMatchObject({ value: near(9, 1 / 2), exploitability: 0, guaranteed: true });
    expect(solution.strategy.map(sharesOf)).toEqual([[1, 0, 0]]);
    expect(solve(game, { bots: ["random"] }).exploitability).toBeCloseTo(1 / 2 - 1 / 3, 9);
  });

  it.each([
    [8, [0, 1], [1 / 3, 1 / 3, 1 / 3]],
    [10, [1, 0], [0, 1, 0]],
  ])("of a game with nothing hidden is exact: with %i stones, leave a multiple of four", (heap, value, shares) => {
    const stones = gameFrom({
      yaml: `variables: { heap: { start: ${heap} } }\noutcomes: { last: {} }`,
      rules: `
        rule play:
          repeat:
            for each player:
              player chooses stones from [1, 2, 3] where stones <= heap
              heap -= stones
              if heap is 0: end with last won by player
      `,
    });
    const solution = solve(stones);
    expect(solution).toMatchObject({ value: near(12, ...value), exploitability: 0, iterations: 0 });
    expect(sharesOf(solution.strategy[0])).toEqual(shares);
  });

  it("for one player weighs a roll that they see: a die is rolled again below 4", () => {
    const game = gameFrom({
      players: "1",
      yaml: "variables: { die: { start: 0 } }\noutcomes: { over: { when: true } }\naim: die",
      rules: `
        rule play:
          die = roll(6)
          first(players) chooses move:
            keep
            again: die = roll(6)
      `,
    });
    const { value, strategy } = solve(game);
    expect(value).toEqual(near(9, (3 * 3.5 + 4 + 5 + 6) / 6));
    expect(strategy.filter(({ options }) => options[1].share === 1).map(({ knows }) => knows)).toEqual([
      ["Die: 1."],
      ["Die: 2."],
      ["Die: 3."],
    ]);
  });

  it("spends no more iterations than it is given, and says that it is rough", () => {
    const solution = solve(gameAt("kuhn-poker"), { iterations: 3 });
    expect(solution).toMatchObject({ iterations: 3, notes: [expect.stringContaining("rough")] });
  });

  it("is right to 0.001 when one end is worth a million times the others", () => {
    // Heads is shown 2 times in big + 3, which leaves the other player with nothing to choose between.
    const { value, converged, notes, strategy } = solve(pennies(1_000_000));
    expect(Math.abs(value[0] - 999_999 / 1_000_003)).toBeLessThan(0.001);
    expect([converged, notes]).toEqual([true, []]);
    expect(strategy.map(sharesOf)).toEqual([near(2, 0, 1), near(2, 0, 1)]);
  });

  it("says that it has not converged, however small the error is beside the largest aim", () => {
    expect(solve(pennies(1_000_000), { iterations: 500 })).toMatchObject({
      iterations: 500,
      converged: false,
      notes: [expect.stringContaining("has not converged")],
    });
  });

  it("with nothing hidden takes no small loss for a tie because another end is huge", () => {
    const game = gameFrom({
      players: "1",
      yaml: "variables: { coins: { start: 0 } }\noutcomes: { over: { when: true } }\naim: coins",
      rules: `
        rule play:
          first(players) chooses move:
            ruin: coins = -2000000000
            rest
            dig:
              if roll(100) is 1: coins = 1
      `,
    });
    expect(solve(game).value).toEqual(near(9, 0.01));
  });
});

describe("the situations", () => {
  it("that are certain have a reach of exactly 1", () => {
    for (const iterations of [7, 50, 333, 2000])
      expect(solve(rockPaperScissors(), { iterations }).strategy.map(({ reach }) => reach)).toEqual([1, 1]);
  });

  it("show the values that differ between them, even at their start or back at 0, and no others", () => {
    const game = gameFrom({
      yaml: `
        variables:
          left: { start: 9 }
          debt: { start: 0 }
          goal: { start: 5 }
          blip: { start: 0 }
          plan: { start: 0, seen_by: nobody }
        outcomes: { over: { when: true } }
      `,
      rules: `
        rule play:
          repeat 3 times:
            first(players) chooses take from 1..2
            left -= take
            plan += take
            debt = 1 - debt
            blip = 1
            blip = 0
      `,
    });
    expect(new Set(solve(game, { bots: ["random"] }).strategy.map(({ knows }) => knows.join(" ")))).toEqual(
      new Set([
        "Left: 9. Debt: 0.",
        "Left: 8. Debt: 1.",
        "Left: 7. Debt: 1.",
        "Left: 7. Debt: 0.",
        "Left: 6. Debt: 0.",
        "Left: 5. Debt: 0.",
      ]),
    );
    expect(solve(game, { bots: ["random"], situations: 1 }).strategy[0].knows).toEqual(["Left: 9.", "Debt: 0."]);
  });

  it("name only the squares of a board that are taken", () => {
    const game = gameFrom({
      yaml: `
        sets: { square: [left, middle, right] }
        variables: { holder: { per: square, type: player } }
        outcomes: { over: { when: true } }
      `,
      rules: `
        rule play:
          for each player:
            player chooses square where square.holder is none
            square.holder = player
      `,
    });
    const { strategy } = solve(game, { bots: ["random"] });
    expect(strategy.map(({ knows }) => knows.length)).toEqual([0, 1, 1, 1]);
  });

  it("come likeliest first, and no two read alike", () => {
    const { strategy, situations } = solve(gameAt("leduc-poker"), { bots: ["random"] });
    expect([strategy.length, situations]).toEqual([936, 936]);
    expect(new Set(strategy.map(({ knows, seen }) => [knows, seen].join())).size).toBe(936);
    expect(strategy.every(({ reach }, at) => reach <= (strategy[at - 1]?.reach ?? 1) + 1e-9)).toBe(true);
    expect(strategy[0].reach).toBeCloseTo(1 / 6, 12);
    expect(strategy).toContainEqual(
      expect.objectContaining({
        knows: [
          "Player 1's hand: jack of hearts.",
          "The board: king of spades.",
          "Player 1's stake: 1.",
          "Player 2's stake: 1.",
        ],
        seen: ["Player 1 chooses check.", "Player 2 chooses check.", "The king of spades is turned up."],
        reach: expect.closeTo(1 / 6 / 4 / 5, 12),
      }),
    );
  });
});

describe("a bot", () => {
  it("that is written is measured by its weights, in the seats that it takes", () => {
    const game = rockPaperScissors(
      "bot stony:\n        at play.shape:\n          weigh shape by (if shape is rock then 3 else 1)",
    );
    // Paper gains 3/5 - 1/5 from it, and rock 2/3 - 1/3 from random play. Of random play it wins 3/15 - 1/15.
    expect(solve(game, { bots: ["stony"] })).toMatchObject({ gain: near(9, 2 / 5, 2 / 5), notes: [] });
    expect(solve(game, { bots: ["stony", "random"] })).toMatchObject({
      value: near(9, 2 / 15, -2 / 15),
      gain: near(9, 1 / 3 - 2 / 15, 2 / 5 + 2 / 15),
    });
  });

  it("that searches is measured by its answers under a seed, which a note says", () => {
    const measured = () => solve(gameAt("kuhn-poker"), { bots: ["search:8"], seed: 4 });
    const first = measured();
    expect(first.notes).toEqual([expect.stringMatching(/`search:8` cannot give exact odds.*seed 4/)]);
    expect(first.strategy.map((each) => sharesOf(each)[0] + sharesOf(each)[1])).toEqual(
      near(9, ...first.strategy.map(() => 1)),
    );
    expect(measured()).toEqual(first);
  });
});

describe("a game that cannot be solved", () => {
  it.each(["infection2", "connect-four", "pig", "mafia"])("is refused before any of its tree is built: %s", (id) => {
    expect(() => solving(gameAt(id)).next()).toThrow("too large to solve");
  });

  it("is one with more positions than the limit", () => {
    // Three throws, and three answers to each.
    expect(solve(rockPaperScissors(), { limit: 12 }).terminals).toBe(9);
    expect(() => solve(rockPaperScissors(), { limit: 11 })).toThrow("more than 11 positions");
    expect(explore(rockPaperScissors(), { limit: 12 }).terminals).toBe(9);
  });

  it.each([
    ["a player can stall", "", "first(players) chooses move:\n      wait\n      finish: end with over"],
    [
      "it has few decisions",
      "limits: { decisions: 50 }",
      "first(players) chooses move:\n      wait\n      finish: end with over",
    ],
    ["a die is rolled until it shows a 2", "", "if roll(2) is 2: end with over"],
  ])("is one that may never end, as when %s", (_, yaml, step) => {
    const game = gameFrom({ yaml: `outcomes: { over: {} }\n${yaml}`, rules: `rule play:\n  repeat:\n    ${step}` });
    expect(() => solve(game)).toThrow("perhaps for ever");
  });
});

describe("stopping", () => {
  function stoppedAt(doing, pauses) {
    const stop = new AbortController();
    let seen = 0;
    return finished(solving(gameAt("kuhn-poker"), {}, stop.signal), (_, step) => {
      if (step.includes(doing) && ++seen === pauses) stop.abort(new Error("stopped"));
    });
  }

  it("gives the play so far, with its true figures", () => {
    expect(stoppedAt("best play", 25)).toEqual(solve(gameAt("kuhn-poker"), { iterations: 25 }));
  });

  it("gives nothing before the tree is whole", () => {
    expect(() => stoppedAt("every way", 1)).toThrow("stopped");
  });
});
