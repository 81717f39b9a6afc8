import { describe, expect, it } from "vitest";
import { openKeepingTexts } from "../../../cli/files/locate.ts";
import { audit } from "../../../workshop/lab/audit/audit.ts";
import { labFrom, scheduler } from "../../support/lab.ts";

const QUICK = { bots: ["panel:1"], games: 2_000, sections: [] };

function named(findings) {
  return findings.map(({ check, subject }) => `${check} ${subject}`.trim());
}

/** A coin picks the thief, who takes the jewel if they try the seventh of 20 windows. Then they win one game in two. */
const HEIST = {
  yaml: `
    params: { odds: 50 }
    variables: { thief: { type: player }, guard: { type: player }, has_jewel: { start: false } }
    outcomes:
      theft: { when: has_jewel, winners: thief }
      arrest: { when: true, winners: guard }
  `,
  rules: `
    rule play:
      thief = random(players)
      guard = if thief is players[1] then players[2] else players[1]
      thief chooses window from [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20]
      if window is 7: break_in

    rule break_in:
      has_jewel = roll(100) <= params.odds
  `,
};

/** The first player wins on 7 faces of 10, whatever anybody chooses. */
function lottery(choice) {
  return labFrom({
    yaml: `
      variables: { die: { start: 0 } }
      outcomes:
        low: { when: die <= 7, winners: "players[1]" }
        high: { when: true, winners: "players[2]" }
    `,
    rules: `
      rule play:
        players[1] chooses colour from ${choice}
        die = roll(10)
    `,
  });
}

function section(run, more = {}) {
  return { id: "own", title: "Own", checks: { own: "Own flaws" }, needsSkill: true, run, ...more };
}

const NOTHING = { findings: [], unjudged: [], blocks: [] };

describe("with the panel", () => {
  it("what only random bots show is no flaw", async () => {
    const { findings, unconfirmed, clean } = await audit(labFrom(HEIST), QUICK);
    expect(findings).toEqual([]);
    expect(unconfirmed).toMatchObject([{ check: "side", subject: "side-theft", bots: ["random"] }]);
    expect(clean).toContain("side");
  });

  it("a side that hardly wins against practised players is one", async () => {
    const alarm = `
      rules: |
        instead of break_in:
          do nothing
        after play:
          guard chooses door from [1, 2, 3, 4]
          has_jewel = door is 4 or roll(50) is 1
    `;
    const { findings } = await audit(labFrom({ ...HEIST, variants: [alarm] }), { ...QUICK, bots: ["panel:5"] });
    expect(named(findings)).toEqual(["side side-theft"]);
    expect(findings[0].figure.share).toBeLessThan(0.05);
  });

  it("a first player's edge that takes skill is found, and not once a coin says who starts", async () => {
    const folder = "test/fixtures/flawed/orchard";
    const found = async (...variants) =>
      (await audit({ ...openKeepingTexts({ game: folder, variants, set: [] }), scheduler }, QUICK)).findings;
    expect(await found()).toEqual([]);
    expect(await found(`${folder}/host-picks-first.yaml`)).toMatchObject([
      { check: "seat", subject: "seat-0", evidence: expect.stringMatching(/does not .*show with random bots/) },
    ]);
  });

  it("bots that learn nothing leave what depends on play unjudged, and run no section that needs skill", async () => {
    const ran = [];
    const noting = (id, needsSkill) =>
      section(async () => ran.push(id) && NOTHING, { checks: { [id]: id }, needsSkill });
    const sections = [noting("skilled", true), noting("any", false)];
    const { findings, unconfirmed, unjudged, clean } = await audit(lottery("[1, 2]"), { ...QUICK, sections });
    expect([findings, named(unconfirmed), ran]).toEqual([[], ["seat seat-0"], ["any"]]);
    expect(unjudged.map(({ check }) => check)).toEqual(expect.arrayContaining(["seat", "unreached", "skilled"]));
    expect(clean).toEqual(["endless", "error", "invariant", "any"]);
  });

  it("random play is the only play where nobody has a choice", async () => {
    expect(named((await audit(lottery("[1]"), QUICK)).findings)).toEqual(["seat seat-0"]);
  });

  it("a rule is never reached only if no bot reaches it", async () => {
    const lock = (digits) => `
      rules: |
        rule open_safe:
          has_jewel = true
        after break_in:
          let right = 0
          for each turn in [1, 2, 3, 4]:
            thief chooses digit from [1, 2, 3, 4, 5, 6]
            if digit is 3: right += 1
          if right is ${digits}: open_safe
        bot insider:
          at play.window:
            pick 7
          at after_break_in.digit:
            pick 3
    `;
    const found = (digits) => audit(labFrom({ ...HEIST, variants: [lock(digits)] }), { ...QUICK, games: 500 });
    const [hard, impossible] = [await found(4), await found(5)];
    expect([hard.findings, hard.unconfirmed].map((list) => named(list).includes("unreached open_safe"))).toEqual([
      false,
      true,
    ]);
    expect(
      [impossible.findings, impossible.unconfirmed].map((list) => named(list).includes("unreached open_safe")),
    ).toEqual([true, false]);
  });

  it("a fault that only a training meets is a finding, with its game", async () => {
    const lab = labFrom({ ...HEIST, variants: ["rules: |\n  after break_in:\n    let share = 1 / (roll(10) - 1)"] });
    const { findings, panel, unjudged } = await audit(lab, { ...QUICK, games: 3 });
    expect(findings).toMatchObject([{ check: "error", evidence: expect.stringContaining("while they trained") }]);
    expect(lab.game.resume(findings[0].record).failure?.message).toContain("by zero");
    expect(panel).toEqual([{ bot: "random", games: 3 }]);
    expect(unjudged).toContainEqual({ check: "seat", reason: expect.stringContaining("Mend that first") });
  });

  it("a section whose experiment goes wrong is not judged, and the next still runs", async () => {
    const failing = section(async () => labFrom({ ...HEIST, rules: "rule play:\n  juggle" }));
    const next = section(async () => NOTHING, { checks: { next: "Next" } });
    const { unjudged, clean } = await audit(labFrom(HEIST), { ...QUICK, games: 100, sections: [failing, next] });
    expect(unjudged).toContainEqual({ check: "own", reason: expect.stringContaining("game.rules:2") });
    expect(clean).toContain("next");
  });

  it("random figures come before any training, and stopping then gives those and judges nothing by them", async () => {
    const [controller, parts] = [new AbortController(), []];
    const onProgress = (_, doing) => doing === "Training" && controller.abort();
    const lab = { ...labFrom(HEIST), signal: controller.signal, onProgress };
    const result = await audit(lab, {
      ...QUICK,
      sections: [section(async () => NOTHING)],
      onPart: (part) => parts.push(part),
    });
    expect(parts).toEqual([result]);
    expect(result).toMatchObject({ interrupted: true, findings: [], panel: [{ bot: "random", games: 2_000 }] });
    for (const check of ["side", "own"])
      expect(result.unjudged).toContainEqual({ check, reason: "The audit was stopped first." });
  });
});
