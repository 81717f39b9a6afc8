import { describe, expect, it } from "vitest";
import { playOut } from "../../../workshop/bots/seating.ts";
import { simulate } from "../../../workshop/simulation/simulate.ts";
import { gameFrom } from "../../support/games.ts";

describe("large games", () => {
  it("five in a row plays on a 19 × 19 grid", () => {
    const game = gameFrom({
      yaml: `
        sets: { column: 1..19, row: 1..19 }
        tables:
          cell: { one_per: [column, row] }
          line: { across: { x: 1 }, up: { y: 1 }, rising: { x: 1, y: 1 }, falling: { x: 1, y: -1 } }
        variables:
          stone: { per: cell, type: player }
        outcomes:
          five: {}
          draw: { when: all(cell.stone is not nobody for each cell) }
      `,
      rules: `
        rule play:
          repeat:
            for each player:
              player chooses cell where cell.stone is nobody
              cell.stone = player
              if any(line where run(cell, line.x, line.y) + run(cell, -line.x, -line.y) >= 4):
                end with five won by player
              check outcomes
        define run(from_cell: cell, x, y):
          let beside = cell(from_cell.column + x, from_cell.row + y)
          if beside is none or beside.stone is not from_cell.stone: return 0
          return 1 + run(beside, x, y)
      `,
    });
    const match = game.start();
    expect(match.pending[0].options).toHaveLength(361);
    for (let n = 15; n < 19; n++) {
      match.choose(0, `cell_${n}_${n}`);
      match.choose(1, `cell_1_${n}`);
    }
    match.choose(0, "cell_19_19");
    expect(match.result).toMatchObject({ outcome: "five", winners: [0] });
    expect(simulate(game, { games: 10 }).outcomes.five.count).toBe(10);
  });

  it("500 different cards are all dealt, and each has its own effect", () => {
    const rows = Array.from({ length: 500 }, (_, n) => `    card_${n + 1}: { effect: player.points += ${n + 1} }`);
    const game = gameFrom({
      players: "4",
      yaml: `cards:\n  card:\n    given: [player]\n${rows.join("\n")}
zones:
  deck: { starts_with: every card, seen_by: nobody }
  hand: { per: player, seen_by: owner }
  discards: { seen_by: everyone }
variables:
  points: { per: player, start: 0 }
outcomes:
  over: { when: true, winners: highest(player by player.points) }
metrics:
  points: sum(player.points for each player)`,
      rules: `
        rule play:
          shuffle deck
          for each player: deal 125 from deck to player.hand
          repeat 125 times:
            for each player:
              player chooses card from player.hand
              card.effect(player)
              move card to discards
      `,
    });
    const match = game.start({ seed: 1 });
    expect(match.pending[0].options).toHaveLength(125);
    expect(playOut(match).result.metrics.points).toBe((500 * 501) / 2);
    expect(new Set(match.view(0).zones.discards.cards.map(({ card }) => card)).size).toBe(500);
  });

  it("a chain of 2,000 rules loads and plays", () => {
    const rules = Array.from(
      { length: 2000 },
      (_, n) => `rule step_${n}:\n  total += 1\n  ${n < 1999 ? `step_${n + 1}` : "end with over"}`,
    );
    const yaml = "variables: { total: { start: 0 } }\noutcomes: { over: {} }\nmetrics: { total: total }";
    expect(gameFrom({ yaml, rules: `rule play: step_0\n${rules.join("\n")}` }).start().result.metrics.total).toBe(2000);
  });
});
