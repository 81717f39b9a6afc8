import { describe, expect, it } from "vitest";
import { sourcesOf } from "../../../cli/files/locate.ts";
import { load } from "../../../dsl/load.ts";
import { goalsOf } from "../../../workshop/lab/tune/goals.ts";
import { tune } from "../../../workshop/lab/tune/tune.ts";
import { verdictOf } from "../../../workshop/lab/tune/verdict.ts";
import { simulate } from "../../../workshop/simulation/simulate.ts";
import { expectNear, gameFrom } from "../../support/games.ts";
import { labFrom, WAGER } from "../../support/lab.ts";

describe("a target", () => {
  const { game, data } = load(sourcesOf({ game: "infection2", variants: [], set: [] }));
  const read = (target) => goalsOf(target, game!, data, [6]).map(({ text }) => text);

  it("may speak of each faction, of fractions and of a length", () => {
    expect(read("Each faction wins about a third, in at most 8 days.")).toEqual([
      "with 6 players humans win 30.3 to 36.3%",
      "with 6 players infected wins 30.3 to 36.3%",
      "with 6 players demons win 30.3 to 36.3%",
      "with 6 players days averages at most 8",
    ]);
  });

  it.each([
    ["humans win 50%", "humans win 47 to 53%"],
    ["humans 50%", "humans win 47 to 53%"],
    ["humans win half the time", "humans win 47 to 53% of the time"],
    ["humans win 40 to 60%", "humans win 40 to 60%"],
    ["stalemate at most 2%", "stalemate happens at most 2%"],
    ["days 10", "days averages 9.5 to 10.5"],
  ])("may be as short as %s", (target, meaning) => {
    expect(read(target)).toEqual([`with 6 players ${meaning}`]);
  });

  it("may name a range of players", () => {
    expect(read("demons win at least 20% with 5 to 6 players")).toEqual([
      "with 5 players demons win at least 20%",
      "with 6 players demons win at least 20%",
    ]);
  });

  it("keeps a number of players until the next", () => {
    expect(
      read(
        "with 4 players, humans win between 40 and 60% and in about 10 days; with 9 players demons win at most two thirds",
      ),
    ).toEqual([
      "with 4 players humans win 40 to 60%",
      "with 4 players days averages 9.5 to 10.5",
      "with 9 players demons win at most 66.7%",
    ]);
  });

  it.each([
    ["humas win about half", "did you mean `humans`?"],
    ["make it fun", "does not read as a target. Targets for this game: `each faction wins 33%`"],
    [" , ", "the target is empty"],
    ["humans win about half with search bots", "names games or bots"],
  ])("is refused if it is %j", (target, message) => {
    expect(() => read(target)).toThrow(message);
  });
});

describe("tuning", () => {
  const lab = labFrom(WAGER);
  const changesOf = ({ changes }) => changes.map(({ path, after }) => `${path}=${after}`);

  it("changes one value where one will do, and by as little as it can", async () => {
    const vary = ["cards.piece.charm.count=0..8", "params.idle=1..9"];
    const tuning = await tune(lab, { vary, target: "red wins at least 45%" });
    expect([tuning.status, changesOf(tuning)]).toEqual(["reached", ["cards.piece.charm.count=3"]]);
  });

  it("combines changes that are too weak alone, and writes a variant that plays as it says", async () => {
    const vary = ["cards.piece.charm.count=0..2", "cards.piece.*.can", "params.idle=1..99"];
    const tuning = await tune(lab, { vary, target: "red wins about 70%", tries: 40 });
    expect(changesOf(tuning)).toEqual(["cards.piece.charm.count=2", "cards.piece.witch.can.curse=true"]);
    const varied = gameFrom({ ...WAGER, variants: [tuning.variant] });
    const { red } = simulate(varied, tuning.confirmation).outcomes;
    expectNear(red, 0.7, "red");
    expect(tuning.goals[0].after.value).toBe(red.share);
  });

  it("confirms on a seed that had no part in the choice", async () => {
    const seeds: number[] = [];
    const play = (runs, options) => {
      seeds.push(runs[0].job.seed);
      return lab.scheduler.play(runs, options);
    };
    const { confirmation } = await tune(
      { ...lab, scheduler: { play } },
      {
        vary: ["params.edge=20,50"],
        target: "each side wins about half",
      },
    );
    expect(seeds.indexOf(confirmation.seed)).toBe(seeds.length - 1);
  });

  it("goes on searching when the game as it is met the target only by luck", async () => {
    // Red wins 20%, and in a quarter or so of runs of 20 games seems to win 30%.
    for (let seed = 0; seed < 12; seed++) {
      const tuning = await tune(lab, { vary: ["params.edge=20,60"], target: "red wins at least 30%", games: 20, seed });
      expect([seed, tuning.status, changesOf(tuning)]).toEqual([seed, "reached", ["params.edge=60"]]);
    }
  });

  it("homes in on a wide range in a few tries", async () => {
    const tuning = await tune(lab, { vary: ["params.sides=100..1000"], target: "pips averages 300 to 330", tries: 20 });
    expect(tuning.status).toBe("reached");
    expect(tuning.changes[0].after).toBeGreaterThan(590);
    expect(tuning.changes[0].after).toBeLessThan(660);
  });

  it("does not settle for the far end of a range whose effect is no line", async () => {
    // Red wins 20 times in `sides`, so 80 is the most that meets the target.
    const steep = labFrom({ ...WAGER, variants: ["params: { sides: 900 }"] });
    const tuning = await tune(steep, { vary: ["params.sides=1..900"], target: "red wins at least 25%", tries: 50 });
    expect(tuning.changes[0].after).toBeGreaterThan(65);
    expect(tuning.changes[0].after).toBeLessThan(90);
  });

  it("says when the target is out of reach, and gives the closest", async () => {
    const tuning = await tune(lab, {
      vary: ["cards.piece.charm.count=0..2", "params.sides=0,100"],
      target: "red wins at least 90%",
    });
    expect([tuning.status, changesOf(tuning), tuning.failed]).toEqual([
      "out of reach",
      ["cards.piece.charm.count=2"],
      3,
    ]);
    expect(verdictOf(tuning).headline).toContain("out of reach of these values");
  });

  describe("in a game for more players than the target names", () => {
    const options = {
      vary: ["cards.piece.charm.count=0..4", "params.edge=20,150"],
      target: "red wins at least 45%",
      players: 2,
      games: 400,
    };
    const tuned = (variant) => tune(labFrom({ ...WAGER, players: "{ min: 2, max: 3 }", variants: [variant] }), options);
    const failing = (when) =>
      `rules: |\n  after play:\n    if count(players) is 3 and ${when}: die = die / (die - die)`;

    it.each([
      ["cannot start", "invariants: { add: { few: charm.count + count(players) <= 5 or count(players) is 2 } }"],
      ["goes wrong in every game", failing("charm.count > 2")],
      ["goes wrong in one game of ten", failing("charm.count > 2 and die > 90")],
    ])("passes over a smaller change with which a larger table %s", async (_, variant) => {
      const tuning = await tuned(variant);
      expect([tuning.status, changesOf(tuning)]).toEqual(["reached", ["params.edge=150"]]);
      expect(tuning.failed).toBeGreaterThanOrEqual(2);
    });

    it("does not blame a change for a table that was broken already", async () => {
      expect(changesOf(await tuned(failing("true")))).toEqual(["cards.piece.charm.count=3"]);
    });
  });

  it("keeps to the most changes allowed", async () => {
    const vary = ["cards.piece.charm.count=0..2", "cards.piece.witch.can.curse"];
    const tuning = await tune(lab, { vary, target: "red wins about 70%", mostChanges: 1 });
    expect([tuning.possible, changesOf(tuning)]).toEqual([4, ["cards.piece.witch.can.curse=true"]]);
  });

  it("changes nothing in a game that meets the target", async () => {
    const tuning = await tune(lab, { vary: ["params.edge"], target: "red wins about a fifth" });
    expect([tuning.status, tuning.changes, tuning.variant]).toEqual(["reached", [], undefined]);
  });
});
