import { describe, expect, it } from "vitest";
import { openKeepingTexts } from "../../../cli/files/locate.ts";
import { audit as auditWithAny } from "../../../workshop/lab/audit/audit.ts";
import { CHECKS } from "../../../workshop/lab/audit/checks.ts";
import { labFrom, scheduler } from "../../support/lab.ts";

function audit(lab, options) {
  return auditWithAny(lab, { bots: ["random"], ...options });
}

/** Each player gets a badge that does nothing and takes a tool, and a die picks the winner. No seat, deal or skill helps. */
const FAIR = {
  players: "4",
  yaml: `
    limits: { decisions: 200 }
    cards:
      badge:
        one_per: [colour]
      tool:
        saw: { count: 2 }
        axe: { count: 2 }
    sets:
      colour: [red, green, blue, white, black, pink]
    tables:
      weather:
        given: [sky]
        sunny: { when: sky is 1, then: do nothing }
        rainy: { when: sky is 2, then: do nothing }
    zones:
      badges: { holds: badge, starts_with: every badge, seen_by: nobody }
      shed: { holds: tool, starts_with: every tool, seen_by: everyone }
      hand: { holds: badge, per: player, seen_by: owner }
    variables:
      omen: { start: 0 }
      champion: { type: player }
      rounds: { start: 0 }
    outcomes:
      early: { when: "champion in [players[1], players[2]]", winners: champion }
      late: { when: champion is not nobody, winners: champion }
    labels:
      first_omen: omen
      who_won: champion
    invariants:
      rounds_are_counted: rounds >= 0
  `,
  rules: `
    rule setup:
      shuffle badges
      for each player:
        deal from badges to player.hand
      omen = roll(8)
      follow weather(roll(2))

    rule play:
      for each player:
        take_tool(player)
      champion = pick_champion

    rule take_tool(player):
      player chooses tool from shed where is_allowed(tool)
      remove tool from shed

    define is_allowed(tool) = tool in shed

    rule pick_champion:
      return random(players)
  `,
};

async function audited(variant, options = {}) {
  const lab = labFrom({ ...FAIR, variants: [variant] });
  const result = await audit(lab, { games: 2_000, rivalGames: 0, ...options });
  const found = result.findings.map(({ check, subject }) => `${check} ${subject}`.trim());
  return { ...result, found, replayed: (at = 0) => lab.game.resume(result.findings[at].record!) };
}

describe("an audit of a fair game", () => {
  it("raises no alarm, whatever the seed and however few the games", async () => {
    const lab = labFrom(FAIR);
    for (let seed = 0; seed < 40; seed++)
      expect(
        (await audit(lab, { seed, games: [30, 150, 600, 1_000][seed % 4], rival: "random", rivalGames: 40 })).findings,
      ).toEqual([]);
  });

  it("says what it has too few games to judge", async () => {
    const few = await audited("name: Same", { games: 50 });
    expect(few.unjudged.map(({ check }) => check)).toEqual(Object.keys(CHECKS));
    const many = await audited("name: Same", { games: 10_000, rival: "random", rivalGames: 5_000 });
    expect(many.clean).toEqual(Object.keys(CHECKS));
  });

  it("does not take the longest games of an even chance to end for a stall", async () => {
    const variant = `
      limits: { decisions: 5000 }
      rules: |
        before pick_champion:
          while roll(20) > 1:
            players[1] chooses step from [1, 2]
    `;
    expect((await audited(variant, { games: 10_000 })).clean).toContain("stall");
  });

  it("does not take a long tug of war for a stall", async () => {
    const lab = labFrom({
      yaml: `
        variables: { rope: { start: 2 }, pulls: { start: 0 } }
        outcomes:
          near: { when: rope is 0, winners: "players[1]" }
          far: { when: rope is 9, winners: "players[2]" }
      `,
      rules: `
        rule play:
          repeat:
            players[1] chooses step from [-1, 1]
            rope += step
            pulls += 1
            check outcomes
      `,
    });
    expect((await audit(lab, { games: 5_000, rivalGames: 0 })).clean).toContain("stall");
  });
});

describe("an audit never says that it did not find", () => {
  /** Blue wins 20% of games after most omens, and 1% after the first. Player 1 wins 6 points more often than player 2. */
  const lab = labFrom({
    yaml: `
      variables: { omen: { start: 0 }, die: { start: 0 } }
      outcomes:
        blue: { when: "die <= (if omen is 1 then 1 else 20)", winners: lucky }
        red: { when: true, winners: lucky }
      labels: { omen: omen }
    `,
    rules: `
      define lucky = if die mod 2 is 0 or die in [31, 33, 35] then players[1] else players[2]
      rule play:
        omen = roll(3)
        players[1] chooses step from [1, 2]
        die = roll(100)
    `,
  });

  it("a deal or a seat's advantage that more games do find", async () => {
    const checksIn = (list) => list.map(({ check }) => check);
    expect(checksIn((await audit(lab, { games: 10_000, rivalGames: 0 })).findings)).toEqual(
      expect.arrayContaining(["deal", "seat"]),
    );
    for (let seed = 0; seed < 10; seed++) {
      const { clean, unjudged } = await audit(lab, { seed, games: 400, rivalGames: 0 });
      expect(clean.filter((check) => check === "deal" || check === "seat")).toEqual([]);
      expect(checksIn(unjudged)).toContain("deal");
    }
  });
});

describe("an audit finds", () => {
  it("games that never end, with a record that leads there", async () => {
    const { found, replayed } = await audited(`
      rules: |
        after setup:
          while omen is 3:
            players[1] chooses step from [1, 2]
    `);
    expect(found).toEqual(["endless"]);
    expect(replayed().failure?.message).toContain("never ends");
  });

  it("an invariant that is broken only in the middle of a game", async () => {
    const { found, replayed } = await audited(`
      rules: |
        before take_tool(player):
          rounds = if omen is 3 then -1 else 0
        after take_tool(player):
          rounds = 0
    `);
    expect(found).toEqual(["invariant rounds_are_counted"]);
    expect(() => replayed().checkInvariants()).toThrow("rounds_are_counted");
  });

  it.each([
    ["nobody wins", "nobody"],
    ["the limit picks a winner", "random(players)"],
  ])("a stall where %s", async (_, winners) => {
    const { found, replayed } = await audited(`
      outcomes:
        add:
          dusk: { when: rounds is 40, winners: champion, before: early }
      rules: |
        instead of pick_champion when roll(20) is 1:
          while rounds < 40:
            rounds += 1
            players[1] chooses step from [1, 2]
          return ${winners}
    `);
    expect(found).toEqual(["stall dusk"]);
    expect(replayed().result?.outcome).toBe("dusk");
  });

  it("a tail of very long games that end as any other does", async () => {
    const { found, replayed } = await audited(`
      limits: { decisions: 5000 }
      rules: |
        before pick_champion when roll(50) is 1:
          while roll(100) > 1:
            players[1] chooses step from [1, 2]
    `);
    expect(found).toEqual(["stall"]);
    // Any other game has four decisions.
    expect(replayed().decisionsMade()).toBeGreaterThan(20);
  });

  it("a rule, a row, a hook and an outcome that are never reached", async () => {
    const { found } = await audited(`
      tables:
        weather:
          add:
            snowy: { when: sky is 3, then: shiver }
      outcomes:
        add:
          doom: { when: omen is 9 }
      rules: |
        rule shiver:
          rounds += 1
        after take_tool(player) when omen > 8:
          rounds += 1
    `);
    expect(found.toSorted()).toEqual(
      ["after_take_tool", "doom", "shiver", "weather.snowy"].map((id) => `unreached ${id}`),
    );
  });

  it("a card that is never offered, and a count that never matters", async () => {
    const { found, findings } = await audited(`
      cards:
        tool:
          saw: { count: 9 }
          add:
            drill: { count: 1 }
      rules: |
        instead of is_allowed(tool):
          return tool is not drill
    `);
    expect(found).toEqual(["unusable drill", "count saw"]);
    expect(findings[1].evidence).toContain("With 5 copies");
  });

  it("a seat's advantage", async () => {
    const { found, findings, replayed } = await audited(`
      rules: |
        instead of pick_champion when roll(5) is 1:
          return players[3]
    `);
    expect(found).toEqual(["seat seat-2"]);
    expect(findings[0].figure).toMatchObject({ of: 2_000, share: expect.closeTo(0.4, 1) });
    expect(replayed().result?.winners).toEqual([2]);
  });

  it("a label that decides the outcome, and not one that follows from it", async () => {
    const { found, replayed } = await audited(`
      rules: |
        instead of pick_champion when omen is 1:
          return random([players[1], players[2]])
    `);
    expect(found.filter((each) => each.startsWith("deal"))).toEqual([
      "deal first_omen 1 early",
      "deal first_omen 1 late",
    ]);
    expect(replayed().result).toMatchObject({ outcome: "early", labels: { first_omen: "1" } });
  });

  it("a card that decides who loses", async () => {
    const { found } = await audited(`
      rules: |
        instead of pick_champion:
          return random(every player where top of player.hand is not badge.pink)
    `);
    expect(found).toEqual(["deal hand pink"]);
  });

  it("a game that is even at random, and that search always wins", async () => {
    const lab = labFrom({
      yaml: `
        variables: { door: { start: 0 } }
        outcomes:
          escape: { when: door is 1, winners: "players[1]" }
          capture: { when: door is 2, winners: "players[2]" }
      `,
      rules: `
        rule play:
          players[1] chooses way from [1, 2]
          door = way
      `,
    });
    const { findings } = await audit(lab, { games: 2_000, rivalGames: 40 });
    expect(findings.map(({ message }) => message)).toEqual([
      "The outcome `escape` comes more often with search:20 bots.",
      "The outcome `capture` comes less often with search:20 bots.",
    ]);
  });

  it("that Infection²'s infected hardly win from the shapeshifter, and that some games stall", async () => {
    const opened = openKeepingTexts({ game: "infection2", variants: [], set: [] });
    const { findings } = await audit({ ...opened, scheduler }, { games: 10_000, rivalGames: 0 });
    const about = (subject) => findings.find((finding) => finding.subject === subject);
    expect(about("patient_zero shapeshifter infected")?.message).toContain("almost never");
    expect(about("stalemate")?.check).toBe("stall");
    expect(opened.game.resume(about("stalemate")!.record!).result?.metrics.days).toBe(30);
  });
});
