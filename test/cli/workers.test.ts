import { describe, expect, it } from "vitest";
import { folderWith } from "../support/command.ts";

describe("simulate --workers", () => {
  it("gives the same figures on any number of threads", () => {
    const { run } = folderWith();
    const [one, three] = [1, 3].map((workers) => ({
      ...run(`simulate infection2 --variant vote --games 301 --seed 4 --workers ${workers} --json`).json(),
      seconds: 0,
    }));
    expect(one.games).toBe(301);
    expect(JSON.stringify(three)).toBe(JSON.stringify(one));
  });

  it("stops at the same game when the rules go wrong", () => {
    const { run } = folderWith({
      "rare.yaml": `
        format: 1
        players: 1
        outcomes: { over: { when: true } }
        rules: |
          rule play:
            let share = 1 / (roll(40) - 1)
      `,
    });
    const [one, two] = [1, 2].map((workers) => run(`simulate rare.yaml --games 2000 --workers ${workers} --json`));
    expect([one.status, two.status, one.json().diagnostics[0].message]).toEqual([1, 1, "this divides 1 by zero"]);
    expect(two.json()).toEqual(one.json());
  });
});
