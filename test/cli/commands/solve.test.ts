import { describe, expect, it } from "vitest";
import { folderWith } from "../../support/command.ts";

describe("solve", () => {
  it("prints the values and the likeliest situations, and says how to get the rest", () => {
    const { stdout } = folderWith().run("solve kuhn-poker --situations 3");
    expect(stdout).toMatch(/Player 1 +-0\.0555/);
    expect(stdout).toMatch(/33% +Player 1's hand: Queen\. Player 2's stake: 1\. +100% +Pass/);
    expect(stdout).toContain("the likeliest 3 of 12 situations. For more, use --situations");
  });

  it("measures a bot", () => {
    expect(folderWith().run("solve kuhn-poker --bots random --json").json()).toMatchObject({
      value: [expect.closeTo(1 / 8, 12), expect.closeTo(-1 / 8, 12)],
      exploitability: expect.closeTo(11 / 24, 12),
      strategy: expect.objectContaining({ length: 12 }),
    });
  });

  it("refuses a large game", () => {
    const { status, stderr } = folderWith().run("solve connect-four");
    expect([status, stderr]).toEqual([1, expect.stringMatching(/too large to solve.*simulate/)]);
  });
});
