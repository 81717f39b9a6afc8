import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { beforeEach, describe, expect, it } from "vitest";
import { folderWith } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { needChromium } from "../../support/needs.ts";
import { pagesOf } from "../../support/pdf.ts";
import { pixelsOf, plainPng } from "../../support/printing.ts";

const GAME = `
  format: 1
  name: Città
  players: 2
  cards: { card: { ace: { count: 3 }, king: { count: 1 } } }
  outcomes: { done: }
  rules: |
    rule play:
      "Stop at once."
      end with done
`;

function gaps(places: number[]) {
  const sorted = [...new Set(places.map((place) => place.toFixed(2)))].map(Number).sort((a, b) => a - b);
  return sorted.slice(1).map((place, at) => place - sorted[at]);
}

/** A card is drawn as several rectangles in one place. */
function boxesOn({ boxes }, width, height) {
  const found = boxes.filter((box) => Math.abs(box.width - width) < 0.3 && Math.abs(box.height - height) < 0.3);
  return found.filter((box, at) => !found.slice(0, at).some(({ x, y }) => Math.hypot(box.x - x, box.y - y) < 1));
}

function chunksOf(png: Buffer) {
  const chunks = {};
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
    const chunk = png.subarray(at + 4, at + 8 + png.readUInt32BE(at));
    expect(png.readUInt32BE(at + 4 + chunk.length)).toBe(crc32(chunk));
    chunks[chunk.toString("latin1", 0, 4)] = chunk.subarray(4);
  }
  return chunks as Record<string, Buffer>;
}

describe("print, with a Chromium", () => {
  beforeEach(needChromium);

  it.each([
    ["a4", 210, 297],
    ["letter", 215.9, 279.4],
  ])("makes cards of 63 × 88 mm on %s, with their backs behind them", (paper, width, height) => {
    const { run, folder } = folderWith({ "game.yaml": GAME });
    const { notes, files, decks } = run(
      `print . --out kit --paper ${paper} --set cards.card.king.count=2 --json`,
    ).json();
    expect(notes).toEqual([]);
    const read = (file) => readFileSync(join(folder, "kit", file));
    const [fronts, backs, ...others] = pagesOf(read("cards.pdf"));
    expect(others).toEqual([]);
    expect([fronts.width, fronts.height]).toEqual([expect.closeTo(width, 0), expect.closeTo(height, 0)]);

    const cuts = fronts.lines.filter(([x, y, toX, toY]) => Math.abs(Math.hypot(toX - x, toY - y) - 5) < 0.05);
    const [upright, level] = [0, 1].map((axis) => cuts.filter((cut) => Math.abs(cut[axis] - cut[axis + 2]) < 0.01));
    expect(gaps(upright.map(([x]) => x))).toEqual([63, 63, 63].map((length) => expect.closeTo(length, 1)));
    expect(gaps(level.map(([, y]) => y))).toEqual([88, 88, 88].map((length) => expect.closeTo(length, 1)));

    const cardsOn = (page) => boxesOn(page, 63, 88);
    expect(cardsOn(fronts)).toHaveLength(5);
    expect(cardsOn(backs).map(({ x, y }) => [x, y])).toEqual(
      cardsOn(fronts).map(({ x, y }) => [expect.closeTo(width - 63 - x, 0), expect.closeTo(y, 1)]),
    );

    expect(pagesOf(read("tonight.pdf"))).toHaveLength(1);
    const [{ face, across, down }] = decks;
    expect(files).toContain(`kit/tabletop-simulator/${face}`);
    const png = read(`tabletop-simulator/${face}`);
    expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([400 * across, 560 * down]);
  });

  it("makes an image of each card at 300 dpi, whose picture runs on into the bleed", () => {
    const layout = "  layout: { pictures: { card: back.png }, cards: { card: { size: 2.5 x 3.5 in } } }\n";
    const { run, folder } = folderWith({ "game.yaml": GAME + layout });
    // So large that it is brought down to size on the way.
    writeFileSync(join(folder, "back.png"), Buffer.concat([plainPng(1400, 1900, [0, 0, 255]), Buffer.alloc(200_000)]));
    const { images, notes } = run("print . --out kit --images --bleed 3.175 --json").json();
    expect([notes, images]).toEqual([
      [],
      [
        { key: "cards.card.ace", name: "Ace", copies: 3, front: "card-ace.png", back: "card-back.png" },
        { key: "cards.card.king", name: "King", copies: 1, front: "card-king.png", back: "card-back.png" },
      ],
    ]);
    const read = (file) => readFileSync(join(folder, "kit", file));
    const { IHDR, pHYs } = chunksOf(read("card-images/card-back.png"));
    // 2.75 × 3.75 inches, and 300 dots in 0.0254 metres.
    expect([IHDR.readUInt32BE(0), IHDR.readUInt32BE(4)]).toEqual([825, 1125]);
    expect([pHYs.readUInt32BE(0), pHYs.readUInt32BE(4), pHYs[8]]).toEqual([11811, 11811, 1]);
    const colourAt = pixelsOf(read("card-images/card-back.png"));
    const blue = [0, 0, 255].map((channel) => expect.closeTo(channel, -1));
    expect([colourAt(0, 0), colourAt(824, 1124)]).toEqual([blue, blue]);
    expect(read("cards.html").length).toBeLessThan(100_000);
    expect(
      read("cards.pdf")
        .toString("latin1")
        .match(/\/Subtype \/Image/g),
    ).toHaveLength(1);

    const [fronts, backs] = pagesOf(read("cards.pdf"));
    const upright = fronts.lines.filter(
      ([x, y, toX, toY]) => Math.abs(x - toX) < 0.01 && Math.abs(Math.abs(toY - y) - 5) < 0.05,
    );
    expect(gaps(upright.map(([x]) => x))).toEqual([88.9, 6.35, 88.9].map((length) => expect.closeTo(length, 1)));
    // More fit on their sides. A box starts at its card's head, so a front's runs leftwards and a back's rightwards.
    const [faces, behind] = [boxesOn(fronts, -95.25, 69.85), boxesOn(backs, 95.25, -69.85)];
    expect(faces).toHaveLength(4);
    expect(behind.map(({ x, y }) => [x, y])).toEqual(
      faces.map(({ x, y }) => [expect.closeTo(210 - x, 0), expect.closeTo(y + 69.85, 0)]),
    );
  });
});

describe("print", () => {
  it("compares with a commit, and lists what to take out", () => {
    const { run, write, folder } = folderWith({ "game.yaml": GAME });
    commitAll(folder, "Start");
    write(
      "game.yaml",
      readFileSync(join(folder, "game.yaml"), "utf8")
        .replace("count: 3", "count: 1")
        .replace("king: { count: 1", "king: { count: 4"),
    );
    expect(run("print . --changed --base HEAD --html-only").stdout).toMatch(
      /3 cards[^]*Take out:\n +2 × +Ace\n\nPut in:\n +3 × +King/,
    );
  });

  it("names the passages that it marks as overruled", () => {
    const variant =
      'name: Open graves\nrules: |\n  after eliminate(player):\n    "The dead show it."\n    announce "{player.character}"\n';
    const { run } = folderWith({ "graves.yaml": variant });
    expect(run("print infection2 --variant graves.yaml --html-only").stdout).toContain("Marked as overruled: deaths.");
  });

  it("still writes the HTML when the browser fails, and says so", () => {
    const { run, read, write } = folderWith({ "game.yaml": GAME });
    run("print . --html-only");
    write("print/cards.pdf", "");
    const { status, stderr } = run("print .", [], { HOUSERULES_CHROMIUM: process.execPath });
    expect([status, stderr]).toEqual([0, expect.stringContaining("did not make every PDF")]);
    expect(read("print/cards.html")).toContain("Città");
    expect(stderr).toContain("From an earlier print, and not brought up to date: cards.pdf.");
  });

  it.each([
    ["--changed", "no change to print"],
    ["--players 3", "is for 2 players"],
    ["--size 10x10", "from 25 to 180 mm"],
    ["--bleed 20", "from 0 to 6"],
    ["--out game.yaml", "cannot be made"],
  ])("refuses %s", (flags, message) => {
    const { status, stderr } = folderWith({ "game.yaml": GAME }).run(`print . --html-only ${flags}`);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});
