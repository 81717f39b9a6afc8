import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { gameFrom } from "../../support/games.ts";

const yaml = `
  params: { size: 3, costs: [5, 7, 9] }
  sets:
    suit: [hearts, spades, clubs]
    column: 1..params.size
  tables:
    cell: { one_per: [column, suit] }
    prize: { cup: { worth: 2, suits: [hearts, clubs] }, bell: { worth: row.rank * 2, rank: 4, suits: spades }, dust: {} }
  cards:
    card: { ace: { points: 11 }, two: { points: 2, count: 2 }, jack: { points: 10 } }
  zones:
    deck: { starts_with: every card, seen_by: everyone }
    hand: { per: player, seen_by: owner }
  variables:
    zero: { start: 0 }
    one: { start: 1 }
    numbers: { start: [3, 1, 2, 3] }
    missing: { type: optional number }
    coins: { per: player, start: position(player) * 10 }
    board: { per: [column, suit], start: column * position(suit) }
    lead: { start: spades }
  labels: { best: ace.points }
  outcomes: { over: {} }
`;

/** Variables are never known before play, so these go through the interpreter, not the constant folder. */
function said(formula) {
  const game = gameFrom({ yaml, players: "3", rules: `rule play:\n  announce "{${formula}}"\n  end with over` });
  return game
    .start()
    .view(0)
    .log.find(({ event }) => event === "say").text;
}

describe("formulas", () => {
  it.each([
    ["one + 2 * 3", "7"],
    ["(one + 2) * 3", "9"],
    ["-7 / (one + 1)", "-4"],
    ["-one mod 6", "5"],
    ["10 - one - 2", "7"],
    ["abs(one - 5)", "4"],
    ["not one is 1 or one > 0 and zero > 0", "no"],
    ["zero > 0 and 1 / zero > 0", "no"],
    ["if one is 2 then 5 else if one is 1 then 6 else 7", "6"],
    ["missing otherwise 4", "4"],
    ["missing is none", "yes"],
    ["zero is none", "no"],
    ["first(n in numbers where n > 5) otherwise -1", "-1"],
    ["one..4", "1, 2, 3 and 4"],
    ["count(4..one)", "0"],
    ["sum(numbers) + min(numbers) * max(numbers)", "12"],
    ["min(one, -3, 2)", "-3"],
    ["numbers + [9] - 3", "1, 2, 3 and 9"],
    ["numbers - [3, 3]", "1 and 2"],
    ["distinct(numbers)", "3, 1 and 2"],
    ["reversed(numbers)", "3, 2, 1 and 3"],
    ["sorted(numbers)", "1, 2, 3 and 3"],
    ["sorted(n in numbers by n mod 2 then -n)", "2, 3, 3 and 1"],
    ["highest(player by player.coins mod 20)", "Player 1 and Player 3"],
    ["lowest(player by player.coins mod 20 / 20 then -player.coins)", "Player 3"],
    ["numbers[one + 1]", "1"],
    ["last(numbers)", "3"],
    ["position(2, numbers)", "3"],
    ["position(9, numbers)", "0"],
    ["params.costs[one]", "5"],
    ["a * b for each a in one..2 for each b in a..2", "1, 2 and 4"],
    ["any(n in numbers where n > 2)", "yes"],
    ["all(n > 1 for each n in numbers)", "no"],
    ["all(n > 1 for each n in one..0)", "yes"],
    ["2 in numbers and 7 not in numbers", "yes"],
    ["if one is 1 then numbers else []", "3, 1, 2 and 3"],
    ["player where player.coins > 10", "Player 2 and Player 3"],
    ["next(players[one + 2])", "Player 1"],
    ["previous(players[one])", "Player 3"],
    ["next(players[2], player where player.coins is not 20)", "Player 3"],
    ["previous(players[2], player where player.coins is not 20)", "Player 1"],
    ["next(players[one], reversed(players))", "Player 3"],
    ["next(lead)", "clubs"],
    ["lead > hearts", "yes"],
    ["board[one + 2, lead]", "6"],
    ["cell(one + 1, lead).column", "2"],
    ["cell(one + 3, lead) is none", "yes"],
    ["prize.worth + zero for each prize", "2, 8 and 0"],
    ["prize where lead in prize.suits", "bell"],
    ["prize.suits for each prize where one > 0", "hearts, clubs and spades"],
    ["deck", "Jack, Two, Two and Ace"],
    ["top of deck", "Ace"],
    ["bottom 2 of deck", "Jack and Two"],
    ["top 9 of deck", "Ace, Two, Two and Jack"],
    ["deck[2] is deck[3]", "yes"],
    ["top of players[1].hand", "none"],
    ["sum(card.points for each card in deck)", "25"],
    ["two.count", "2"],
    ["numbers is [3, 1, 2, 3] and numbers is not [3, 1, 2] and numbers is not [1, 2, 3, 3]", "yes"],
    ["deck is [jack, two, two, ace] and players[1].hand is []", "yes"],
    ["max(suit where suit is not next(lead))", "spades"],
    ["min(lead, hearts)", "hearts"],
    ["players starting with players[one + 1]", "Player 2, Player 3 and Player 1"],
    ["players starting after players[one + 1]", "Player 3, Player 1 and Player 2"],
    ["(players - players[2]) starting with players[one + 1]", "Player 3 and Player 1"],
    ["highest(n in one..3 by [n mod 2, -n])", "1"],
    ["sorted(n in one..3 by 1..(n mod 3))", "3, 1 and 2"],
    ["highest(card in deck by card.points)", "Ace"],
  ])("%s is %s", (formula, expected) => {
    expect(said(formula)).toBe(expected);
  });

  it.each([
    ["2147483647 + one", "too large"],
    ["-2147483647 - one", "too large"],
    ["65536 * one * 65536", "too large"],
    ["5 / zero", "by zero"],
    ["5 mod zero", "by zero"],
    ["missing + 1", "`missing` is none"],
    ["numbers[one + 4]", "no place 5"],
    ["board[zero, lead]", "outside 1..3"],
    ["max(n in numbers where n > 9)", "empty list"],
    ["first(player where player.coins < 0).coins", "is nobody here"],
    ["(top of players[1].hand).points", "empty"],
  ])("%s is an error at its line", (formula, words) => {
    expect(() => said(formula)).toThrow(new RegExp(`${words.replaceAll(".", "\\.")}[^]*game\\.rules:2:`));
  });

  it("gives the same as JavaScript's whole-number arithmetic, before play and during it", () => {
    const operators = {
      "+": (a, b) => a + b,
      "-": (a, b) => a - b,
      "*": (a, b) => a * b,
      "/": (a, b) => Math.floor(a / b),
      mod: (a, b) => ((a % b) + b) % b,
    };
    const { sum } = fc.letrec((tie) => ({
      sum: fc.oneof(
        { maxDepth: 3 },
        fc.integer({ min: -9, max: 9 }).map((value) => ({ value, text: `(${value} * ONE)` })),
        fc
          .tuple(tie("sum"), fc.constantFrom(...Object.keys(operators)), tie("sum"))
          .map(([a, operator, b]) => ({
            value: operators[operator](a.value, b.value),
            text: `(${a.text} ${operator} ${b.text})`,
          }))
          .filter(({ value }) => Number.isFinite(value)),
      ),
    }));
    fc.assert(
      fc.property(sum, ({ value, text }) => {
        expect(said(`[${text.replaceAll("ONE", "1")}, ${text.replaceAll("ONE", "one")}]`)).toBe(
          `${value + 0} and ${value + 0}`,
        );
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});
