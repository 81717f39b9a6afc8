import { describe, expect, it } from "vitest";
import { Drawing } from "../../../cli/terminal/drawing.ts";
import { dedent, gameFrom } from "../../support/games.ts";

const PIPE = { isTTY: false };

/** The table after `setup`, as one viewer sees it. */
function drawn(yaml, setup, { viewer = 0, stream = PIPE, names = [] } = {}) {
  const game = gameFrom({
    yaml: `${dedent(yaml)}outcomes: { done: { when: true } }`,
    rules: `rule play:\n${[...setup, "players[1] chooses pause from 1..2", "check outcomes"].map((line) => `  ${line}\n`).join("")}`,
  });
  return new Drawing(game, 2, { names }, stream).table(game.start().view(viewer)).join("\n");
}

const CARDS = `
  cards:
    card: { ace: { count: 1 }, king: { count: 2 } }
  zones:
    deck: { holds: card, starts_with: every card, seen_by: nobody }
    hand: { holds: card, per: player, seen_by: owner }
`;

describe("drawing the table", () => {
  it.each([
    ["two indexes", "variables: { stone: { per: [row, column], type: player } }", "stone[1, 3] = players[2]"],
    [
      "a table of two axes, columns first",
      "tables: { cell: { one_per: [column, row] } }\nvariables: { stone: { per: cell, type: player } }",
      "cell(3, 1).stone = players[2]",
    ],
  ])("makes a grid of a variable over %s", (_, yaml, step) => {
    expect(drawn(`sets: { row: 1..2, column: 1..3 }\n${yaml}`, [step], { names: ["Ann", "Bo"] }).split("\n")).toEqual([
      "The table",
      "  Stone (row down, column across; P2 is Bo)",
      "     1   2   3",
      "  1  ·   ·   P2",
      "  2  ·   ·   ·",
    ]);
  });

  it("shows the faces in one's own hand, and the backs in another's", () => {
    const text = drawn(CARDS, ["move ace from deck to players[1].hand", "move deck to players[2].hand"]);
    expect(text).toMatch(/Deck +empty[^]*Player 1 +Ace\n +Player 2 +2 face down/);
  });

  it("remembers a card that was shown, for the one who saw it", () => {
    const peek = ["shuffle deck", "show top of deck to players[1]"];
    expect(drawn(CARDS, peek)).toMatch(/Deck +(Ace|King), 2 face down/);
    expect(drawn(CARDS, peek, { viewer: 1 })).toMatch(/Deck +3 face down/);
  });

  it("shows what a screen leaves out: blanks, covered cards, and what the layout draws as nothing", () => {
    const yaml = `${dedent(CARDS)}  heap: { holds: card, seen_by: everyone }
variables: { leader: { type: player }, ready: { per: player, start: false } }
layout: { drawn_as: { heap: stack, leader: nothing } }
`;
    const text = drawn(yaml, ["move ace from deck to heap", "move deck to heap"]);
    expect(text).toMatch(/Leader +nobody[^]*Heap +King ×2, Ace[^]*Player 2 +no +empty/);
  });

  it("keeps what only its owner sees apart, and from everyone else", () => {
    const yaml = "variables: { coins: { per: player, start: 7, seen_by: owner } }";
    expect(drawn(yaml, [])).toBe("Yours\n  Coins  7");
    expect(drawn(yaml, [], { viewer: "onlooker" })).toBe("");
  });

  it("writes a short third index inside the cells, and gives a long one a grid for each value", () => {
    const yaml = (most) =>
      `sets: { row: 1..2, column: 1..2, level: 1..${most} }\nvariables: { n: { per: [row, column, level], start: 0 } }`;
    expect(drawn(yaml(2), ["n[1, 2, 2] = 9"])).toMatch(/N: 1\/2 .*\n.*\n +1 +0\/0 +0\/9\n/);
    expect(drawn(yaml(5), ["n[1, 2, 5] = 9"])).toMatch(/N \(5\) .*\n.*\n +1 +0 +9\n/);
  });

  it("cuts a board that is too wide into blocks, and loses no column", () => {
    const yaml = "sets: { row: 1..2, column: 1..19 }\nvariables: { n: { per: [row, column], start: 7 } }";
    const text = drawn(yaml, [], { stream: { isTTY: true, columns: 40 } });
    const rows = text.split("\n").filter((line) => /^ {2}\d/.test(line));
    expect(Math.max(...rows.map((line) => line.length))).toBeLessThanOrEqual(40);
    expect(rows.join("").match(/7/g)).toHaveLength(38);
  });

  it("lines up names with wide characters and with accents of their own", () => {
    const text = drawn("variables: { coins: { per: player, start: 1 } }", [], { names: ["小明", "Zoe\u0308"] });
    expect(text.split("\n").slice(2)).toEqual(["  小明  1", "  Zoe\u0308   1"]);
  });

  it("keeps a name from steering the terminal", () => {
    const text = drawn("variables: { coins: { per: player, start: 1 } }", [], { names: ["\u001B[2JAnn", "Bo"] });
    expect(text).toContain("\uFFFD[2JAnn");
  });
});
