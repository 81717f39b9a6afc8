import { describe, expect, it } from "vitest";
import { SCRATCH } from "../../../interpreter/runtime/scratch.ts";
import { gameFrom } from "../../support/games.ts";
import { generate } from "../../support/generated-code.ts";
import { compareEngines, compareResumed } from "../../support/lockstep.ts";

const ONWARD = "square(ahead.column + right, ahead.row + up)";
const MINE = "ahead is not none and ahead.stone is player";

/** Stones are laid, replaced and lifted at random. What each walk finds, both ways, is folded into `total`. */
function boardGame({ columns = 4, rows = 3, goesOn = MINE, onward = ONWARD, first = "", also = "do nothing" }) {
  const yaml = `sets: { column: 1..${columns}, row: 1..${rows} }
tables: { square: { one_per: [column, row] } }
variables:
  stone: { per: square, type: player }
  open: { per: square, start: true }
  depth: { per: square, start: 1 }
  total: { start: 0 }
limits: { steps: 30000 }
outcomes: { over: { when: true } }`;
  const rules = `rule play:
  for each square where square.row is 1:
    square.stone = players[1]
  repeat 12 times:
    for each player:
      player chooses square
      square.stone = if random(1..5) is 1 then nobody else player
      square.open = random(1..4) > 1
      square.depth = random(1..2)
      total = (total * 7 + walk(player, square, 1, 0) + 3 * walk(player, square, -1, 0)) mod 9973
      total = (total * 7 + walk(player, square, 1, -1) + 3 * walk(player, square, -1, 1)) mod 9973
  check outcomes

define walk(player, start: square, right, up):
  let length = 5
  let ahead = ${first || "square(start.column + right, start.row + up)"}
  while ${goesOn}:
    length += 2
    ${also}
    ahead = ${onward}
  return length + (if ahead is none then 0 else 50 * position(ahead))`;
  return gameFrom({ yaml, rules }).program();
}

/** A new game's code sets the first word of the first line mask, if there is one. */
const hasLineMasks = (program): boolean => generate(program, "random").source.includes(`r[${SCRATCH.lineMasks}]=`);

function expectAgreement(program) {
  const { difference, errors, givenUp } = compareEngines(program, { directed: 1, random: 8 });
  expect(difference).toBeUndefined();
  expect(givenUp).toBeLessThan(4);
  return errors;
}

describe("a walk over a board is a run of bits, and ends where the loop would", () => {
  it.each([
    ["over a player's stones", {}],
    ["over empty squares", { goesOn: "ahead is not none and ahead.stone is nobody" }],
    ["over all but a player's stones", { goesOn: "ahead is not none and ahead.stone is not player" }],
    ["over stones like the first", { goesOn: "ahead is not none and ahead.stone is start.stone" }],
    ["while something is true", { goesOn: "ahead is not none and ahead.open" }],
    ["while something is false", { goesOn: "ahead is not none and not ahead.open" }],
    ["over a number", { goesOn: "ahead is not none and ahead.depth is 1" }],
    ["from the square itself", { first: "start" }],
    ["up to a wall", { goesOn: "ahead is not none and ahead.column is not 3 and ahead.stone is not player" }],
    ["on a board of many words", { columns: 9, rows: 9, goesOn: "ahead is not none and ahead.open" }],
    ["along the longest line", { columns: 30, rows: 2, goesOn: "ahead is not none and ahead.open" }],
  ])("%s", (_, parts) => {
    const program = boardGame(parts);
    expect(hasLineMasks(program)).toBe(true);
    expect(expectAgreement(program)).toBe(0);
  });

  it("in a game that is stopped, copied and resumed", () => {
    expect(compareResumed(boardGame({})).difference).toBeUndefined();
  });
});

describe("a loop that is nearly a walk stays a loop", () => {
  it.each([
    ["if it may step off the board", { goesOn: "ahead.stone is not player" }],
    ["if it goes round in a ring", { onward: "square(ahead.column mod 4 + 1, ahead.row)" }],
    ["if two ways meet", { onward: "square(ahead.column + 1, 1)" }],
    ["if it asks two things", { goesOn: `${MINE} and ahead.open` }],
    ["if it compares with its count", { goesOn: "ahead is not none and ahead.depth is not length" }],
    ["if it adds up what it passes", { also: "length += ahead.depth" }],
    ["if it has another way out", { also: "if length > 7:\n      return 0" }],
    ["if a step can go wrong", { also: "let share = 12 / (ahead.column - 2)" }],
    ["if its line is too long", { columns: 31, rows: 1, onward: "square(ahead.column + 1, 1)" }],
  ])("%s", (_, parts) => {
    const program = boardGame(parts);
    expect(hasLineMasks(program)).toBe(false);
    expectAgreement(program);
  });
});
