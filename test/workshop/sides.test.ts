import { describe, expect, test } from "vitest";
import { sidesShown } from "../../dsl/sides.ts";
import { PairedRun } from "../../workshop/paired.ts";
import { simulate } from "../../workshop/simulate.ts";
import { expectNear, gameAt, gameFrom } from "../support/games.ts";
import { ALARM, heist } from "../support/heist.ts";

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
  const compare = (before, after) => {
    const run = new PairedRun(before, after, { games: 2000 });
    run.add(run.play(0, 2000));
    return run.figures();
  };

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
