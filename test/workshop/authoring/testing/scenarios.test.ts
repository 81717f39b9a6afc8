import { describe, expect, it } from "vitest";
import { runScenarios } from "../../../../workshop/authoring/testing/scenarios.ts";
import { trial } from "../../../../workshop/authoring/testing/trial.ts";
import { dedent } from "../../../support/games.ts";
import { story } from "../../../support/stories.ts";

const RULES = dedent(`
  rule play:
    shuffle deck
    deal from deck to ann.hand
    ann chooses rival from [bob, cat], or passes
    tell ann "Well chosen"
    total = roll(6)
    end with over won by rival
`);

function run(lines, seats = "amy, ben, cleo") {
  return runScenarios(story(`${RULES}scenario it(${seats}):\n${lines.replace(/^/gm, "  ")}\n`))[0];
}

describe("a scenario", () => {
  it("passes when all that it expects holds", () => {
    const lines = dedent(`
      play
      expect chance of two is 1 in 2
      chance gives jack
      let held = bottom of amy.hand
      expect held is jack
      expect amy is offered cleo, ben, pass
      expect ben is not asked
      expect amy knows amy.hand
      expect ben does not know amy.hand
      clear logs
      expect amy is not told "jack"
      expect no outcome
      amy picks cleo
      chance gives 4
      expect total is 4
      expect amy is told "Well chosen"
      expect ben is not told "Well chosen"
      expect outcome over won by cleo
    `);
    expect(run(lines)).toMatchObject({ status: "passed" });
  });

  it.each([
    ["expect total + 1 is 3", "this does not hold, because `total + 1` is 1"],
    ["expect amy is offered ben, cleo", "amy is offered `ben`, `cleo` and `pass`"],
    ["expect ben is asked", "this does not hold: amy has to choose `play.rival`"],
    ["expect amy is not asked", "this does not hold: amy has to choose `play.rival`"],
    ['expect amy is told "Well"', "amy is not told this"],
    ['expect amy is not told "shuffled"', 'amy is told "The deck is shuffled."'],
    ['expect amy is not told "THE DECK is"', 'amy is told "The deck is shuffled."'],
    ['expect amy is told "shuffle"', "amy is not told this"],
    ["chance gives ace\nexpect ben knows amy.hand", "ben does not know where Ace lies"],
    ["chance gives ace\nexpect amy.hand is [two]", "this does not hold, because `amy.hand` is Ace"],
    ["expect chance of two is 1 in 3", "the chance is 2 in 4"],
    ["expect outcome over", "the game has not ended: amy has to choose `play.rival`"],
    ["amy picks ben\nexpect no outcome", "the outcome is `over`"],
    ["amy picks ben\nexpect outcome over won by cleo", "the game was won by Ben"],
    ["amy picks amy", "`amy` is not one of amy's options"],
    ["ben picks pass", "ben has nothing to choose: amy has to choose `play.rival`"],
    ["chance gives queen", "`queen` is not something that chance can give here"],
    ["play", "this cannot run yet: amy has to choose `play.rival`"],
  ])("fails at `%s`", (lines, message) => {
    expect(run(`play\n${lines}`)).toMatchObject({
      status: "failed",
      diagnostic: { message, line: 9 + lines.split("\n").length },
    });
  });

  it("picks between two cards with one face by their place, and never takes `#2` for a comment", () => {
    const lines = "move deck to discards\ndiscards[2].played_by = ben\namy chooses card from discards\namy picks ";
    expect(run(`${lines}discards[2]\nexpect card.played_by is ben`).status).toBe("passed");
    expect(run(`${lines}discards[3]\nexpect card.played_by is nobody`).status).toBe("passed");
    expect(() => run(`${lines}two#2`)).toThrow("`#`");
  });

  it("fails if it holds only by luck", () => {
    expect(run("play\namy picks ben\nexpect total is not 1 and total is not 2").status).toBe("failed");
  });

  it("is skipped, with those that share its helper, if a variant removes a card that it mentions", () => {
    const scenarios = dedent(`
      rule give_jack(player): move jack from deck to player.hand
      scenario direct(a, b, c): expect jack in deck
      scenario helped(a, b, c):
        give_jack(a)
        expect count(deck) is 3
      scenario helped_too(a, b, c):
        give_jack(b)
        expect count(deck) is 3
      scenario other(a, b, c): expect ace in deck
    `);
    const game = story(RULES + scenarios, { variants: ["cards: { card: { remove: [jack] } }"] });
    expect(runScenarios(game).map(({ status }) => status)).toEqual(["skipped", "skipped", "skipped", "passed"]);
  });

  it("is skipped for a number of players that the game does not allow", () => {
    expect(run("expect total is 9", "amy, ben").status).toBe("skipped");
  });
});

describe("a trial", () => {
  it("finds a broken invariant, at its line and with the game that broke it", () => {
    const failure = trial(story(RULES, { yaml: "invariants:\n  modest: total < 6" }), { games: 50 });
    expect(failure.diagnostics).toMatchObject([
      { message: "the invariant `modest` does not hold", source: "  modest: total < 6" },
    ]);
    expect(failure.record.steps.at(-1)).toEqual({ chance: "play", result: "6" });
  });
});
