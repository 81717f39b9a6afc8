import { describe, expect, it } from "vitest";
import { ENGINES, Engine } from "../../../interpreter/engine.ts";
import { story } from "../../support/stories.ts";

/** What the hint says after its advice, which must be the same whichever engine plays. */
function wayTo(rules, options = {}) {
  const program = story(rules, options).program();
  const [fast, reference] = ENGINES.map((name) => {
    try {
      new Engine(program, name).playAtRandom(1, 0);
    } catch (error) {
      return error.diagnostics[0].hint;
    }
    throw new Error("the game went well");
  });
  expect(fast).toBe(reference);
  return fast.split("; this happened ")[1];
}

describe("an error in play", () => {
  it("names the rules and lines that led to it, also across a decision", () => {
    const rules = `
      rule play:
        turn(ann)
      rule turn(player):
        player chooses suit
        pay(player)
      rule pay(player):
        player chooses suit
        total = share(player)
      define share(player) = 6 / player.coins`;
    expect(wayTo(rules)).toBe(
      "in `share`, used by `pay` (game.rules:8), run by `turn` (game.rules:5), run by `play` (game.rules:2)",
    );
  });

  it.each([
    ["an empty deck", "deal from discards to ann.hand"],
    ["a choice with no option", "ann chooses card from discards"],
  ])("names the call that met %s, and not an earlier one", (_, step) => {
    const rules = `rule play:\n  act(false)\n  act(true)\nrule act(really):\n  if really:\n    ${step}`;
    expect(wayTo(rules)).toBe("in `act`, run by `play` (game.rules:3)");
  });

  it("names a hooked rule once, and a hook by its own name", () => {
    const rules = "rule play:\n  pay\nrule pay:\n  total = 6 / ann.coins";
    const hook = (step) => ({ variants: [`rules: |\n  before pay:\n    ${step}`] });
    expect(wayTo(rules, hook("total = 1"))).toBe("in `pay`, run by `play` (game.rules:2)");
    expect(wayTo(rules, hook("total = 1 / total"))).toBe(
      "in `before_pay`, run by `pay` (variant1.yaml:2), run by `play` (game.rules:2)",
    );
  });

  it("finds the way out of a rule that runs inside itself", () => {
    const rules = "rule play:\n  fall(5)\nrule fall(n):\n  ann chooses suit\n  total = 6 / n\n  fall(n - 1)";
    expect(wayTo(rules)).toBe("in `fall`, run by `play` (game.rules:2)");
  });

  it("stays short when rules call one another without end", () => {
    const way = wayTo("rule play:\n  ping\nrule ping:\n  pong\nrule pong:\n  ping");
    expect(way).toMatch(/^in `pong`(?:, run by `p[io]ng` \(game.rules:[46]\)){5}, and so on$/);
  });

  it("adds nothing where the line says it all, or a loop never ends", () => {
    expect(wayTo("rule play:\n  total = 6 / total")).toBeUndefined();
    const spinning = "rule play:\n  repeat:\n    rest\nrule rest:\n  repeat 9 times:\n    total = 1";
    expect(wayTo(spinning, { yaml: "limits: { steps: 500 }" })).toBeUndefined();
  });

  it("leaves nothing to choose once an invariant has failed", () => {
    const match = story("rule play:\n  total = 1\n  ann chooses suit", {
      yaml: "invariants: { untouched: total is 0 }",
    }).start();
    expect(() => match.checkInvariants()).toThrow("untouched");
    expect(match.pending).toEqual([]);
    expect(() => match.choose(0, "hearts")).toThrow("the game has stopped");
  });
});
