import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { safePicture } from "../../../workshop/art.ts";
import { button, servedAddress } from "../../support/app.ts";
import { openPlayground } from "../../support/browser.ts";
import { folderWith } from "../../support/command.ts";
import { hostIn, seatedAt } from "../../support/hosting.ts";
import { cardGame, greyPng, svg } from "../../support/pictures.ts";

const LAYOUT = "pictures: { card: back }, cards: { card: { cost: cost, stats: [power], text: text } }";
const TEXT = "**Gain** {wood} and {mana}, not {nonsense} or <img src=x>.";

/** A server of the test's own, and an SVG that tries to reach it in every way. */
async function bait() {
  const heard: string[] = [];
  const server = createServer((request, response) => response.end(void heard.push(request.url!)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const there = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const picture = svg(
    `<style>@import url(${there}/style);</style><rect width="30" height="20" fill="teal"/><image href="${there}/image"/>
    <script>document.documentElement.id = "ran"; fetch("${there}/script")</script>
    <foreignObject width="9" height="9"><iframe xmlns="http://www.w3.org/1999/xhtml" src="${there}/frame"/></foreignObject>`,
  );
  return { heard, picture };
}

function gallery(picture, names) {
  const rows = names.map((name) => `${name},${names.length > 1 ? 1 : 2},2,5+,"${TEXT}",${name}.svg\n`);
  const { folder, write } = folderWith({
    "game/game.yaml": cardGame(LAYOUT),
    "game/cards.csv": `Name,Count,Cost,Power,Text,Art\n${rows.join("")}`,
  });
  for (const name of names) write(`game/art/${name.toLowerCase()}.svg`, picture);
  write("game/back.png", greyPng(5, 7));
  write("game/icons/mana.png", greyPng(2, 2));
  return folder;
}

const widthOf = (image) => image.evaluate((each) => each.naturalWidth);

async function expectCardDrawn(page) {
  const card = page.locator(".is-near .table-face");
  await expect.poll(() => widthOf(card.locator("img.table-art-picture"))).toBe(30);
  await expect.poll(() => widthOf(card.locator("img.table-icon"))).toBe(2);
  await expect.poll(() => widthOf(page.locator("img.table-back-picture").first())).toBe(5);
  await card.locator('[data-icon="wood"] path[d]').waitFor();
  expect(await card.locator(".table-text").textContent()).toBe("Gain  and , not {nonsense} or <img src=x>.");
  expect(await card.locator(".is-bold").textContent()).toBe("Gain");
  expect(await card.locator(".table-stat").textContent()).toBe("Power5+");
  expect(await card.getAttribute("aria-label")).toContain("Gain wood and mana");
  const text = await card.locator(".table-text").evaluate((box) => ({
    size: Number.parseFloat(getComputedStyle(box).fontSize),
    isWhole: box.scrollHeight <= box.clientHeight + 1,
  }));
  expect(text.isWhole).toBe(true);
  expect(text.size).toBeGreaterThanOrEqual(10);
  return card.locator("img.table-art-picture").evaluate((image) => image.src);
}

async function expectInert(page, address) {
  await page.goto(address);
  expect(await page.evaluate(() => [document.documentElement.localName, document.documentElement.id])).toEqual([
    "svg",
    "",
  ]);
}

test("a phone draws its own card's art and icons, fetches no other card's, and an SVG does nothing there", async () => {
  const { heard, picture } = await bait();
  const host = await hostIn(gallery(picture, ["Ant", "Bee", "Cat", "Dog"]), "game --seed 1");
  const fetched = new Set<string>();
  const page = await openPlayground({
    address: host.join,
    viewport: { width: 390, height: 760 },
    prepare: (blank) =>
      blank.on("request", (request) => request.url().includes("/pictures/") && fetched.add(request.url())),
  });
  await page.getByRole("textbox", { name: "Your name" }).fill("Ann");
  await button(page, "Take a seat").click();
  await button(page, "Leave").waitFor();
  const other = await seatedAt(host, "Bo");
  await button(page, "Start the game").click();
  const address = await expectCardDrawn(page);
  // Its own card, the back and the icon.
  expect(fetched.size).toBe(3);
  expect(new Set(JSON.stringify(other.heard).match(/\w+\.svg/g)).size).toBe(1);
  await expectInert(page, address);
  expect(heard).toEqual([]);
});

test("the playground draws a folder's pictures, and an SVG does nothing there", async () => {
  const { heard, picture } = await bait();
  const address = await servedAddress(join(gallery(picture, ["Ant"]), "game"));
  const page = await openPlayground({ address, viewport: { width: 1280, height: 800 }, withoutOdds: true });
  await expectInert(await page.context().newPage(), await expectCardDrawn(page));
  expect(heard).toEqual([]);
});

test("an SVG that has been made safe does nothing even as a page with no policy, where the designer's own would", async () => {
  const { heard, picture } = await bait();
  const files = { "/safe": safePicture(picture)!.bytes, "/raw": picture };
  const server = createServer(({ url }, response) =>
    response.setHeader("Content-Type", "image/svg+xml").end(files[url!]),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const browser = (await openPlayground({ address: `${site}/safe` })).context().browser()!;
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await expectInert(page, `${site}/safe`);
  expect(heard).toEqual([]);
  await page.goto(`${site}/raw`);
  await expect.poll(() => heard).toEqual(expect.arrayContaining(["/script", "/image", "/style"]));
});

test("an SVG does nothing in print", async () => {
  const { heard, picture } = await bait();
  const { run, read } = folderWith();
  expect(run(["print", join(gallery(picture, ["Ant"]), "game"), "--html-only", "--out", "kit"]).status).toBe(0);
  const page = await (await openPlayground({ withoutOdds: true })).context().newPage();
  await page.setContent(read("kit/cards.html"), { waitUntil: "networkidle" });
  const [, embedded] = /data:image\/svg\+xml;base64,([\w+/=]+)/.exec(read("kit/cards.html"))!;
  expect(Buffer.from(embedded, "base64")).toEqual(Buffer.from(safePicture(picture)!.bytes));
  expect(heard).toEqual([]);
});
