import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import { button, fromMenu, servedAddress, upload } from "../support/app.ts";
import { openPlayground, openTab } from "../support/browser.ts";
import { folderWith } from "../support/command.ts";
import { hostIn } from "../support/hosting.ts";
import { svg } from "../support/pictures.ts";
import { fencesOf } from "./pages.ts";

/** Takes the picture of that name. */
export type Shoot = (name: string, subject: Page | Locator) => Promise<void>;

const FILE = "house-rule.yaml";
const LAPTOP = { width: 1280, height: 780 };
const PHONE = { viewport: { width: 390, height: 760 }, isMobile: true, hasTouch: true };
const PAPER = { width: 840, height: 840 };

/** The guide's house rule, which every picture shows: as its clicks leave it, and when it is finished. */
const [TWEAKED, FINISHED] = fencesOf("docs/house-rules.md")
  .filter(({ marks }) => marks.join(" ") === `yaml file ${FILE}`)
  .map(({ body }) => body);

/** Runs in the page, which picks the seed of a new game at random. */
function fixSeed() {
  crypto.getRandomValues = (words) => Object.assign(words, [0, 3]);
}

/** Does as the guide says, in an empty folder. */
async function playgroundWithHouseRule() {
  const folder = join(folderWith().folder, "my-rules");
  mkdirSync(folder);
  const prepare = (blank: Page) => void blank.addInitScript(fixSeed);
  const page = await openPlayground({ address: await servedAddress(folder), viewport: LAPTOP, prepare });
  const saved = () => readFileSync(join(folder, FILE), "utf8");
  await page.getByRole("combobox", { name: "Pace" }).selectOption("instant");
  await button(page, "Lower Infect count").dblclick();
  await page.getByRole("checkbox", { name: /Occultist.*hide/i }).click();
  await expect.poll(saved).toBe(TWEAKED);

  await page.getByRole("tabpanel", { name: "Tweak" }).getByText(FILE).click();
  await page.locator(".monaco-editor .view-lines", { hasText: "occultist" }).click();
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), FINISHED);
  for (const keys of ["a", "v", "Home"]) await page.keyboard.press(`ControlOrMeta+${keys}`);
  await expect.poll(saved).toBe(FINISHED);
  return page;
}

async function playground(shoot: Shoot) {
  const page = await playgroundWithHouseRule();
  const shootHalf = async (name: string, half: string, height: number) => {
    await page.setViewportSize({ ...LAPTOP, height });
    await page.mouse.move(0, 0);
    await shoot(name, page.getByRole("region", { name: half, exact: true }));
  };

  await page.locator('[aria-label="The odds"][aria-busy="false"]', { hasText: "+" }).waitFor();
  // The same deal again, without the note about the edit that covers the far seats.
  await button(page, "New game").click();
  await page.getByText("Replayed by the new rules").waitFor({ state: "hidden" });
  await page.getByText("Which action?").first().waitFor();
  await (await openTab(page, "Tweak")).getByText(FILE).scrollIntoViewIfNeeded();
  await page.mouse.move(0, 0);
  await shoot("play", page);

  const charts = await openTab(page, "Balance");
  await charts.getByRole("combobox", { name: "Bots" }).selectOption("random");
  await charts.getByText("By number of players").waitFor();
  await page.getByRole("progressbar", { name: "Games played" }).waitFor({ state: "detached" });
  await shootHalf("balance", "The game", 890);

  const lab = await openTab(page, "Lab");
  await button(page, "Sweep").click();
  await lab.getByLabel("Add a value to vary").first().selectOption("cards.action.infect.count");
  await lab.getByRole("textbox", { name: /now 1/ }).fill("0..4");
  await button(page, "Run the sweep").click();
  await lab.getByRole("img", { name: /^Outcomes, by/ }).waitFor();
  await shootHalf("lab", "The game", 726);

  const print = await openTab(page, "Print");
  await button(page, "Tonight").click();
  await print.frameLocator("iframe").getByRole("heading", { name: "What is different tonight" }).waitFor();
  await shootHalf("print", "The game", 640);

  await page.getByRole("separator", { name: "Width of the rules" }).hover();
  await page.mouse.down();
  await page.mouse.move(780, 300);
  await page.mouse.up();
  await shootHalf("tweak", "The rules", 960);

  await openTab(page, "Edit");
  await page.locator(".monaco-editor .view-lines", { hasText: "eliminate" }).waitFor();
  await shootHalf("edit", "The rules", 560);

  const changes = await openTab(page, "Changes");
  await changes.getByText("3 → 1").waitFor();
  await changes.locator(".line-insert").first().waitFor();
  await shootHalf("changes", "The rules", 700);
}

async function phones(shoot: Shoot) {
  const host = await hostIn(
    folderWith({ [FILE]: FINISHED }).folder,
    `infection2 --variant ${FILE} --players 5 --seed 3`,
  );
  const pages = [];
  for (const name of ["Ann", "Bo", "Cleo"]) {
    const page = await openPlayground({ address: host.join, ...PHONE });
    await page.getByRole("textbox", { name: "Your name" }).fill(name);
    await button(page, "Take a seat").tap();
    await button(page, "Leave").waitFor();
    pages.push(page);
  }
  await pages[0].getByText("Cleo").waitFor();
  await shoot("phone-lobby", pages[0]);

  await button(pages[0], "Start the game").tap();
  const asked = await Promise.any(
    pages.map((page) =>
      page
        .getByText("Which action?")
        .first()
        .waitFor()
        .then(() => page),
    ),
  );
  await shoot("phone-game", asked);
}

async function kit(shoot: Shoot) {
  const { run, read } = folderWith({ [FILE]: FINISHED });
  run(`print infection2 --variant ${FILE} --html-only`);
  const site = await openPlayground({ withoutOdds: true, viewport: PAPER });
  const page = await site.context().newPage();
  await page.setContent(read("print/cards.html"));
  await shoot("kit-cards", page);
  await page.setContent(read("print/rulebook.html"));
  await shoot("kit-rulebook", page);
}

const SAWMILL = `<rect width="30" height="20" fill="#bfe0f0"/><path d="M0 13q8-5 15-1t15-2v10H0z" fill="#6a9a4a"/>
  <path d="M10 16V9h10v7z" fill="#b5793f"/><path d="m9 9 6-4 6 4z" fill="#7a3b2a"/><circle cx="20" cy="14" r="3" fill="#5b4630"/>`;

async function art(shoot: Shoot) {
  const { folder, write } = folderWith();
  for (const { marks, body } of fencesOf("docs/art.md")) if (marks[1] === "file") write(marks[2], body);
  write("market/sawmill.svg", svg(SAWMILL));
  const host = await hostIn(folder, "market --seed 1");
  const page = await openPlayground({ address: host.join, viewport: { width: 700, height: 680 } });
  await page.getByRole("textbox", { name: "Your name" }).fill("Ann");
  await button(page, "Take a seat").click();
  await button(page, "Start the game").click();
  await page.locator(".is-near .table-icon path[d]").first().waitFor();
  await page.waitForFunction(() => [...document.images].every((image) => image.complete));
  await shoot("art", page.locator(".table-room"));
}

const HILLS = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 80"><path fill="#bfe0f2" d="M0 0h100v80H0z"/>
<circle cx="66" cy="20" r="9" fill="#f7d774"/><path fill="#8ba3b8" d="M0 52 28 18l22 26 14-12 36 28v20H0z"/>
<path fill="#5d9c59" d="M0 58q30-16 56-2t44-4v28H0z"/><path fill="#3c7a4a" d="M0 72q50-20 100 0v8H0z"/></svg>`;

/** One card in each template, side by side. */
async function cardTemplates(shoot: Shoot) {
  const templates = ["text", "art", "tile", "landscape"];
  const row = "Bear,3,Big beast,+2,5,**Forage.** Gain 2 {honey}.,Never between a mother and her cub.";
  const places = "cost: cost, type: sort, stats: [attack, health], text: power, flavour: saying";
  const game = [
    "format: 1\nname: Woodland\nplayers: 2\noutcomes: { over: }\nrules: |\n  rule play:\n    end with over\ncards:",
    ...templates.map((id) => `  ${id}: { from: bear.csv }`),
    "layout:\n  icons: { text.bear: bear }\n  faces: { tile: [] }\n  cards:",
    ...templates.map((id) => `    ${id}: { template: ${id}, ${id === "tile" ? "cost: cost, text: power" : places} }`),
    "  pictures: { art.bear: hills.svg, tile.bear: hills.svg, landscape.bear: hills.svg }",
  ];
  const sheet = `Name,Cost,Sort,Attack,Health,Power,Saying,Count\n${row},1\n`;
  const { run, read } = folderWith({ "game.yaml": game.join("\n"), "bear.csv": sheet, "hills.svg": HILLS });
  expect(run("print . --html-only --fronts-only").status).toBe(0);
  const site = await openPlayground({ withoutOdds: true, viewport: { width: 1150, height: 365 } });
  const page = await site.context().newPage();
  await page.setContent(read("print/cards.html"));
  const inOneRow = `body { align-items: center; display: flex; gap: 12px; height: 100vh; justify-content: center; }
    .sheet, .cards { content-visibility: visible; display: contents; } .cuts, .margin { display: none; }
    .card { border-radius: 3mm; rotate: none !important; }`;
  await page.addStyleTag({ content: inOneRow });
  await shoot("card-templates", page);
}

async function starting(shoot: Shoot) {
  const sheet = `Title,Qty,Cost,Type,Rules,Image
High Pasture,6,1,Land,Gain 1 {wheat} each turn.,hills.svg
Sawmill,3,3,Building,Turn 1 {wood} into 2 {coin}.,sawmill.svg
Mountain Pass,2,X,Land,Move X spaces.,hills.svg
`;
  const page = await openPlayground({ withoutOdds: true, game: "pig", viewport: { width: 1080, height: 580 } });
  await button(page, "Start a game").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose files…").click()]);
  const files = Object.entries({ "valley.csv": sheet, "hills.svg": HILLS, "sawmill.svg": svg(SAWMILL) });
  await chooser.setFiles(files.map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })));
  await page.frameLocator(".start iframe").getByText("Mountain Pass").waitFor();
  await page.mouse.move(0, 0);
  await shoot("start", page.getByRole("dialog"));
}

async function pictureList(shoot: Shoot) {
  const page = await openPlayground({ withoutOdds: true, game: "pig", viewport: { width: 760, height: 600 } });
  const skies = { "sawmill.svg": "#bfe0f0", "sawmill-at-dusk.svg": "#f0b98a", "sawmill-by-night.svg": "#2b3560" };
  for (const [name, sky] of Object.entries(skies)) await upload(page, name, svg(SAWMILL.replace("#bfe0f0", sky)));
  await fromMenu(page, "Files", "Pictures…");
  await page.getByRole("dialog").locator("img").nth(2).waitFor();
  await shoot("picture-list", page.getByRole("dialog"));
}

async function trainings(shoot: Shoot) {
  const page = await openPlayground({ game: "kuhn-poker", viewport: LAPTOP, withTraining: true });
  const balance = await openTab(page, "Balance");
  await balance.getByRole("combobox", { name: "Bots" }).selectOption("learned:10");
  const card = balance.getByRole("figure", { name: "Training by training" });
  await card.getByText("10,000 games").waitFor();
  await shoot("trainings", card);
  await page.close();
}

async function chances(shoot: Shoot) {
  const page = await openPlayground({ game: "infection2", viewport: LAPTOP, withTraining: true });
  const table = await openTab(page, "Table");
  await table.getByRole("combobox", { name: "Pace" }).selectOption("instant");
  const { run, read } = folderWith();
  run("play infection2 --humans 0 --bots random --seed 3 --save game.json");
  const file = { name: "game.json", mimeType: "application/json", buffer: Buffer.from(read("game.json")) };
  await table.getByLabel("Record to open").setInputFiles(file);
  await table.getByRole("button", { name: "Turning points" }).click();
  await page.getByRole("dialog").getByRole("img").waitFor({ timeout: 300_000 });
  await shoot("chances", page.getByRole("dialog"));
  await page.close();
}

async function report(shoot: Shoot) {
  const { run, read } = folderWith();
  run("audit infection2 --html report.html");
  const site = await openPlayground({ withoutOdds: true, viewport: { width: 800, height: 660 } });
  const page = await site.context().newPage();
  await page.setContent(read("report.html"));
  await shoot("report", page);
}

export const SCENES = [report, chances, trainings, starting, art, pictureList, playground, phones, kit, cardTemplates];
