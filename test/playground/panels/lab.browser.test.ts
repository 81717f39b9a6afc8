import { expect, it } from "vitest";
import { openPlayground, openTab, pickGame } from "../../support/browser.ts";

it("sweeps, stops, audits and tunes in the Lab", async () => {
  const page = await openPlayground({ game: "kuhn-poker", withoutOdds: true });
  const panel = await openTab(page, "Lab");
  const tool = async (name) => {
    await panel.getByRole("button", { name, exact: true }).click();
    return panel.getByRole("region", { name, exact: true });
  };

  const sweep = await tool("Sweep");
  await sweep.getByLabel("Add a value to vary").selectOption("params.bet");
  const values = sweep.getByRole("textbox", { name: "bet (now 1)" });
  await values.fill("3..1");
  await sweep.getByRole("button", { name: "Run the sweep" }).click();
  expect(await sweep.getByRole("alert").textContent()).toContain("3..1 holds no value");

  await values.fill("0, 1");
  await sweep.getByRole("button", { name: "Run the sweep" }).click();
  await sweep.getByRole("img", { name: "Outcomes, by bet" }).waitFor();

  await values.fill("1..400");
  await sweep.getByRole("button", { name: "Run the sweep" }).click();
  await sweep.getByRole("button", { name: "Stop" }).click();
  await expect.poll(() => page.workers().filter((worker) => worker.url().includes("study")).length).toBe(0);
  // The sweep before it is still there. With nothing to bet, nobody can be left out of the showdown.
  expect((await sweep.getByRole("row").nth(1).getByRole("cell").allTextContents()).slice(0, 3)).toEqual([
    "0",
    "0.0%",
    "100.0%",
  ]);

  const audit = await tool("Audit");
  // No bot is trained here, so the panel gets no further than its random bots.
  await audit.getByRole("button", { name: "Audit the game" }).click();
  await audit.getByRole("region", { name: "Who wins" }).waitFor();
  await audit.getByRole("button", { name: "Stop" }).click();
  expect(await audit.getByRole("region", { name: "Not judged" }).textContent()).toContain("stopped first");
  await audit.getByRole("combobox", { name: "Bots" }).selectOption("random");
  await audit.getByRole("button", { name: "Audit the game" }).click();
  const seats = audit.getByRole("region", { name: "A seat's advantage" });
  expect(await seats.textContent()).toContain("Player 1 has an advantage");
  await seats.getByRole("button", { name: "Watch" }).click();
  await page.getByRole("tab", { name: "Table", selected: true }).waitFor();

  await openTab(page, "Lab");
  const tune = await tool("Tune");
  await tune.getByLabel("Target").fill("fold happens at most 1%");
  await tune.getByLabel("Add a value to vary").selectOption("params.bet");
  await tune.getByRole("button", { name: "Find a change" }).click();
  expect(await tune.getByRole("listitem").textContent()).toBe("Bet: 1 → 0");
  await tune.getByRole("button", { name: "Use as a house rule" }).click();
  await tool("Sweep");
  await sweep.getByRole("textbox", { name: "bet (now 0)" }).waitFor();
});

it("solves a game in the Lab, and can be stopped", async () => {
  const page = await openPlayground({ game: "tic-tac-toe", withoutOdds: true });
  const panel = await openTab(page, "Lab");
  await panel.getByRole("button", { name: "Solve", exact: true }).click();
  await panel.getByRole("button", { name: "Solve the game" }).click();
  await panel.getByText("Going through every way to play").waitFor();
  await panel.getByRole("button", { name: "Stop" }).click();
  await expect.poll(() => page.workers().filter((worker) => worker.url().includes("study")).length).toBe(0);

  await pickGame(page, "kuhn-poker");
  await panel.getByRole("button", { name: "Solve the game" }).click();
  expect(await panel.getByRole("region", { name: "What was found" }).textContent()).toContain("-0.0555");
  const queen = panel
    .getByRole("region", { name: "How Player 2 plays" })
    .getByRole("row", { name: /Queen.*chooses bet/ });
  expect(await queen.getByRole("listitem").allTextContents()).toEqual(["67% Pass", "33% Bet"]);
});
