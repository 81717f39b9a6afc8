import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, it } from "vitest";
import { folderWith } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { needChromium } from "../../support/needs.ts";
import { pagesOf } from "../../support/pdf.ts";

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

    const cardsOn = ({ boxes }) =>
      boxes.filter((box) => Math.abs(box.width - 63) < 0.3 && Math.abs(box.height - 88) < 0.3);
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
    ["--out game.yaml", "cannot be made"],
  ])("refuses %s", (flags, message) => {
    const { status, stderr } = folderWith({ "game.yaml": GAME }).run(`print . --html-only ${flags}`);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});
