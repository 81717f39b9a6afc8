import { describe, expect, test } from "vitest";
import { gameFrom } from "../../../support/games.ts";
import { mended, messagesOf, playing } from "./support.ts";

describe("an outcome's `when`, in a game with no `check outcomes`", () => {
  const GOAL =
    "goal: { when: any(player.points >= 3 for each player), winners: every player where player.points >= 3 }";
  const ROUNDS = "repeat 5 times:\n  for each player:\n    player.points += 1";
  const race = (steps, outcomes = GOAL) => ({
    yaml: `variables:\n  points: { per: player, start: 0 }\nmetrics: { first: "players[1].points" }\noutcomes:\n  ${outcomes}\n  late: {}`,
    rules: playing(steps),
  });
  const ending = (parts) => {
    const { outcome, winners, metrics } = gameFrom(parts).start().result;
    return [outcome, winners, metrics.first];
  };

  test.each([
    [ROUNDS, "is tested only when `play` has come to its end"],
    [`${ROUNDS}\nend with late`, "is never tested"],
    ["for each round in 1..5:\n  for each player:\n    if round > 0: player.points += 1", "is tested only"],
  ])("is refused if the rounds would run past it, with a fix for each reading: %j", (steps, message) => {
    expect(messagesOf(race(steps))).toEqual([expect.stringMatching(`^error: .*${message}`)]);
    expect(ending(mended(race(steps), 0))).toEqual(["goal", [0], 3]);
    expect(ending(mended(race(steps), 1))).toEqual(["goal", [0, 1], 5]);
  });

  test("is refused if the game repeats for ever", () => {
    expect(messagesOf(race("repeat:\n  players[1].points += 1"))).toEqual([expect.stringContaining("is never tested")]);
  });

  test.each([
    ["the loop stops at it", "while players[1].points < 3:\n  players[1].points += 1", GOAL],
    [
      "a rule ends the game with it",
      "repeat:\n  players[1].points += 1\n  if players[1].points > 2: end with goal",
      GOAL,
    ],
    ["there are no rounds", "for each player: player.points += 3", GOAL],
    ["another holds from the start", ROUNDS, `${GOAL}\n  short: { when: all(player.points < 3 for each player) }`],
    ["it compares the players", ROUNDS, 'ahead: { when: "players[1].points > players[2].points" }'],
    ["it is switched off", `${ROUNDS}\nend with late`, "off: { when: false }"],
  ])("is left alone if %s", (_, steps, outcomes) => {
    expect(messagesOf(race(steps, outcomes))).toEqual([]);
  });
});

describe("a face-down deck", () => {
  const dealing = (steps, more = "", cards = "ace: {}, king: {}") => ({
    yaml: `cards:\n  card: { ${cards} }\nzones:\n  deck: { starts_with: every card, seen_by: nobody${more} }\n  table: { seen_by: everyone }\noutcomes: { done: {} }`,
    rules: playing(`${steps}\nend with done`, "scenario mixed(ann, bob):\n  shuffle deck\n  expect count(deck) > 0"),
  });
  const DEAL = "deal from deck to table";

  test("gets a warning if it is dealt from before any shuffle", () => {
    expect(messagesOf(dealing(DEAL))).toEqual([expect.stringMatching(/^warning: `deck` is never shuffled/)]);
    expect(messagesOf(dealing(`${DEAL}\nshuffle deck`))).toEqual([
      expect.stringContaining("has not been shuffled yet"),
    ]);
  });

  test("gets none if it is shuffled, is meant to be in order, or holds one sort of card", () => {
    const fine = [
      dealing(`shuffle deck\n${DEAL}`),
      dealing(DEAL, ", in_order: true"),
      dealing(DEAL, "", "coin: { count: 5 }"),
    ];
    expect(fine.flatMap(messagesOf)).toEqual([]);
  });
});

describe("a division", () => {
  const measuring = (metric, steps = "wins = 1") => ({
    yaml: `variables:\n  wins: { start: 0 }\nmetrics:\n  share: ${metric}\noutcomes: { done: {} }`,
    rules: playing(`${steps}\nend with done`, metric.includes("rate") ? "define rate = wins / 3" : ""),
  });

  test.each(["wins / 3", "wins / 3 * 100", "rate", "if wins > 0 then wins / 3 else 0", "1 / 3"])(
    "gets a warning in the metric %s",
    (metric) => expect(messagesOf(measuring(metric))).toEqual([expect.stringMatching(/^warning: numbers are whole/)]),
  );

  test("gets one wherever it is written as a fraction", () => {
    expect(messagesOf(measuring("wins", "wins = 2 / 3 * 9"))).toEqual([expect.stringContaining("`2 / 3` is 0")]);
  });

  test.each([
    ["100 * wins / 3", 33],
    ["rounded_down(wins / 3)", 0],
  ])("gets none as %s", (metric, value) => {
    const game = gameFrom(measuring(metric));
    expect([game.warnings, game.start().result.metrics.share]).toEqual([[], value]);
  });
});
