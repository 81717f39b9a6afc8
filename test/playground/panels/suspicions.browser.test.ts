import { expect, test } from "vitest";
import { openPlayground, openTab, pickGame } from "../../support/browser.ts";

const soon = (read) => expect.poll(read, { timeout: 60_000 });

test("a seat is shown its suspicions, and search plays on the table and in Balance", { timeout: 240_000 }, async () => {
  const page = await openPlayground({ reducedMotion: "reduce" });
  const table = page.getByRole("tabpanel", { name: "Table", exact: true });
  const toggle = table.getByRole("button", { name: "Suspicions", exact: true });
  const pick = (name, value) => table.getByRole("combobox", { name, exact: true }).selectOption(value);
  const rowsOf = (name) =>
    table
      .getByRole("table", { name: new RegExp(`^${name}$`, "i") })
      .locator("tr")
      .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));
  const chance = (...results) => results.map((result) => ({ chance: "", result }));
  // Player 1 is patient zero and acts first, so all the others are human, and any of them may be the medic.
  const steps = [
    ...chance("seat-0", "undead", "medic", "soldier", "occultist", "alchemist", "medic", "mad_cultist"),
    ...chance("seat-0", "seat-1", "seat-2", "seat-3", "seat-4"),
  ];
  const record = { format: 1, game: "infection2", variants: [], set: [], players: 6, seed: 1, index: 0, steps };
  await table
    .getByLabel("Record to open")
    .setInputFiles({ name: "game.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(record)) });
  await soon(() => table.getByRole("log").innerText()).toContain("You were once the Medic");

  await toggle.click();
  await soon(() => rowsOf("character: faction")).toEqual([
    ["", "human"],
    ...[2, 3, 4, 5, 6].map((seat) => [`Player ${seat}`, "100%"]),
  ]);
  await pick("Secret", "character");
  await soon(async () => (await rowsOf("character")).length).toBe(1 + 8);
  const [, ...medic] = (await rowsOf("character")).find(([name]) => name === "Medic");
  for (const share of medic) expect(Math.abs(Number.parseInt(share, 10) - 100 / 8)).toBeLessThan(8);

  // Player 2 knows only that one of the other five is infected.
  await pick("See it as", "1");
  await pick("Secret", "character.faction");
  await soon(async () => (await rowsOf("character: faction"))[0]).toEqual(["", "human", "infected"]);
  const [, ...others] = await rowsOf("character: faction");
  expect(others.map(([name]) => name)).toEqual([1, 3, 4, 5, 6].map((seat) => `Player ${seat}`));
  for (const [, , share] of others) expect(Math.abs(Number.parseInt(share, 10) - 20)).toBeLessThan(15);

  await pick("See it as", "all-seeing");
  await soon(() => toggle.count()).toBe(0);
  expect(await table.getByRole("region", { name: "Suspicions" }).count()).toBe(0);
  await pickGame(page, "tic-tac-toe");
  await table.getByRole("button", { name: "Details", exact: true }).waitFor();
  expect(await toggle.count()).toBe(0);

  await table.getByRole("button", { name: "Seats", exact: true }).click();
  await pick("Player 1", "search");
  await page.keyboard.press("Escape");
  await pick("Pace", "instant");
  await table.getByRole("button", { name: "Play again", exact: true }).waitFor({ timeout: 60_000 });

  const balance = await openTab(page, "Balance");
  await balance.getByRole("combobox", { name: /^Bots/ }).selectOption("search:50");
  await soon(() => balance.innerText()).toMatch(/Search found a world .* for every one of [\d,]+ decisions/);
});
