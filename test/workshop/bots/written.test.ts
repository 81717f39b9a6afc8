import { describe, expect, it } from "vitest";
import { botNamed } from "../../../workshop/bots/registry.ts";
import { letBotChoose } from "../../../workshop/bots/seating.ts";
import { simulate } from "../../../workshop/simulation/simulate.ts";
import { dedent, expectNear } from "../../support/games.ts";
import { story } from "../../support/stories.ts";

const GAME = dedent(`
  rule play:
    deal 3 from deck to ann.hand
    deal from deck to bob.hand
    ann.plan = 2
    let limit = 5
    ann chooses card from ann.hand, or passes, asking "Up to {limit}?"
    ann chooses move:
      bet: total = 1
      fold
  define strength(player) = sum(card.points for each card in player.hand) + player.plan
`);

const withBot = (lines) =>
  story(`${GAME}bot my_bot:\n${lines.replace(/^/gm, "  ")}\n`, { yaml: "metrics: { bets: total }" });

describe("a bot from a game's files", () => {
  it.each([
    ["pick two", "two"],
    ["pick jack\n  pick pass", "pass"],
    ["pick pass when me.plan is 1\n  pick ace when me.plan is 2", "ace"],
    ["pick card in me.hand where card.points < limit", "two"],
    ["pick card when card.points > limit", "ace"],
    ["prefer card.points", "ace"],
    ["prefer -card.points", "two"],
    ["pick pass when strength(me) is 17 and count(bob.hand) is 1", "pass"],
    ["prefer if card is ace then jack else card", "ace"],
    ["pick jack when 1 mod total is 0\n  pick ace", "ace"],
    ["weigh card by card.points - 2\n  weigh pass by 0", "ace"],
  ])("with `%s` takes %s", (lines, expected) => {
    const game = withBot(`at play.card:\n  ${lines}`);
    for (let seed = 0; seed < 8; seed++) {
      const match = game.start({ seed });
      letBotChoose(match, 0, botNamed(game, "my-bot"));
      expect(match.record.steps[0].option).toBe(expected);
    }
  });

  it("takes a weighed option that many times as often", () => {
    const { metrics } = simulate(withBot("at play.move:\n  weigh bet by 3"), { games: 2000, bots: ["my-bot"] });
    expectNear(metrics.bets, 3 / 4, "the share of bets");
  });

  it.each([
    ["bob.plan > 0", "`bob.plan`"],
    ["ace in vault", "`vault`"],
    ["top of vault is ace", "`vault`"],
    ["count(vault) > 0", "`vault`"],
    ["any(player where player.plan > 0)", "`player.plan`"],
    ["strength(next(me)) > 3", "`player.plan`, which this reads at game.rules:10"],
  ])("is refused if it reads %s", (condition, secret) => {
    expect(() => withBot(`at play.move:\n  pick bet when ${condition}`)).toThrow(
      new RegExp(`cannot see ${secret}\\n.*game.rules:13:`),
    );
  });

  it("is refused if a variant makes a definition that it uses read a secret", () => {
    const variants = ["rules: |\n  after strength: return result + bob.plan"];
    expect(() => story(`${GAME}bot sly:\n  at play.move:\n    pick bet when me.strength > 3\n`, { variants })).toThrow(
      "cannot see `bob.plan`",
    );
  });

  it("gets a suggestion for a misspelt choice, option or bot", () => {
    expect(() => withBot("at play.mvoe:\n  pick bet")).toThrow("did you mean `play.move`?");
    expect(() => withBot("at play.move:\n  pick bett")).toThrow("did you mean `bet`?");
    expect(() => botNamed(withBot("at play.move:\n  pick bet"), "my-bto")).toThrow("did you mean `my-bot`?");
  });
});
