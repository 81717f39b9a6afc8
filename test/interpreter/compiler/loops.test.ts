import { describe, expect, it } from "vitest";
import { gameFrom } from "../../support/games.ts";
import { generate } from "../../support/generated-code.ts";
import { compareEngines, compareResumed } from "../../support/lockstep.ts";

/** `steps` are taken six times, each with stalls opened and stocked afresh. */
function market(steps: string, stalls = 12) {
  const yaml = `sets: { stall: 1..${stalls} }
variables:
  open: { per: stall, start: false }
  stock: { per: stall, start: 0 }
  total: { start: 0 }
outcomes: { over: { when: true } }`;
  const rules = `rule play:
  repeat 6 times:
    let odds = random(1..4)
    for each stall:
      open[stall] = random(1..3) < odds
      stock[stall] = random(0..5)
    trade(odds)
  check outcomes

rule trade(odds: number):
  ${steps.replaceAll("\n", "\n  ")}

rule haggle(stall):
  players[1] chooses price from 0..stock[stall]
  total = (total * 3 + price + stall) mod 9973

define worth(stall):
  let found = stall
  repeat stock[stall] times:
    found = (found * 5 + stock[stall]) mod 11
  return found`;
  return gameFrom({ yaml, rules }).program();
}

const sourceOf = (program): string => generate(program, "random").source;
const loopsIn = (program): number => sourceOf(program).split("for(;;)").length - 1;
/** The next turn is found by clearing the bits up to this one's. */
const skipsTurns = (program): boolean => sourceOf(program).includes("(-2)<<");

function errorsInAgreement(program): number {
  const { difference, errors, givenUp } = compareEngines(program, { directed: 1, random: 10 });
  expect(difference).toBeUndefined();
  expect(givenUp).toBeLessThan(4);
  return errors;
}

const HAGGLING = "for each stall:\n  if open[stall]:\n    haggle(stall)";

describe("a loop skips the turns in which it would do nothing", () => {
  it.each([
    ["where a test fails", HAGGLING],
    ["where a test holds", "for each stall:\n  if open[stall]:\n    do nothing\n  else:\n    haggle(stall)"],
    ["where either half of a test fails", HAGGLING.replace("if ", "if stock[stall] > 1 and ")],
    ["where half of a test is the same for all", HAGGLING.replace("if ", "if odds > 2 and ")],
    ["where half of a test changes as it goes", HAGGLING.replace("if ", "if total > 3 * stall - 9 and ")],
    ["until it is stopped", `${HAGGLING}\n    if total mod 3 is 0:\n      stop repeating`],
    [
      "in a search",
      "total += if any(open[stall] and worth(stall) * worth(13 - stall) > 30 for each stall) then 1 else 0",
    ],
    ["in a count", "total += count(stall where open[stall] and worth(stall) > worth(13 - stall))"],
  ])("%s", (_, steps) => {
    const program = market(steps);
    expect(skipsTurns(program)).toBe(true);
    expect(errorsInAgreement(program)).toBe(0);
  });

  it("in a game that is stopped, copied and resumed", () => {
    expect(compareResumed(market(HAGGLING)).difference).toBeUndefined();
  });
});

describe("a loop takes every turn", () => {
  it.each([
    ["if a turn can change a later one's test", `${HAGGLING}\n    open[13 - stall] = total mod 2 is 0`],
    ["if it does something either way", `${HAGGLING}\n  else:\n    total += 1`],
    ["if it counts them", `let seen = 0\n${HAGGLING}\n    total += seen\n  seen += 1`],
    ["if one that fails the test ends it", `${HAGGLING}\n  else:\n    stop repeating`],
    [
      "if its test is of a local that it changes",
      `let last = 0\n${HAGGLING}\n    last = stall + 2`.replace("open[stall]", "stall > last"),
    ],
  ])("%s", (_, steps) => {
    const program = market(steps);
    expect(skipsTurns(program)).toBe(false);
    expect(errorsInAgreement(program)).toBe(0);
  });

  it("if one that fails the test can still go wrong", () => {
    const program = market(`${HAGGLING}\n  let share = 60 / (stock[stall] + stall - 1)`);
    expect(skipsTurns(program)).toBe(false);
    expect(errorsInAgreement(program)).toBeGreaterThan(0);
  });
});

describe("a loop of short turns that only reads is written out", () => {
  const SUM = "total = (total + sum(stock[stall] * stall for each stall)) mod 9973";
  it.each([
    [64, 0],
    [65, 1],
  ])("for %i items, leaving %i loops", (stalls, loops) => {
    const program = market(SUM, stalls);
    expect(loopsIn(program) - loopsIn(market("total += odds", stalls))).toBe(loops);
    expect(errorsInAgreement(program)).toBe(0);
  });
});

describe("a long search does without branches", () => {
  const breaksIn = (steps: string): number => sourceOf(market(steps, 10)).split("break").length;
  const search = (test: string): string => `total += if any(${test} for each stall) then 1 else 0`;
  it.each([
    ["if each test could go either way", "stock[stall] * 3 + odds > stock[11 - stall] + 14", true],
    ["unless each is of one number among many", "stock[stall] * 3 + odds is stock[11 - stall] + 14", false],
  ])("%s", (_, test, isBranchless) => {
    expect(breaksIn(search(test)) === breaksIn("total += odds")).toBe(isBranchless);
    expect(errorsInAgreement(market(search(test), 10))).toBe(0);
  });
});
