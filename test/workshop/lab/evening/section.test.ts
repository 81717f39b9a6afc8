import { describe, expect, test } from "vitest";
import { openKeepingTexts } from "../../../../cli/files/locate.ts";
import { sectionContext } from "../../../../workshop/lab/audit/audit.ts";
import { evening } from "../../../../workshop/lab/evening/section.ts";
import { expectNear } from "../../../support/games.ts";
import { labFrom, scheduler } from "../../../support/lab.ts";

const REGATTA = "test/fixtures/flawed/regatta";

async function eveningOf(lab, strength = 1) {
  const result = await evening.run(await sectionContext(lab, { bots: [`panel:${strength}`], games: 400 }));
  const texts = result.blocks.flatMap((block) => (block.is === "sentence" ? block.text : [])).join(" ");
  return { ...result, texts, checks: result.findings.map(({ check }) => check) };
}

function regatta(variants: string[], strength?: number) {
  const origin = { game: REGATTA, variants: variants.map((name) => `${REGATTA}/${name}.yaml`), set: [] };
  return eveningOf({ ...openKeepingTexts(origin), scheduler }, strength);
}

/** A flood ends one game in four on day 1. In the others the last player is out from day 2 to day 16. */
const FLOOD = {
  players: "3",
  yaml: `
    variables:
      day: { start: 0 }
      alive: { per: player, start: true }
      points: { per: player, start: 0 }
    outcomes:
      flood: { winners: players }
      harvest: { winners: "highest(player by player.points)" }
  `,
  rules: `
    rule play:
      repeat 16 times:
        day += 1
        for each player where player.alive:
          player chooses effort from 1..3
          player.points += effort + roll(6)
          player chooses rest from 1..1
        if day is 1 and roll(4) is 1: end with flood
        last(players).alive = false
      end with harvest
  `,
};

describe("the measures of an evening", () => {
  test("a sound game raises nothing, and every check is made", async () => {
    const { findings, unjudged, summary, texts } = await regatta([]);
    expect([findings, unjudged]).toEqual([[], []]);
    expect(summary?.message).toMatch(/^Skill (counts for a great deal|and luck both count)/);
    expect(texts).toContain("Every game lasts 12 rounds. Nobody sits out.");
    expect(texts).toMatch(/The lead changes hands in [1-6]\d% of games/);
  });

  test("a leader who gains for leading is a runaway", async () => {
    const { checks, findings } = await regatta(["clear-air"], 3);
    expect(checks).toEqual(["runaway"]);
    expect(findings[0]).toMatchObject({ message: expect.stringContaining("runaway leader"), record: { players: 2 } });
  });

  test("choices that change nothing make a game of pure luck, whose swings are not judged", async () => {
    const { checks, unjudged, texts } = await regatta(["any-sail"]);
    expect(checks).toEqual(["luck"]);
    expect(unjudged.map(({ check }) => check)).toEqual(["runaway"]);
    expect(texts).not.toContain("The lead");
  });

  test("a game of secret sides is not called luck, since bots cannot talk", async () => {
    const { checks, unjudged } = await eveningOf({
      ...openKeepingTexts({ game: "mafia", variants: [], set: [] }),
      scheduler,
    });
    expect(checks).toEqual([]);
    expect(unjudged).toContainEqual({ check: "luck", reason: expect.stringContaining("no bot talks") });
  });

  test("bots that have learnt nothing are no sign of luck if the game's own bot does better", async () => {
    const lab = labFrom({
      yaml: `
        variables: { right: { per: player, start: 0 }, luck: { per: player, start: 0 }, hint: { start: 0 } }
        outcomes:
          over: { when: true, winners: "highest(player by if player.right is 8 then 9 else player.luck)" }
      `,
      rules: `
        rule play:
          for each player:
            repeat 8 times:
              hint = roll(9)
              player chooses digit from 1..9
              if digit is hint: player.right += 1
            player.luck = roll(6)
        bot reader:
          at play.digit:
            pick hint
      `,
    });
    const { checks, unjudged } = await eveningOf(lab);
    expect(checks).toEqual([]);
    expect(unjudged.map(({ check }) => check).sort()).toEqual(["early", "luck", "out", "runaway"]);
  });

  test("endings on day 1, a long spell out and decisions with one option are counted in the game's own unit", async () => {
    const { findings, texts } = await eveningOf(labFrom(FLOOD));
    const [early, out] = ["early", "out"].map((id) => findings.find(({ check }) => check === id)!);
    expect(early!.message).toMatch(/of games end on day 1,/);
    expect(early!.evidence).toContain("All of the former end in `flood`");
    expect(early!.record!.steps.filter((step) => "seat" in step)).toHaveLength(6);
    expectNear(early!.figure, 1 / 4, "early endings");
    expectNear(out!.figure, 3 / 4, "long spells out");
    expect(texts).toContain("A usual game lasts 16 days, and nine in ten last from 1 to 16.");
    expect(texts).toContain("sit out 15.0 days on average, or 91% of their game");
    expect(texts).toContain(
      "50% of decisions are no real choice, having only one option. That happens most at `play.rest`",
    );
  });
});
