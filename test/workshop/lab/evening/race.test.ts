import { range } from "d3-array";
import { describe, expect, test } from "vitest";
import { contendersIn, raceOf } from "../../../../workshop/lab/evening/race.ts";
import { calibrationOf, isOff } from "../../../../workshop/lab/evening/swings.ts";
import { gameAt } from "../../../support/games.ts";

const SEATS = [0, 1].map((seat) => ({ is: "seat" as const, seat }));

function forecast(first: number, games = 100) {
  return { games, outcomes: [games], seats: [first, games - first, 0], shared: 0 };
}

/** The first player's chances in per cent, ten decisions apart. */
function race(chances: number[], isWon = true, index = 0) {
  const points = chances.map((first, at) => ({ after: 10 * at, forecast: forecast(first) }));
  return raceOf({ index, decisions: 10 * chances.length, points, end: forecast(Number(isWon), 1) }, SEATS);
}

describe("a game as a race", () => {
  test("wavering about even is no change of the lead", () => {
    expect(race([50, 55, 45, 56, 44, 70])).toMatchObject({ leadChanges: 0, isComeback: false });
  });

  test("a winner who was far behind has come back, even with the last move", () => {
    expect(race([50, 80, 15, 70])).toMatchObject({ leadChanges: 2, isComeback: true });
    expect(race([50, 10, 5])).toMatchObject({ leadChanges: 1, isComeback: true, decided: { after: 30 } });
  });

  test("a game is not decided by a lead that is later in doubt", () => {
    expect(race([50, 95, 60, 92, 85, 99]).decided.after).toBe(30);
  });

  test("an estimate that gives 95% to those who win half their games is off", () => {
    const off = (won: number) => calibrationOf(range(100).map((index) => race([95], index < won, index))).some(isOff);
    expect([off(50), off(93)]).toEqual([true, false]);
  });

  test("factions race as sides, and lone players as seats", () => {
    const ids = (game: string, shared: number) =>
      contendersIn(gameAt(game).rules, 2, [{ ...forecast(50), shared }]).map((each) =>
        "id" in each ? each.id : each.is,
      );
    expect(ids("infection2", 80)).toEqual(["humans", "infected", "demons", "nobody"]);
    expect(ids("pig", 0)).toEqual(["seat", "seat", "nobody"]);
  });
});
