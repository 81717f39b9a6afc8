import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { type PreviewServer, preview } from "vite";
import { afterAll, beforeEach, expect, onTestFinished } from "vitest";
import { CHROMIUM } from "./chromium.ts";
import { needChromium } from "./needs.ts";

// Importing this file makes every test of the importer a browser test. They share one browser and one server.

let browser: Promise<Browser> | undefined;
let server: Promise<PreviewServer> | undefined;

beforeEach(needChromium);

afterAll(async () => {
  await (await browser)?.close();
  await (await server)?.close();
});

/** The built site is served from a sub-path, as a web host might. */
async function siteAddress() {
  server ??= preview({
    configFile: false,
    base: "/some/where/",
    appType: "mpa",
    logLevel: "silent",
    build: { outDir: "dist/playground" },
    preview: { host: "127.0.0.1", port: 0 },
  });
  return (await server).resolvedUrls!.local[0];
}

interface Options extends BrowserContextOptions {
  /** A whole address, such as a share link. The built site if left out. */
  address?: string;
  /** The id of a game to pick. */
  game?: string;
  /** Errors on the console that the test brings about on purpose. */
  expectedErrors?: RegExp;
  /** Called before the page is opened, to listen to all that it does. */
  prepare?: (page: Page) => void;
  /** No games are played for the odds, which saves a core in a test that is not about them. */
  withoutOdds?: boolean;
  /** Bots are trained. Otherwise random ones stand in for good, which saves every core, and makes a table's games repeatable. */
  withTraining?: boolean;
}

function silenceWorkers({ withoutOdds, withTraining }: Options) {
  const isSilent = (url, name) =>
    name === "training" ? !withTraining : withoutOdds && String(url).includes("game.worker");
  const silent = () => Object.assign(new EventTarget(), { postMessage() {}, terminate() {} });
  globalThis.Worker = new Proxy(Worker, {
    construct: (Real, [url, options]) => (isSilent(url, options?.name) ? silent() : new Real(url, options)),
  });
}

/** Opens the playground in a fresh profile. The test fails on any error in it, and on any request to somewhere else. */
export async function openPlayground({
  address,
  game,
  expectedErrors,
  withoutOdds,
  withTraining,
  prepare,
  ...options
}: Options = {}): Promise<Page> {
  browser ??= chromium.launch({
    executablePath: CHROMIUM,
    args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  const url = address ?? (await siteAddress());
  const context = await (await browser).newContext({
    viewport: { width: 1440, height: 900 },
    locale: "en-GB",
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(60_000);

  const faults: string[] = [];
  const site = new URL(".", url).href;
  const isOutside = ({ href, protocol }: URL) => !href.startsWith(site) && !["blob:", "data:"].includes(protocol);
  context.on("request", (request) => {
    if (isOutside(new URL(request.url()))) faults.push(`a request left the site: ${request.url()}`);
  });
  context.on("weberror", (error) => faults.push(error.error().stack ?? error.error().message));
  context.on("console", (message) => {
    if (message.type() === "error" && !expectedErrors?.test(message.text())) faults.push(message.text());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });

  await context.addInitScript(silenceWorkers, { withoutOdds, withTraining });
  const page = await context.newPage();
  prepare?.(page);
  // As if the tab had been on this game before, which saves loading another first.
  if (game)
    await page.addInitScript(
      (id) => location.protocol === "http:" && !history.state && history.replaceState(id, ""),
      game,
    );
  await page.goto(url);
  if (game) await pickGame(page, game);
  return page;
}

export async function pickGame(page: Page, id: string) {
  const picker = page.getByRole("combobox", { name: "Game", exact: true });
  if ((await picker.inputValue()) === id) return;
  await picker.selectOption(id);
  await page.locator(`[data-game="${id}"]`).waitFor();
}

/** Opens Tweak, Edit, Changes, Table or Balance, and gives its panel. */
export async function openTab(page: Page, name: string) {
  const half = page.getByRole("group", { name: "Show", exact: true });
  const isRules = ["Tweak", "Edit", "Changes"].includes(name);
  if (await half.isVisible()) await half.getByRole("button", { name: isRules ? "The rules" : "The game" }).click();
  await page.getByRole("tab", { name, exact: true }).click();
  return page.getByRole("tabpanel", { name, exact: true });
}

/** Shows a file in the editor. `path` is as seen from the game's folder. */
export async function openFile(page: Page, path: string) {
  const picker = (await openTab(page, "Edit")).getByRole("combobox", { name: "File", exact: true });
  await picker.selectOption((await picker.locator(`option[value$="/${path}"]`).first().getAttribute("value"))!);
}
