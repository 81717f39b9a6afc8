import { range } from "d3-array";
import { html, type Markup, page } from "../../format/html.ts";
import type { PrintedCard } from "../kit/items.ts";
import { backMarkup, CARD_STYLES, frontMarkup } from "./card.ts";
import { BASE_STYLES, PAPERS, type PageContext, type Paper } from "./paper.ts";
import { CARD } from "./text-fit.ts";

const SIDE = 3;

export function inBatches<Item>(items: readonly Item[], size: number): Item[][] {
  return range(0, items.length, size).map((start) => items.slice(start, start + size));
}

export function everyCopy<Item extends { copies: number }>(items: readonly Item[]): Item[] {
  return items.flatMap((item) => Array.from({ length: item.copies }, () => item));
}

/** The cards are centred, and a sheet's backs run from the right, so the two sides meet when it turns on its long edge. */
function styles(paper: Paper): string {
  const { width, height } = PAPERS[paper];
  const [left, top] = [(width - SIDE * CARD.width) / 2, (height - SIDE * CARD.height) / 2].map((length) =>
    length.toFixed(2),
  );
  return `${BASE_STYLES}${CARD_STYLES}
@page { size: ${width}mm ${height}mm; margin: 0; }
.sheet { background: white; break-after: page; height: ${height - 1}mm; overflow: hidden; position: relative; width: ${width}mm; }
.sheet:last-child { break-after: auto; }
.cards { display: grid; grid: repeat(${SIDE}, ${CARD.height}mm) / repeat(${SIDE}, ${CARD.width}mm); left: ${left}mm; position: absolute; top: ${top}mm; }
.backs .cards { direction: rtl; }
.card { direction: ltr; }
.cuts { fill: none; height: ${SIDE * CARD.height}mm; left: ${left}mm; overflow: visible; position: absolute; stroke: #444; stroke-width: 0.15; top: ${top}mm; width: ${SIDE * CARD.width}mm; }
.margin { color: #77736c; font-size: 6pt; left: calc(${left}mm - 4.5mm); position: absolute; top: calc(${top}mm + 3mm); white-space: nowrap; writing-mode: vertical-rl; height: 82mm; overflow: hidden; }
.margin + .margin { margin-top: ${CARD.height}mm; }
@media screen { .sheet { box-shadow: 0 1px 6px #0004; margin: 6mm auto; } }
`;
}

/** A stroke in the margin at each end of each cut, and a small cross where cuts meet. */
function cutMarks(): Markup {
  const edges = (size: number): number[] => range(SIDE + 1).map((step) => step * size);
  const [xs, ys] = [edges(CARD.width), edges(CARD.height)];
  const [width, height] = [SIDE * CARD.width, SIDE * CARD.height];
  const path = [
    ...xs.map((x) => `M${x} -1v-5M${x} ${height + 1}v5`),
    ...ys.map((y) => `M-1 ${y}h-5M${width + 1} ${y}h5`),
    ...xs.flatMap((x) => ys.map((y) => `M${x - 0.8} ${y}h1.6M${x} ${y - 0.8}v1.6`)),
  ];
  return html`<svg class="cuts" viewBox="0 0 ${width} ${height}" aria-hidden="true"><path d="${path.join("")}"/></svg>`;
}

/** Nine cards to a page, each page followed by its backs. Only the faces have cut marks. */
export function cardSheets(cards: readonly PrintedCard[], context: PageContext): string {
  const { game, stamp, words, language, paper } = context;
  const sheets = inBatches(everyCopy(cards), SIDE * SIDE);
  const body = sheets.map(
    (sheet, at) => html`<section class="sheet fronts">
<div class="cards">${sheet.map((card) => frontMarkup(card, context))}</div>${cutMarks()}
<div class="margin">${words.sheet(at + 1, sheets.length)} · ${words.version(stamp)} · ${game}</div><div class="margin">${words.duplex}</div>
</section>
<section class="sheet backs"><div class="cards">${sheet.map(({ back }) => backMarkup(back, context))}</div></section>
`,
  );
  return page(`${game}: ${words.cards}`, language, styles(paper), body);
}
