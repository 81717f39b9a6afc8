import { describe, expect, it } from "vitest";
import { sectionContext } from "../../../workshop/lab/audit/audit.ts";
import { sampleOf } from "../../../workshop/lab/habits/sample.ts";
import { bestReply } from "../../../workshop/lab/strategies/best-reply.ts";
import { flawsIn } from "../../../workshop/lab/strategies/section.ts";
import { DOORS } from "../../support/doors.ts";
import { flawedLab } from "../../support/flawed.ts";
import { labFrom } from "../../support/lab.ts";

const practise = (lab) => sectionContext(lab, { bots: ["panel:1"], games: 200 });

async function findingsIn(lab) {
  const context = await practise(lab);
  expect(context.practised.hasLearnt).toContain(true);
  return (await flawsIn({ ...context, sample: await sampleOf(context, context.practised) })).findings;
}

const named = async (lab) => (await findingsIn(lab)).map(({ check, subject }) => `${check}: ${subject}`);

describe("strategies that spoil a game", () => {
  it.each([
    ["fishing", [], []],
    ["fishing", ["wide-net.yaml"], ["always-right: net"]],
    ["fishing", ["broken-trap.yaml"], ["never-right: trap"]],
    ["mutiny", [], []],
    ["orchard", [], ["simple-habit: fruit.weight"]],
  ])("%s with %j has %j", async (game, variants, flaws) => {
    expect(await named(flawedLab(game, ...variants))).toEqual(flaws);
  });

  it("names the side that does best by giving up, and the side that it joins", async () => {
    const lab = flawedLab("mutiny", "amnesty.yaml");
    const surrenders = (await findingsIn(lab)).filter(({ check }) => check === "giving-up");
    expect(surrenders.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^A `rebel` player does best by giving up: it pays to pass .*`sailor`/),
    ]);
    expect(lab.game.resume(surrenders[0]!.record!).result?.outcome).toBe("home");
  });

  it("finds stalling where whoever attacks is likely to lose", async () => {
    const lab = labFrom({
      yaml: `
        outcomes: { felled: {}, dusk: {} }
      `,
      rules: `
        rule play:
          for each hour in 1..8:
            for each player:
              player chooses move:
                attack: end with felled won by if roll(10) is 1 then player else next(player)
                circle: do nothing
          end with dusk
      `,
    });
    expect(await named(lab)).toContain("stalling: circle");
  });

  it("does not take it for a flaw that a win is taken", async () => {
    const lab = labFrom({
      yaml: `
        outcomes: { claimed: {}, dusk: {} }
      `,
      rules: `
        rule play:
          for each player:
            let is_lucky = roll(2) is 1
            player chooses move:
              claim when is_lucky: end with claimed won by player
              left: do nothing
              right: do nothing
          end with dusk
      `,
    });
    expect(await named(lab)).toEqual([]);
  });
});

describe("a best reply", () => {
  it("gains what there is to gain against a table that has forgotten everything", async () => {
    const context = await practise(labFrom(DOORS));
    const { seating } = context.practised;
    const blank = (each) => ({ ...each, policy: { ...each.policy, weights: each.policy.weights.map(() => 0) } });
    const trainings = { [seating.bots[0]!]: seating.trainings[seating.bots[0]!]!.slice(0, 1).map(blank) };
    const practised = { ...context.practised, seating: { ...seating, trainings } };
    const { message, evidence } = await bestReply({ ...context, practised });
    expect(message).toMatch(/can beat it/);
    // The first seat can go from one win in three to all, and the second can do nothing.
    expect(Math.abs(Number(/([+-][\d.]+) points/.exec(evidence)![1]) - 100 / 3)).toBeLessThan(5);
  });
});
