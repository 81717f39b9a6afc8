import { groups, range } from "d3-array";
import { html, type Markup, page } from "../../format/html.ts";
import type { KitItem, PrintedBoard } from "../kit/items.ts";
import type { PaperFace } from "../kit/paper-faces.ts";
import { everyCopy } from "./card-sheets.ts";
import type { Gallery } from "./gallery.ts";
import { factMarkup, labelMarkup, markOf } from "./labels.ts";
import { coloured, flowingStyles, type PageContext } from "./paper.ts";

const [WIDTH, PLACE, TOKEN] = [189, 63, 14];

const STYLES = `
section { break-inside: avoid; margin: 0 auto 7mm; width: ${WIDTH}mm; }
header { align-items: baseline; display: flex; gap: 4mm; justify-content: space-between; margin-bottom: 2mm; }
header h2 { font-family: Georgia, "Liberation Serif", serif; font-size: 14pt; }
header span { color: #77736c; font-size: 6pt; }
.lane { align-items: center; display: flex; gap: 2mm; margin-bottom: 1mm; }
.lane > b { flex: 0 0 34mm; font-size: 9pt; }
.cells { display: grid; flex: 1; gap: 1mm; grid-template-columns: repeat(10, 1fr); }
.cells span { aspect-ratio: 1; border: 0.3mm solid var(--colour); border-radius: 2mm; color: var(--ink); display: grid; font-size: 12pt; place-items: center; }
.cells .fifth { background: var(--tint); font-weight: bold; }
.ring { height: ${WIDTH}mm; position: relative; }
.ring::before { border: 0.8mm solid #d5d1ca; border-radius: 50%; content: ""; inset: calc(var(--place) / 2); position: absolute; }
.ring .place, .hub { position: absolute; text-align: center; }
.ring .place { background: white; border: 0.7mm solid var(--colour); border-radius: 50%; font-size: 8.5pt; height: var(--place); padding: calc(var(--place) * 0.07) calc(var(--place) * 0.16); width: var(--place); }
.ring .place > .symbol { display: block; font-size: calc(var(--place) * 0.15); }
.hub { align-content: center; display: grid; font-size: 9pt; inset: 0; line-height: 1.5; }
.hub strong { display: block; font-family: Georgia, "Liberation Serif", serif; font-size: 28pt; line-height: 1.2; }
.hub p b { border: 0.4mm solid var(--ink); background: var(--colour); display: inline-block; height: 3mm; margin-right: 1.5mm; width: 3mm; }
.tiles, .tokens { display: flex; flex-wrap: wrap; }
.tiles .place, .token { break-inside: avoid; outline: 0.1mm dashed #999; }
.tiles .place { font-size: 9pt; line-height: 1.4; min-height: 28mm; padding: 3mm; width: ${PLACE}mm; }
.tiles .place > b { color: var(--ink); display: block; font-size: 12pt; }
.grid { border: 0.3mm solid; display: grid; margin: auto; width: fit-content; }
.grid span { border: 0.2mm solid; }
.token { height: ${TOKEN}mm; padding: 0.8mm; width: ${TOKEN}mm; }
.token > div { align-items: center; background: var(--tint); border: 0.7mm solid var(--colour); border-radius: 2mm; box-shadow: inset 0 0 0 0.15mm var(--ink); display: flex;
  flex-direction: column; font-size: 4.5pt; height: 100%; justify-content: center; line-height: 1.05; overflow: hidden; text-align: center; }
.token .symbol { font-size: 14pt; }
.token > div:has(.window) { background: white; }
.token .window { align-self: stretch; flex: 1; font-size: 4.5pt; }
section + .credit { break-before: avoid; margin: -4mm auto 7mm; width: ${WIDTH}mm; }
.board { position: relative; }
.board:has(.grid) { margin: auto; width: fit-content; }
.board > .window { inset: 0; position: absolute; }
.board > .window ~ * { position: relative; }
.board > .window ~ * :is(.cells span, .lane > b, .hub > *), .board > .window ~ .tiles .place { background: #fffc; }
.board > .window ~ * .hub > * { justify-self: center; padding: 0 2mm; }
.ring .place > .window { height: 35%; }
.tiles .place > .window { float: right; height: 22mm; margin-left: 2mm; width: 22mm; }
`;

function placeMarkup(place: PaperFace, gallery: Gallery, style = ""): Markup {
  const mark = markOf(place, gallery);
  const art =
    gallery.window(place.picture, { width: 40, height: 40 }, "whole") ||
    (mark && html`<span class="symbol">${mark}</span>`);
  return html`<div class="place" style="${coloured(place)}${style}">${art}<b>${place.text}</b>${place.lines.map((line) => html`<p>${factMarkup(line, gallery)}</p>`)}${place.texts.map((text) => html`<p>${gallery.text(text)}</p>`)}</div>`;
}

function ringMarkup({ places, legend, goal }: PrintedBoard & { is: "ring" }, gallery: Gallery): Markup {
  const half = Math.sin(Math.PI / Math.max(places.length, 5));
  const size = (0.94 * WIDTH * half) / (1 + half);
  const radius = (WIDTH - size) / 2;
  const round = places.map((place, at) => {
    const angle = (2 * Math.PI * at) / places.length;
    const [x, y] = [Math.sin(angle), -Math.cos(angle)].map((part) => (radius + radius * part).toFixed(1));
    return placeMarkup(place, gallery, `left:${x}mm;top:${y}mm`);
  });
  const key = legend.map(
    (cube) => html`<p style="${coloured(cube)}"><b></b>${cube.text}${cube.symbol && `: ${cube.symbol}`}</p>`,
  );
  return html`<div class="ring" style="--place:${size.toFixed(1)}mm">${round}<div class="hub">${goal !== undefined && html`<strong>= ${goal}</strong>`}${key}</div></div>`;
}

function boardMarkup(board: PrintedBoard, gallery: Gallery): Markup {
  switch (board.is) {
    case "track": {
      const cells = range(board.from, board.to + 1).map(
        (number) => html`<span class="${number % 5 === 0 && "fifth"}">${number}</span>`,
      );
      return html`${board.lanes.map((lane) => html`<div class="lane" style="${coloured(lane ?? {})}">${lane && html`<b>${labelMarkup(lane, gallery)}</b>`}<div class="cells">${cells}</div></div>`)}`;
    }
    case "ring":
      return ringMarkup(board, gallery);
    case "tiles":
      return html`<div class="tiles">${board.places.map((place) => placeMarkup(place, gallery))}</div>`;
    case "grid": {
      const { across, down } = board;
      const size = Math.floor(Math.min(40, (WIDTH - 1) / across, 230 / down));
      const cells = Array.from({ length: across * down }, () => html`<span></span>`);
      return html`<div class="grid" style="grid:repeat(${down},${size}mm)/repeat(${across},${size}mm)">${cells}</div>`;
    }
  }
}

function tokenMarkup({ key, front: face }: KitItem & { shape: "token" }, gallery: Gallery): Markup {
  const mark = markOf(face, gallery);
  const picture = gallery.window(face.picture, { width: TOKEN, height: TOKEN }, "best");
  const content = picture || html`${mark && html`<span class="symbol">${mark}</span>`}${face.text}`;
  return html`<div class="token" data-token="${key}" style="${coloured(face)}"><div>${content}</div></div>`;
}

/** Boards, tracks and tokens, which are printed on one side. */
export function boardSheets(items: readonly KitItem[], context: PageContext): string {
  const { game, stamp, words, language, paper, gallery } = context;
  const section = (name: string, content: Markup): Markup =>
    html`<section><header><h2>${name}</h2><span>${game} · ${stamp}</span></header>${content}</section>\n`;
  const copies = everyCopy(items);
  const tokens = copies.filter((item) => item.shape === "token");
  const tokenSections = groups(tokens, ({ group }) => group).map(([name, group]) =>
    section(name, html`<div class="tokens">${group.map((token) => tokenMarkup(token, gallery))}</div>`),
  );
  // A board of one's own fills a page, so the smaller things share the first.
  const sections = (isSmall: boolean): Markup[] =>
    copies
      .filter((item) => item.shape === "board")
      .filter(({ board }) => (board.is === "track" || board.is === "tiles") === isSmall)
      .map(({ name, board }) => {
        const picture = gallery.window(board.picture, { width: WIDTH, height: WIDTH }, "fill");
        return section(name, html`<div class="board">${picture}${boardMarkup(board, gallery)}</div>`);
      });
  const body = [
    gallery.credited([...sections(true), ...tokenSections]),
    sections(false).map((board) => gallery.credited(board)),
  ];
  return page(`${game}: ${words.boards}`, language, flowingStyles(paper, 10) + STYLES, body);
}
