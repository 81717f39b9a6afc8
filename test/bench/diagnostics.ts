// Types misspellings into Infection² in the built page, and times each from its last key to the frame that shows its
// squiggle. Run it with `npm run bench:diagnostics`.
import { DISK } from "../../cli/files/disk.ts";
import { load } from "../../dsl/load.ts";
import { ParseCache } from "../../dsl/source/parse-cache.ts";
import { withBuiltPage } from "./built-page.ts";

const TARGET = 150;
const ROUNDS = 10;
/** A fast typist. The word is right until its last key, so the other panels are woken as well. */
const KEY_GAP = 80;
const TYPO = "dayy";
const CASES = [
  { what: "a step in day.rules", file: "day.rules", lead: "after setup: conversions = " },
  { what: "a formula in actions.yaml", file: "actions.yaml", lead: "metrics: { typed: ", tail: " }" },
  { what: "a brace left open in characters.yaml", file: "characters.yaml", lead: "labels: { typed: " },
];

/** Runs in the page. A squiggle never grows by itself, so one as wide as the typo comes from the last key's check. */
function timeToSquiggle(length) {
  const canvas = document.createElement("canvas").getContext("2d");
  const { fontSize, fontFamily } = getComputedStyle(document.querySelector(".view-line"));
  canvas.font = `${fontSize} ${fontFamily}`;
  const letter = canvas.measureText("m").width;
  const keys = [];
  const onKey = (event) => keys.push(event.timeStamp);
  addEventListener("keydown", onKey, true);
  const isMarked = (squiggle) => Math.round(Number.parseFloat(squiggle.style.width) / letter) === length;
  window.timing = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (keys.length < length || ![...document.querySelectorAll(".squiggly-error")].some(isMarked)) return;
      observer.disconnect();
      removeEventListener("keydown", onKey, true);
      // Monaco draws inside an animation frame, so the next task comes after that frame is painted.
      setTimeout(() => resolve(performance.now() - keys.at(-1)));
    });
    observer.observe(document.body, { childList: true, subtree: true });
    setTimeout(() => resolve(Number.POSITIVE_INFINITY), 60_000);
  });
}

const quantile = (times, share) => times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1];

/** The processor time of one check after an edit to day.rules, here in Node, where it can be told apart. */
function cpuOfCheck(memory) {
  const times = Array.from({ length: 30 }, (_, round) => {
    const read = (path) => (path.endsWith("/day.rules") ? `${DISK.read(path)}# ${round}\n` : DISK.read(path));
    const before = process.cpuUsage();
    load({ files: { read, memory }, game: "rules/infection2/game.yaml" });
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  return quantile(times, 0.5);
}

async function typeInto(page, cpuOfPage, { what, file, lead, tail = "" }) {
  const { keyboard } = page;
  const panel = page.getByRole("tabpanel", { name: "Edit", exact: true });
  await panel.getByRole("combobox", { name: "File", exact: true }).selectOption(`infection2/${file}`);
  await panel.getByRole("textbox", { name: /^Rules/ }).focus();
  await keyboard.press("ControlOrMeta+End");
  await keyboard.insertText(lead + tail);
  for (const _ of tail) await keyboard.press("ArrowLeft");
  const [times, cpu] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    await page.waitForTimeout(500);
    await page.evaluate(timeToSquiggle, TYPO.length);
    const before = await cpuOfPage();
    await keyboard.type(TYPO, { delay: KEY_GAP });
    times.push(await page.evaluate(() => window.timing));
    cpu.push(((await cpuOfPage()) - before) / TYPO.length);
    for (const _ of TYPO) await keyboard.press("Backspace");
  }
  await keyboard.insertText("0");
  const [median, worst, perKey] = [quantile(times, 0.5), quantile(times, 1), quantile(cpu, 0.5)].map(Math.round);
  console.log(
    `${what}: median ${median} ms, worst ${worst} ms; ${perKey} ms of processor a key, in all the page's threads`,
  );
  return times;
}

cpuOfCheck();
const [afresh, remembered] = [cpuOfCheck(), cpuOfCheck(new ParseCache())];
console.log(
  `One check takes ${remembered.toFixed(1)} ms of processor, against ${afresh.toFixed(1)} ms if every file is read afresh.`,
);

await withBuiltPage(async (page, browser) => {
  const session = await browser.newBrowserCDPSession();
  const cpuOfPage = async () => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    return processInfo.reduce((sum, { type, cpuTime }) => sum + (type === "renderer" ? 1000 * cpuTime : 0), 0);
  };
  await page.getByRole("tab", { name: "Edit", exact: true }).click();
  await page.locator(".view-line .editor-heading").first().waitFor();
  const times = [];
  for (const each of CASES) times.push(...(await typeInto(page, cpuOfPage, each)));
  const late = times.filter((time) => time > TARGET).length;
  console.log(
    `From the last key to the squiggle: 95% within ${Math.round(quantile(times, 0.95))} ms; ${late} of ${times.length} over the target of ${TARGET} ms.`,
  );
  process.exitCode = quantile(times, 0.95) <= TARGET ? 0 : 1;
});
