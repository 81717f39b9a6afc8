import { describe, expect, test } from "vitest";
import { load } from "../../../dsl/load.ts";
import { sidesShown } from "../../../dsl/model/sides.ts";
import { checkBalanceOf } from "../../../workshop/authoring/testing/balance-checks.ts";
import { chartsOf } from "../../../workshop/lab/sweep/charts.ts";
import { sweep } from "../../../workshop/lab/sweep/sweep.ts";
import { sweepRows, sweepTable } from "../../../workshop/lab/sweep/tables.ts";
import { tune } from "../../../workshop/lab/tune/tune.ts";
import { comparisonOf } from "../../../workshop/simulation/compare.ts";
import { explore } from "../../../workshop/simulation/explore/explore.ts";
import { sideFigures } from "../../../workshop/simulation/figures/charts.ts";
import { hasMoved, shiftsBetween } from "../../../workshop/simulation/figures/shifts.ts";
import { simulate } from "../../../workshop/simulation/simulate.ts";
import { expectNear, gameAt, gameFrom, sourcesFrom } from "../../support/games.ts";
import { ALARM, heist } from "../../support/heist.ts";
import { labFrom } from "../../support/lab.ts";
import { balanceRunner, figuresInBatches } from "../../support/runs.ts";

const totalled = ({ rules }) =>
  sidesShown(rules)
    .filter(({ outcomes }) => outcomes.length > 1)
    .map(({ id, outcomes }) => `${id}: ${outcomes.map((at) => rules.outcomes[at].id).join(" ")}`);

const withOutcome = (winners, rules = "") =>
  gameFrom(heist({ variants: [`outcomes: { add: { extra: { when: die is 0, winners: "${winners}" } } }\n${rules}`] }));

describe("a side", () => {
  test.each(["crew(guard)", "every player where player.job is guard", "someone in players where guard is someone.job"])(
    "has every outcome whose winners are the same, as `%s` is",
    (winners) => {
      expect(totalled(withOutcome(winners))).toEqual(["guards: guards extra"]);
    },
  );

  test.each(["every player where player.job is not guard", "highest(player by position(player))", "players[1]"])(
    "has no outcome that is won by `%s`",
    (winners) => expect(totalled(withOutcome(winners))).toEqual([]),
  );

  test("shares an outcome that it wins with another", () => {
    expect(totalled(withOutcome("crew(thief) + crew(guard)"))).toEqual([
      "thieves: thieves extra",
      "guards: guards extra",
    ]);
  });

  test("has an outcome whose winners a step names, unless another step names others", () => {
    const ending = (...crews) =>
      `outcomes: { add: { extra: {} } }\nrules: |\n  after play:\n${crews.map((crew, at) => `    if die is ${at + 1}: end with extra won by crew(${crew})\n`).join("")}`;
    expect(totalled(gameFrom(heist({ variants: [ending("guard")] })))).toEqual(["guards: guards extra"]);
    expect(totalled(gameFrom(heist({ variants: [ending("guard", "thief")] })))).toEqual([]);
  });

  test("is called by its formula if none of its outcomes is named after it", () => {
    const variant =
      "outcomes: { remove: guards, add: { caught: { when: die < 60, winners: crew(guard) }, fled: { when: true, winners: crew(guard) } } }";
    expect(totalled(gameFrom(heist({ variants: [variant] })))).toEqual(["guard: caught fled"]);
  });

  test.each(["connect-four", "kuhn-poker", "tic-tac-toe", "infection2"])("has no total to show in %s", (game) => {
    expect(sidesShown(gameAt(game).rules)).toEqual([]);
  });
});

describe("wins by side", () => {
  const [plain, alarmed] = [gameFrom(heist()), gameFrom(heist({ variants: [ALARM] }))];
  const compare = (before, after) => figuresInBatches(comparisonOf(before, after, {}), 0, 2000);

  test("are in a simulation, if the outcomes do not say it all", () => {
    const { sides, outcomes } = simulate(alarmed, { games: 2000 });
    expect(sides?.guards).toMatchObject({
      outcomes: ["alarm", "guards"],
      count: outcomes.alarm.count + outcomes.guards.count,
    });
    expectNear(sides?.guards, 0.6, "the guards' share");
    expectNear(sides?.thieves, 0.4, "the thieves' share");
    expect(simulate(plain, { games: 5 }).sides).toBeUndefined();
  });

  test("are exact in an exploration", () => {
    expect(explore(alarmed).sides).toEqual({ guards: expect.closeTo(0.6, 12), thieves: expect.closeTo(0.4, 12) });
  });

  test("rise in a comparison in which the side's first outcome falls", () => {
    const { sides, outcomes } = compare(plain, alarmed);
    expect(outcomes.guards.delta).toBeCloseTo(-0.2, 1);
    expect(sides?.guards).toMatchObject({
      delta: expect.closeTo(0.1, 1),
      withinNoise: false,
      outcomes: ["alarm", "guards"],
    });
    expect(compare(alarmed, plain).sides?.guards.delta).toBe(-Number(sides?.guards.delta));
    expect(compare(plain, plain).sides).toBeUndefined();
  });

  test("are compared when one outcome takes another's place", () => {
    const renamed = "outcomes: { remove: guards, add: { caught: { when: true, winners: crew(guard) } } }";
    const { sides } = compare(plain, gameFrom(heist({ variants: [renamed] })));
    expect(sides?.caught).toMatchObject({ delta: 0, outcomes: ["caught", "guards"] });
  });
});

describe("an expectation", () => {
  const measured = async (parts) => (await checkBalanceOf(gameFrom(heist(parts))))[0];
  const restated = (sentence) => [`${ALARM}\n  balance: { add: { own: "${sentence}" } }`];
  const escape =
    "outcomes: { add: { early: { before: thieves, when: die < 11, winners: crew(thief) }, late: { before: thieves, when: die < 31, winners: crew(thief) } }, remove: thieves, guards: { when: true } }";

  test("counts all of a side's wins with `win`, and one outcome with `happens`", async () => {
    expect(await measured({ variants: restated("guards win 55 to 65%") })).toMatchObject({
      status: "passed",
      finding: expect.stringContaining("guards (alarm + guards): "),
    });
    expect((await measured({ variants: restated("guards happens 25 to 35%") })).status).toBe("passed");
  });

  test("of the game goes on counting a side's wins when a variant gives it another outcome", async () => {
    expect((await measured({ balance: "guards win at least 45%", variants: [ALARM] })).status).toBe("passed");
  });

  test("may name a side by its formula's word", async () => {
    const variant = `${escape}\nbalance: { add: { own: thief wins 25 to 35% } }`;
    expect((await measured({ variants: [variant] })).status).toBe("passed");
  });

  test("is an error where it could mean either, with both as fixes", () => {
    const [error] = load(sourcesFrom(heist({ variants: restated("alarm wins 25 to 35%") }))).diagnostics;
    expect(error.message).toBe("those who win by `alarm` also win by `guards`");
    expect(error.replacements).toEqual(["guards wins", "alarm happens"]);
  });
});

describe("the lab", () => {
  const lab = labFrom(heist({ variants: [ALARM] }));

  test("tunes the wins of each side", async () => {
    // The thieves win the rolls up to `quiet`, and the guards all the others.
    const { goals, changes } = await tune(lab, {
      vary: ["params.quiet=10..50:10"],
      target: "each faction wins about half",
    });
    expect(goals.map(({ text, isMet }) => [text, isMet])).toEqual([
      ["with 3 players guards win 47 to 53%", true],
      ["with 3 players thieves win 47 to 53%", true],
    ]);
    expect(changes).toMatchObject([{ after: 50 }]);
  });

  test("shows a side's total in a sweep's table, sheet and charts", async () => {
    const result = await sweep(lab, { vary: ["params.quiet=0,40"], games: 100 });
    const { heading, rows } = sweepTable(result);
    expect([heading[1], rows[0].cells[1]]).toEqual(["guards (alarm + guards)", "100.0%"]);
    expect(sweepRows(result)[0]).toContain("guards (alarm + guards) low");
    expect(chartsOf(result)[0].title).toBe("Wins by side");
  });
});

test("Balance gives a side's change as a comparison does", () => {
  const [before, after] = [heist(), heist({ variants: [ALARM] })].map((parts) =>
    balanceRunner(gameFrom(parts), { players: 3 }).play(0, 2000),
  );
  const guards = sideFigures([before, after], "en").find(({ label }) => label === "Guards (alarm + guards)");
  expect(guards?.estimates.map((each) => each?.value)).toEqual([expect.closeTo(0.5, 1), expect.closeTo(0.6, 1)]);
  expect(shiftsBetween(before, after).byFigure.get(String(guards?.id))).toMatchObject({
    delta: expect.closeTo(0.1, 1),
    withinNoise: false,
  });
  expect([after, before].map((sample) => hasMoved(shiftsBetween(before, sample)))).toEqual([true, false]);
  expect(sideFigures([before], "en")).toEqual([]);
});
