import { describe, expect, it } from "vitest";
import { openGame } from "../../../../cli/files/locate.ts";
import { letBotChoose } from "../../../../workshop/bots/seating.ts";
import { withheldFrom } from "../../../../workshop/table/why/why-not.ts";
import { gameFrom } from "../../../support/games.ts";

const YAML = `
  params: { price: 3 }
  cards:
    tool:
      given: [player]
      axe: { weight: 5, usable: player.coins > 1 }
      rope: { weight: 1, usable: true }
      lamp: { weight: 2, usable: true }
      map: { weight: 1, usable: true, count: 0 }
  zones:
    shed: { holds: tool, starts_with: every tool, seen_by: everyone }
  variables:
    coins: { per: player, start: 1 }
  outcomes:
    done: { when: true }
`;

const lines = (reasons, depth = 0) =>
  reasons.flatMap(({ quote, says, because }) => [
    `${" ".repeat(depth)}${quote} | ${says}`,
    ...lines(because, depth + 1),
  ]);

function ask(body: string[], id, { rest = "", variant = "", seat = 0 } = {}) {
  const rules = `rule play:\n  turn(players[1])\nrule turn(player):\n${body.map((line) => `  ${line}\n`).join("")}${rest}`;
  const variants = variant ? [`rules: |\n  ${variant.replaceAll("\n", "\n  ")}`] : [];
  const found = withheldFrom(gameFrom({ yaml: YAML, rules, variants }).start(), seat).find((each) => each.id === id);
  return found?.reasons();
}

describe("why can't I?", () => {
  it("names the part of an `and` that failed, and not the part that held", () => {
    const reasons = ask(["player chooses tool from shed where player.coins > 0 and tool.weight < params.price"], "axe");
    expect(lines(reasons)).toEqual([
      "tool.weight < params.price | does not hold",
      " tool.weight | is 5",
      " params.price | is 3",
    ]);
    expect(reasons).toMatchObject([{ file: "game.rules", line: 4, column: 60 }]);
    expect(reasons?.[0].because).toMatchObject([
      { file: "game.yaml", line: 8 },
      { file: "game.yaml", line: 4 },
    ]);
  });

  it("names both halves of an `or`", () => {
    expect(lines(ask(["player chooses tool from shed where tool is rope or not tool.weight > 1"], "axe"))).toEqual([
      "tool is rope | does not hold",
      " tool | is Axe",
      "not tool.weight > 1 | does not hold",
      " tool.weight | is 5",
    ]);
  });

  it("looks inside a definition, to the `if` that settled it", () => {
    const rest = "define fits(tool):\n  let load = tool.weight * 2\n  if load > 9:\n    return false\n  return true\n";
    expect(lines(ask(["player chooses tool from shed where fits(tool)"], "axe", { rest }))).toEqual([
      "fits(tool) | does not hold",
      " load > 9 | holds",
      "  load | is 10",
    ]);
  });

  it("looks inside a formula column, at the cell of that very row", () => {
    const reasons = ask(["player chooses tool from shed where tool.usable(player)"], "axe");
    expect(reasons?.[0].because).toMatchObject([{ quote: "player.coins > 1", file: "game.yaml", line: 8 }]);
  });

  it("finds the hook of a variant that changed a definition's answer", () => {
    const reasons = ask(["player chooses tool from shed where fits(tool)"], "lamp", {
      rest: "define fits(tool) = tool.weight < 4\n",
      variant: "after fits(tool):\n  return result and tool.weight < 2",
    });
    expect(lines(reasons)).toEqual([
      "fits(tool) | does not hold",
      " tool.weight < 2 | does not hold",
      "  tool.weight | is 2",
    ]);
    expect(reasons?.[0].because[0].file).toBe("variant1.yaml");
  });

  it.each([
    ["rope", "forbid turn.tool when tool.weight is 1"],
    ["rope", "forbid turn.tool to be rope, if possible"],
    ["pass", "forbid turn.tool to be pass when player.coins is 1"],
  ])("blames a variant for %s when it says `%s`", (id, variant) => {
    expect(ask(["player chooses tool from shed, or passes"], id, { variant })).toMatchObject([
      { quote: variant.replace(", if possible", ""), says: "forbids it", file: "variant1.yaml", line: 2 },
    ]);
  });

  it("says that a thing is not in the list chosen from, and follows a named list to where it was made", () => {
    expect(lines(ask(["player chooses tool from shed"], "map"))).toEqual([
      "shed | does not have Map: it has Axe, Rope and Lamp",
    ]);
    const body = ["let light = tool in shed where tool.weight is 1", "player chooses tool from light"];
    expect(lines(ask(body, "lamp")).slice(0, 2)).toEqual([
      "light | does not have Lamp",
      " tool.weight is 1 | does not hold",
    ]);
  });

  it("gives the condition of a menu's word", () => {
    const body = ["player chooses act:", "  rest", "  buy when player.coins >= params.price"];
    expect(lines(ask(body, "buy"))[0]).toBe("player.coins >= params.price | does not hold");
    expect(ask(body, "rest")).toBeUndefined();
  });

  it("explains a number just past a range", () => {
    expect(lines(ask(["player chooses bid from 1..params.price"], "4"))).toEqual([
      "1..params.price | does not have 4: it has 1, 2 and 3",
    ]);
  });

  it("answers for the seat that asks, when several choose at once", () => {
    const body = ["at once for each voter in players:", "  voter chooses other from players where other is not voter"];
    expect([0, 1].map((seat) => lines(ask(body, `seat-${seat}`, { seat })).at(-1))).toEqual([
      " voter | is Player 1",
      " voter | is Player 2",
    ]);
  });

  it.each(["infection2", "intrigue-city", "crazy-eights"])(
    "has a reason for everything withheld in %s, and leaves the game as it was",
    (game) => {
      const match = openGame({ game, variants: [], set: [] }).start({ seed: 3 });
      let asked = 0;
      for (let turn = 0; turn < 30 && match.pending[0]; turn++) {
        const [{ seat }] = match.pending;
        const before = match.position();
        for (const withheld of withheldFrom(match, seat)) {
          asked++;
          expect(lines(withheld.reasons()).join("\n"), withheld.id).toMatch(/does not/);
        }
        expect(match.position()).toEqual(before);
        letBotChoose(match, seat);
      }
      expect(asked).toBeGreaterThan(20);
    },
  );
});
