import { expect, it } from "vitest";
import { folderWith } from "../../support/command.ts";
import { STONES } from "../small-games.ts";

it("gives the same figures and count of searches whatever the threads", () => {
  const { run } = folderWith({});
  const flags = ["simulate", "kuhn-poker", "--bots", "search:20,random", "--json"];
  const [one, two] = ["1", "2"].map((workers) => ({ ...run([...flags, "--workers", workers]).json(), seconds: 0 }));
  expect(two).toEqual(one);
  expect(one).toMatchObject({ games: 100, bots: ["search:20", "random"], searches: { withoutWorld: 0 } });
  // The first player decides once or twice in every game.
  expect(one.searches.decisions).toBeGreaterThanOrEqual(100);
  expect(one.searches.decisions).toBeLessThanOrEqual(200);
});

it("says in words how often search found a world, and refuses a strength that is no count", () => {
  const { run } = folderWith({});
  const simulate = (bots) => run(["simulate", "tic-tac-toe", "--games", "2", "--bots", bots]);
  expect(simulate("search:20").stdout).toMatch(/Search found a world .* for every one of \d+ decisions\./);
  expect(simulate("search:fast")).toMatchObject({ status: 2, stderr: expect.stringContaining("is not a strength") });
});

it("lets an expectation name a strength", () => {
  // Taking 3 of 8 wins by force, where a random player would win 3 games in 4.
  const game = `${STONES.replace("stones: 9", "stones: 8")}  balance:\n    skill: with search:200, random bots player 1 wins at least 90% of 60 games\n`;
  const { status, stdout } = folderWith({ "stones.yaml": game }).run([
    "test",
    "stones.yaml",
    "--games",
    "0",
    "--verbose",
  ]);
  expect(stdout).toMatch(/✓.*search:200/);
  expect(status).toBe(0);
});
