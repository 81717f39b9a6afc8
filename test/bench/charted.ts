import { cpus } from "node:os";
import type { Locator } from "playwright-core";
import { withBuiltPage } from "./built-page.ts";

// How long after a click on a stepper the built page shows the odds of 10,000 games of Infection², by the page's own clock.

const EDITS = 9;
const TARGET = 1000;

/** Runs in the page. The odds are charted in the frame after they stop being busy. */
function timeEdit(stepper: HTMLElement): Promise<{ first: number; all: number; text: string }> {
  const odds = document.querySelector('[aria-label="The odds"]')!;
  return new Promise((resolve) => {
    let first = 0;
    const start = performance.now();
    const observer = new MutationObserver(() => {
      if (!odds.querySelector(".behind")) first ||= performance.now() - start;
      if (odds.getAttribute("aria-busy") === "true") return;
      observer.disconnect();
      requestAnimationFrame(() => resolve({ first, all: performance.now() - start, text: odds.textContent }));
    });
    stepper.click();
    observer.observe(odds, { attributes: true, subtree: true });
  });
}

async function timeEdits(stepper: Locator, settled: () => Promise<void>): Promise<string> {
  const runs = [];
  for (let edit = 0; edit < EDITS; edit++) {
    await settled();
    const run = await stepper.evaluate(timeEdit);
    if (!run.text.includes("10,000 games each")) throw new Error(`the odds are not of 10,000 games: ${run.text}`);
    runs.push(run);
  }
  const [first, all] = (["first", "all"] as const).map((part) =>
    runs.map((run) => Math.round(run[part])).sort((a, b) => a - b),
  );
  const middle = (EDITS - 1) / 2;
  return `first figures ${first[middle]} ms, all games ${all[middle]} ms (${all[0]} to ${all.at(-1)})`;
}

await withBuiltPage(async (page) => {
  const settled = async () => {
    await page.locator('[aria-label="The odds"][aria-busy="false"]').waitFor();
    await page.getByRole("progressbar", { name: "Games played" }).waitFor({ state: "detached" });
    // A designer looks at the result, and the trial games and the grid have their turn.
    await page.waitForTimeout(1500);
  };
  console.log(
    `From an edit to 10,000 games of Infection² charted, on ${cpus().length} cores. The target is ${TARGET} ms.`,
  );
  console.log(`Medians of ${EDITS} edits, each to rules that the page has not seen.`);
  for (const [tab, card] of [
    ["Table", "Kill"],
    ["Balance", "Protect"],
  ]) {
    await page.getByRole("tab", { name: tab, exact: true }).click();
    console.log(`${tab} tab: ${await timeEdits(page.getByRole("button", { name: `Raise ${card} count` }), settled)}`);
  }
});
