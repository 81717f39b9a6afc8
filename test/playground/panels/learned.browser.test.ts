import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { percent } from "../../../workshop/format.ts";
import { openPlayground, openTab } from "../../support/browser.ts";
import { folderWith } from "../../support/command.ts";
import { gameAt } from "../../support/games.ts";

const BOT = "learned:10";

/** Notes every caption that the outcomes have had, and counts the trainings that are begun for two players in Balance. */
function spy() {
  const seen = Object.assign(globalThis, { captions: new Set(), begun: 0 });
  new MutationObserver(() =>
    seen.captions.add(document.querySelector('[aria-label="Outcomes"] figcaption')?.textContent?.split(" · ")[2]),
  ).observe(document, { subtree: true, childList: true, characterData: true });
  Worker.prototype.postMessage = new Proxy(Reflect.get(Worker.prototype, "postMessage"), {
    apply(post, worker, args) {
      const course = args[0]?.args?.[0]?.course;
      if (course?.players === 2 && course.strength === 10) seen.begun++;
      return Reflect.apply(post, worker, args);
    },
  });
}

async function balanceOfLearnt(page: Page) {
  const panel = await openTab(page, "Balance");
  await panel.getByRole("combobox", { name: "Games" }).selectOption("1000");
  await panel.getByRole("combobox", { name: "Bots" }).selectOption(BOT);
  return panel;
}

async function damageCache() {
  const done = (request: IDBRequest) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const store = (await done(indexedDB.open("houserules-trainings")))
    .transaction("entries", "readwrite")
    .objectStore("entries");
  for (const [at, key] of (await done(store.getAllKeys())).entries())
    await done(store.put(at % 2 ? "nonsense" : (await done(store.get(key))).slice(0, 99), key));
}

test("learnt figures are provisional after a tweak, then settle on the command's, with any cache", async () => {
  const flags = `simulate kuhn-poker --bots ${BOT} --games 1000 --set params.bet=3 --json`;
  const { outcomes, trainings } = folderWith().run(flags).json();
  const { share, low, high } = outcomes.showdown;
  const settled = `Showdown, Your rules: ${percent(share)} (${percent(low)} to ${percent(high)})`;

  const page = await openPlayground({
    game: "kuhn-poker",
    withTraining: true,
    prepare: (blank) => void blank.addInitScript(spy),
  });
  const balance = await balanceOfLearnt(page);
  const byTraining = balance.getByRole("figure", { name: "Training by training" });
  await byTraining.waitFor();
  const bet = (await openTab(page, "Tweak")).getByRole("textbox", { name: "Bet", exact: true });
  const expectSettled = async () => {
    await balance.getByRole("figure", { name: "Outcomes" }).getByRole("button", { name: settled }).waitFor();
    const row = byTraining.getByRole("table", { name: "Your rules" }).getByRole("row", { name: "Showdown" });
    const cells = await row.getByRole("cell").allTextContents();
    expect(cells.slice(1)).toEqual(trainings.map((each) => percent(each.outcomes.showdown)));
  };
  for (const value of ["2", "3"]) {
    await bet.fill(value);
    await bet.press("Enter");
    await balance.getByRole("region", { name: "Training" }).waitFor();
  }
  await expectSettled();
  expect(await page.evaluate(() => [...globalThis.captions])).toContain(`${BOT} bots (provisional)`);

  const bars = await balance.getByRole("button", { name: /^First payoff -?\d+, Your rules.*Watch/ }).all();
  const payoffs = await Promise.all(
    bars.map(async (bar) => Number(/-?\d+/.exec((await bar.getAttribute("aria-label"))!))),
  );
  expect(payoffs.length).toBeGreaterThan(1);
  const table = page.getByRole("tabpanel", { name: "Table", exact: true });
  for (const chips of payoffs) {
    await openTab(page, "Balance");
    await balance.getByRole("button", { name: `First payoff ${chips}, Your rules` }).click();
    await table.getByText(`First payoff: ${chips} · Your rules · 2 players · ${BOT} bots, training`).waitFor();
    await table.getByRole("slider", { name: "Move" }).press("End");
    await table.getByRole("button", { name: "More about this game" }).click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      table.getByRole("button", { name: "Download the record" }).click(),
    ]);
    const record = JSON.parse(readFileSync(await download.path(), "utf8"));
    const { result } = gameAt("kuhn-poker", { set: { "params.bet": 3 } }).resume({ ...record, version: undefined });
    expect(result?.metrics.first_payoff).toBe(chips);
  }

  for (const [harm, begun] of [
    [() => {}, 0],
    [damageCache, 8],
  ]) {
    await page.evaluate(harm);
    await page.reload();
    await balanceOfLearnt(page);
    await expectSettled();
    expect(await page.evaluate(() => globalThis.begun)).toBe(begun);
  }
});

test("the table says who plays until its bots are ready, and the Lab trains in workers of its own", async () => {
  const page = await openPlayground({ game: "kuhn-poker", withTraining: true });
  const table = page.getByRole("tabpanel", { name: "Table", exact: true });
  const status = () => table.getByRole("status", { name: "Bots" }).textContent();
  await expect.poll(status).toBe("Random bots play until the practised ones have learnt the game.");
  await expect.poll(status).toBe("The bots are practised.");
  await table.getByRole("button", { name: "Seats", exact: true }).click();
  await table.getByRole("combobox", { name: "Player 2", exact: true }).selectOption("easy");
  await expect.poll(status).toBe("The bots are easy.");
  await page.keyboard.press("Escape");

  const lab = await openTab(page, "Lab");
  await lab.getByRole("button", { name: "Solve", exact: true }).click();
  await lab.getByRole("combobox", { name: "Play" }).selectOption(BOT);
  await lab.getByRole("button", { name: "Measure the bot" }).click();
  const { exploitability } = folderWith().run(`solve kuhn-poker --bots ${BOT} --json`).json();
  await lab.getByText(`Exploitability: ${exploitability.toFixed(6)}.`).waitFor();
});
