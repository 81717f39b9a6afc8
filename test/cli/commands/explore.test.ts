import { describe, expect, it } from "vitest";
import { folderWith } from "../../support/command.ts";

describe("explore", () => {
  it("prints the counts of a small game as JSON, and its odds as fractions for people", () => {
    const { run } = folderWith();
    expect(run("explore kuhn-poker --json").json()).toMatchObject({
      terminals: 30,
      decisions: 24,
      informationStates: 12,
      metrics: { first_payoff: expect.closeTo(1 / 8, 12) },
    });
    expect(run("explore kuhn-poker").stdout).toMatch(/first_payoff +0\.1250 +1\/8/);
  });

  it("refuses a tree that is too large, and points to --depth and simulate", () => {
    const { status, stderr } = folderWith().run("explore infection2");
    expect([status, stderr]).toEqual([1, expect.stringMatching(/10,000,000 positions.*--depth.*simulate/)]);
  });
});
