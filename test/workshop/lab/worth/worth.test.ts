import { describe, expect, test } from "vitest";
import { openKeepingTexts } from "../../../../cli/files/locate.ts";
import { sectionContext } from "../../../../workshop/lab/audit/audit.ts";
import { worth } from "../../../../workshop/lab/worth/worth.ts";
import { labFrom, scheduler } from "../../../support/lab.ts";

async function worthIn(lab, strength = 1) {
  const result = await worth.run(await sectionContext(lab, { bots: [`panel:${strength}`], games: 100 }));
  const rankings = result.blocks.filter((block) => block.is === "ranking");
  return {
    ...result,
    rankings,
    rows: Object.fromEntries(rankings.toReversed().flatMap(({ rows }) => rows.map((row) => [row.label, row.estimate]))),
    flaws: result.findings.map(({ check, subject }) => `${check} ${subject}`),
    reasons: result.unjudged.map(({ reason }) => reason).join("\n"),
  };
}

function planted(name, variant?) {
  const game = `test/fixtures/flawed/${name}`;
  return worthIn(
    { ...openKeepingTexts({ game, variants: variant ? [`${game}/${variant}`] : [], set: [] }), scheduler },
    2,
  );
}

function expectAbout({ value, low, high }, known, within) {
  expect(Math.abs(value - known), `${value} (${low} to ${high})`).toBeLessThanOrEqual(within);
}

describe("planted flaws", () => {
  test("a dear card that is strong is no flaw, and worth is plotted against cost", async () => {
    const { flaws, blocks } = await planted("village-fair");
    expect(flaws).toEqual([]);
    const plot = blocks.find((block) => block.is === "scatter");
    expect(plot?.across).toBe("cost");
    expect(plot?.points.find(({ label }) => label === "fireworks")?.x).toBe(8);
  });

  test("a cheap card that beats the dear ones is named, and those that it crowds out are not blamed", async () => {
    const { flaws, findings } = await planted("village-fair", "famous-puppets.yaml");
    expect(flaws).toEqual(["overpowered puppets"]);
    expect(findings[0]?.record).toBeDefined();
  });

  test("a card that does nothing is named", async () => {
    expect((await planted("village-fair", "empty-brewery.yaml")).flaws).toEqual(["useless brewery"]);
  });

  test("a dealt card that is far ahead of the rest is named", async () => {
    expect((await planted("picnic", "wedding-cake.yaml")).flaws).toEqual(["overpowered cake"]);
  });
});

describe("a draft", () => {
  const draft = (variant?) =>
    labFrom({
      yaml: `
        cards: { card: { defaults: { count: 2 }, ant: { pay: 4 }, bee: { pay: 5 }, cat: { pay: 6 }, dog: { pay: 7 }, elk: { pay: 8 } } }
        zones:
          deck: { starts_with: every card, seen_by: nobody }
          pack: { per: player, seen_by: owner }
          passed: { per: player, seen_by: nobody }
        variables: { purse: { per: player, start: 0 } }
        aim: player.purse
        outcomes: { done: { winners: highest(player by player.purse) } }`,
      rules: `
        rule play:
          shuffle deck
          for each player:
            deal 4 from deck to player.pack
          repeat 2 times:
            for each player:
              player secretly chooses card from player.pack
              player.purse += card.pay
              move card to deck
              move player.pack to next(player).passed
            for each player:
              move player.passed to player.pack
          end with done`,
      variants: variant ? [variant] : [],
    });

  test("its lowest and highest cards are no flaws", async () => {
    const { flaws, rankings } = await worthIn(draft());
    expect(rankings[0]?.rows.map(({ label }) => label)).toContain("elk");
    expect(flaws).toEqual([]);
  });

  test("a blank among them is", async () => {
    expect((await worthIn(draft("cards: { card: { ant: { pay: 0 } } }"))).flaws).toEqual(["useless ant"]);
  });
});

describe("figures that can be worked out by hand", () => {
  test("the ace wins every game of high card, and is no flaw", async () => {
    const { rows, flaws } = await worthIn(
      labFrom({
        yaml: `
          sets: { rank: [ten, jack, queen, king, ace] }
          cards: { card: { one_per: [rank] } }
          zones: { deck: { starts_with: every card, seen_by: nobody }, hand: { per: player, seen_by: owner } }
          outcomes: { shown: { winners: highest(player by (top of player.hand).rank) } }`,
        rules: `
          rule play:
            shuffle deck
            for each player:
              deal 1 from deck to player.hand
            players[1] chooses shout from 1..2
            end with shown`,
      }),
    );
    // Each beats so many of the four others, where an average card wins half of the games.
    const beaten = Object.values(rows).map(({ value }) => 4 * (value + 0.5));
    for (const [at, count] of beaten.entries()) expect(Math.abs(count - (4 - at))).toBeLessThan(0.25);
    expect(beaten).toHaveLength(5);
    expect(flaws).toEqual([]);
  });

  test("a rare card at a place is judged where it turns up, and a role's ability for that role", async () => {
    const { rows, rankings } = await worthIn(
      labFrom({
        yaml: `
          sets: { shelf: [upper, lower], job: [smith, cook] }
          tables: { tool: { hammer: { job: smith, pay: 9 }, ladle: { job: cook, pay: 4 } } }
          cards: { find: { pebble: { gold: 1 }, pearl: { gold: 11 } } }
          variables:
            lying: { per: shelf, type: find }
            trade: { per: player, type: job }
            purse: { per: player, start: 0 }
          aim: player.purse
          outcomes: { done: { winners: highest(player by player.purse) } }`,
        rules: `
          rule play:
            for each player:
              rummage(player)
              work(player)
            end with done

          rule rummage(player):
            upper.lying = pebble
            lower.lying = if random(1..10) is 1 then pearl else pebble
            player chooses shelf
            player.purse += shelf.lying.gold

          rule work(player):
            player.trade = random(every job)
            player chooses tool where tool.job is player.trade, or passes
            if tool is not none:
              player.purse += tool.pay`,
      }),
      2,
    );
    expect(rankings[0]?.unit).toBe("amount");
    expectAbout(rows.pearl, 10, 0.7);
    // Where there are only pebbles, a player who may not take one takes one all the same.
    expectAbout(rows.pebble, 0, 0.3);
    expectAbout(rows["hammer for smith"], 9, 0.5);
    expectAbout(rows["ladle for cook"], 4, 0.5);
  });

  test("a player who goes without an option learns the next best plan", async () => {
    const { rows } = await worthIn(
      labFrom({
        yaml: `
          sets: { seed: [wheat, hops], use: [bake, brew] }
          variables: { purse: { per: player, start: 0 }, sown: { per: player, type: seed } }
          aim: player.purse
          outcomes: { done: { winners: highest(player by player.purse) } }`,
        rules: `
          rule play:
            for each player:
              player chooses seed
              player.sown = seed
              player chooses use
              if seed is wheat and use is bake:
                player.purse = 10
              else if seed is hops:
                player.purse = if use is brew then 7 else 3
            end with done`,
      }),
      5,
    );
    // One who sowed wheat as before would lose all 10.
    expectAbout(rows["bake at play.use"], 3, 1);
  });
});

describe("what cannot be judged", () => {
  test("an option without which the game never ends is listed", async () => {
    const { reasons, rows } = await worthIn(
      labFrom({
        yaml: `
          variables: { luck: { per: player, start: 0 } }
          outcomes: { done: { winners: highest(player by player.luck) } }`,
        rules: `
          rule play:
            for each player:
              roll(player)
            end with done

          rule roll(player):
            repeat:
              player.luck = random(1..6)
              player chooses move:
                again:
                  do nothing
                keep:
                  stop`,
      }),
    );
    expect(reasons).toMatch(/did not end .* without `keep`/);
    expect(rows["keep at roll.move"]).toBeUndefined();
    expect(rows["again at roll.move"].low).toBeGreaterThan(0);
  });

  test("hundreds of like cards raise no alarm, and a card that is never dealt is listed", async () => {
    const { flaws, reasons, rankings } = await worthIn(
      labFrom({
        yaml: `
          sets: { serial: 1..200 }
          variables: { victor: { type: player } }
          cards: { card: { one_per: [serial] }, spare: { joker: {} } }
          zones: { deck: { holds: card, starts_with: every card, seen_by: nobody }, hand: { holds: card, per: player, seen_by: owner } }
          outcomes: { done: { winners: "[victor]" } }`,
        rules: `
          rule play:
            shuffle deck
            for each player:
              deal 1 from deck to player.hand
            players[1] chooses shout from 1..2
            victor = random(players)
            end with done`,
      }),
    );
    expect(rankings[0]?.rows).toHaveLength(200);
    expect(flaws).toEqual([]);
    expect(reasons).toContain("`joker`");
  });
});
