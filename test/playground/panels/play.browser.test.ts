import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openGame } from "../../../cli/files/locate.ts";
import { openPlayground, openTab, pickGame } from "../../support/browser.ts";

const SLOW = 240_000;
const soon = (read) => expect.poll(read, { timeout: 60_000 });

async function openTable(options = {}) {
  const page = await openPlayground(options);
  const table = page.getByRole("tabpanel", { name: "Table", exact: true });
  const button = (name) => table.getByRole("button", { name, exact: true });
  const pick = (name, value) => table.getByRole("combobox", { name, exact: true }).selectOption(value);
  const menu = async (item) => {
    await button("More about this game").click();
    await table.getByRole("button", { name: item }).click();
  };
  const dealFrom = async (seed) => {
    await button("More about this game").click();
    await table.getByRole("textbox", { name: "Seed" }).fill(String(seed));
    await button("Deal from this seed").click();
    await page.keyboard.press("Escape");
  };
  const downloaded = async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), menu("Download the record")]);
    return JSON.parse(readFileSync(await download.path(), "utf8"));
  };
  const openRecord = (record) =>
    table
      .getByLabel("Record to open")
      .setInputFiles({ name: "game.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(record)) });
  /** Replaces the whole text of the open file, as a paste would. */
  const write = async (text) => {
    await openTab(page, "Edit");
    await page.locator(".monaco-editor .view-lines").first().click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.insertText(text);
  };
  const place = () => table.locator(".play-count").textContent();
  const log = () => table.getByRole("log").innerText();
  await button("New game").waitFor();
  return { page, table, button, pick, menu, dealFrom, downloaded, openRecord, write, place, log };
}

/** Six players of Infection², up to Player 1's first turn. They are the Inseminator, and come fourth. */
function infection(characters: string[], ...choices: [number, string][]) {
  const chance = (...results) => results.map((result) => ({ chance: "", result }));
  const steps = [
    ...chance("seat-0", "inseminator", "medic", ...characters),
    ...chance("seat-3", "seat-1", "seat-4", "seat-0", "seat-2"),
    ...choices.map(([seat, option]) => ({ seat, choice: "", option })),
  ];
  return { format: 1, game: "infection2", variants: [], set: [], players: 6, seed: choices.length, index: 0, steps };
}

// In one, Player 2 could lay a second Kill, and secretly does not. In the other they are never asked.
const TWINS = [
  infection(
    ["modified_soldier", "government_agent", "soldier", "occultist", "mad_cultist"],
    [3, "protect"],
    [3, "seat-4"],
    [1, "kill"],
    [1, "seat-4"],
    [1, "stop"],
    [4, "pass"],
  ),
  infection(
    ["government_agent", "modified_soldier", "soldier", "mad_cultist", "occultist"],
    [3, "kill"],
    [3, "seat-4"],
    [1, "hide"],
    [1, "seat-4"],
    [4, "pass"],
  ),
];

/** Moving the mouse is slow, so after this many choices the page's buttons are clicked from within. */
const BY_MOUSE = 6;

async function clickToTheEnd(table: HTMLElement) {
  const clicked: string[] = [];
  const place = () => table.querySelector(".play-count")?.textContent;
  for (let answered; !table.querySelector(".is-over"); await new Promise((resolve) => setTimeout(resolve, 5))) {
    const option = table.querySelector<HTMLElement>("button[data-option]:enabled");
    if (!option || place() === answered) continue;
    answered = place();
    clicked.push(option.dataset.option ?? "");
    option.click();
  }
  return clicked;
}

test("Infection² and Intrigue City are played to the end by clicking", { timeout: SLOW }, async () => {
  const { page, table, button, pick, dealFrom, downloaded, place, log } = await openTable({ withoutOdds: true });
  await pick("Pace", "instant");
  for (const game of ["infection2", "intrigue-city"]) {
    if (game !== "infection2") {
      await pickGame(page, game);
      await table.getByRole("group", { name: /Intrigue City/ }).waitFor();
      await page.getByRole("combobox", { name: "Players" }).selectOption("2");
      await soon(() => table.getByText("Player 3").count()).toBe(0);
    }
    await dealFrom(1);
    await soon(async () => (await downloaded()).seed).toBe(1);
    const clicked: string[] = [];
    const option = table.locator("button[data-option]:enabled").first();
    while (clicked.length < BY_MOUSE) {
      await option.or(button("Play again")).waitFor();
      if (!(await option.count())) break;
      const before = await place();
      clicked.push((await option.getAttribute("data-option")) ?? "");
      await option.click();
      await page.waitForFunction((text) => document.querySelector(".play-count")?.textContent !== text, before);
    }
    clicked.push(...(await table.evaluate(clickToTheEnd)));
    expect(await log()).toContain("Game over");
    const record = await downloaded();
    expect(record.version).toBe(openGame(record).origin.version);
    expect(openGame(record).resume(record).result).toBeDefined();
    expect(clicked.length).toBeGreaterThan(1);
    expect(record.steps.filter(({ seat }) => seat === 0).map((step) => step.option)).toEqual(
      expect.arrayContaining(clicked),
    );
  }
});

test("a seat's view holds no other seat's secret, and people who share the screen get a cover", {
  timeout: SLOW,
}, async () => {
  const { page, table, button, pick, downloaded, openRecord, place, log } = await openTable({ withoutOdds: true });
  await button("Pause").click();
  // Seeds are drawn from 2⁴⁷, so one that could be guessed is as good as impossible.
  const { seed } = await downloaded();
  expect(seed).toBeGreaterThan(1000);
  await button("Seats").click();
  await pick("Player 2", "human");
  await table.getByRole("heading", { name: /Pass the screen/ }).waitFor();
  await page.keyboard.press("Escape");
  expect((await downloaded()).seed).not.toBe(seed);
  await button("Go back to the old deal").click();
  expect((await downloaded()).seed).toBe(seed);
  await button("Seats").click();
  await pick("Player 2", "random");
  await page.keyboard.press("Escape");

  const pagesOf = async (record, moves) => {
    await openRecord(record);
    await soon(place).toBe(`${moves} of ${moves}`);
    const pages = [await table.innerHTML()];
    for (let move = moves - 1; move >= 0; move--) {
      await button("Step back").click();
      await soon(place).toBe(`${move} of ${moves}`);
      pages.push(await table.innerHTML());
    }
    return pages;
  };
  // Both games are opened once first, so that as many lines are set aside either time.
  for (const twin of TWINS) await pagesOf(twin, 3);
  await button("Details").click();
  const [one, other] = [await pagesOf(TWINS[0], 3), await pagesOf(TWINS[1], 3)];
  expect(one[0]).toContain("Inseminator");
  expect(new Set(one).size).toBe(4);
  expect(one).toEqual(other);

  await pick("See it as", "all-seeing");
  const [[whole], [otherWhole]] = [await pagesOf(TWINS[0], 6), await pagesOf(TWINS[1], 5)];
  expect([whole, otherWhole].map((html) => html.includes("Player 2 secretly stops"))).toEqual([true, false]);

  const before = await downloaded();
  await openRecord({ ...TWINS[0], game: "mafia" });
  const refused = table.getByRole("status", { name: "Another game's record" });
  expect(await refused.textContent()).toContain("game.json is a record of mafia, not of infection2.");
  expect(await downloaded()).toEqual(before);

  await openRecord({ ...TWINS[1], bots: ["human", "human", "random", "random", "random", "random"] });
  await soon(place).toBe("5 of 5");
  await pick("See it as", "players");
  await table.getByRole("heading", { name: "Pass the screen to Player 2" }).waitFor();
  expect(await table.innerHTML()).not.toMatch(/Inseminator|Government agent|lays a card/i);
  await button("I am Player 2").click();
  await soon(log).toContain("You are the Government agent");
  expect(await table.innerHTML()).not.toMatch(/Inseminator/i);
  await button("Hide and pass on").dblclick();
  await table.getByRole("heading", { name: "Pass the screen to Player 1" }).waitFor();
  await button("I am Player 1").and(page.locator(":enabled")).press("Enter");
  await button("Pass").waitFor();
  expect(await table.innerHTML()).not.toMatch(/Government agent/i);
});

test("an edit keeps the game's place, and runaway rules never freeze the page", { timeout: SLOW }, async () => {
  const { page, table, button, pick, menu, openRecord, write, place, log } = await openTable();
  const notice = () => table.getByRole("status", { name: "What the edit did" }).innerText();
  await openRecord(TWINS[0]);
  await pick("See it as", "all-seeing");
  await soon(place).toBe("6 of 6");
  await page.getByRole("button", { name: "New house rule" }).click();

  await write("cards: { character: { inseminator: { can: [infect, hide] } } }");
  await soon(notice).toMatch(/after move 6[^]*Infect or Pass[^]*Hide, Infect or Pass/);
  expect(await place()).toBe("6 of 6");

  await write("cards: { character: { modified_soldier: { twice: [] } } }");
  await soon(notice).toContain("do not allow what was played after move 4");
  expect(await place()).toBe("4 of 4");

  await write("cards: { character: { soldeir: { count: 2 } } }");
  await table.locator("[data-stale]").waitFor();
  expect(await place()).toBe("4 of 4");

  const runaway = 'rules: "after lay:\\n  while day > 0:\\n    day = 1"';
  await write(runaway);
  const fault = table.getByRole("alert", { name: "Error in the rules" });
  await soon(() => fault.innerText()).toMatch(/This loop never ends.*house-rule\.yaml:1/);

  // With a budget this large the worker is stuck for a long time, and only ending it lets the next edit through.
  await write(`limits: { steps: 1000000000 }\n${runaway}`);
  await table.getByRole("status", { name: "Still working" }).waitFor();
  await write("name: Mended");
  await soon(place).toBe("6 of 6");
  expect(await fault.count()).toBe(0);

  await button("Why can't I?").click();
  await table.getByRole("region", { name: "Why can't I?" }).getByRole("button", { name: "Kill" }).click();
  await button("card in player.character.can").click();
  await soon(() => page.locator(".monaco-editor .view-lines").first().innerText()).toMatch(/define\scan_use/);
  await button("Why can't I?").click();
  expect(await log()).toMatch(/Player 2 secretly stops\.\s+day\.rules:\d+/);

  await menu("Save as a scenario");
  await soon(() => page.getByRole("dialog").innerText()).toContain("passes, and is now in house-rule.yaml");
});
