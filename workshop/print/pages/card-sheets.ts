import { groups, range } from "d3-array";
import { html, type Markup, page } from "../../format/html.ts";
import type { TypesetCard } from "./card.ts";
import { CARD_STYLES } from "./card-styles.ts";
import { type Imposition, impositionOf } from "./imposition.ts";
import { BASE_STYLES, millimetres, PAPERS, type PageContext, type Paper } from "./paper.ts";

export interface SheetOptions {
  /** How far each card's background runs on past its cut. */
  bleed: number;
  frontsOnly: boolean;
}

export function inBatches<Item>(items: readonly Item[], size: number): Item[][] {
  return range(0, items.length, size).map((start) => items.slice(start, start + size));
}

export function everyCopy<Item extends { copies: number }>(items: readonly Item[]): Item[] {
  return items.flatMap((item) => Array.from({ length: item.copies }, () => item));
}

/**
 * The sheet turns on its long edge. So its backs run from the right, and where a front lies with its head to the right,
 * its back has its head to the left.
 */
function styles(paper: Paper, bleed: number): string {
  const { width, height } = PAPERS[paper];
  return `${BASE_STYLES}${CARD_STYLES}
@page { size: ${width}mm ${height}mm; margin: 0; }
.sheet { --bleed: ${bleed}mm; background: white; break-after: page; contain: strict; height: ${height - 1}mm; position: relative; width: ${width}mm; }
.sheet:last-of-type { break-after: auto; }
.cards, .cuts { left: var(--left); position: absolute; top: var(--top); }
.cards { display: grid; grid: var(--grid); place-items: unsafe center; }
.backs .cards { direction: rtl; }
.sideways.fronts .card { rotate: 90deg; }
.sideways.backs .card { rotate: -90deg; }
.cuts { fill: none; overflow: visible; stroke: #444; stroke-width: 0.15; }
.margin { color: #77736c; font-size: 6pt; inset-block-start: var(--margin); inset-inline: 12mm; line-height: 1; overflow: clip visible; position: absolute; white-space: nowrap; }
.margin + .margin { font-size: 5pt; inset-block: auto calc(var(--margin) - 1mm); white-space: normal; }
.margin.upright { overflow: visible clip; writing-mode: vertical-lr; }
@media screen { .sheet { box-shadow: 0 1px 6px #0004; content-visibility: auto; margin: 6mm auto; } }
`;
}

/** A stroke in the margin at each end of each cut. At each corner there is a small cross, or strokes in the bleed. */
function cutMarks({ across, down, cell }: Imposition, bleed: number): Markup {
  const cuts = (count: number, size: number): { at: string; outward: number }[] =>
    range(count).flatMap((step) => [
      ...(bleed > 0 || step === 0 ? [{ at: (step * size + bleed).toFixed(2), outward: -1 }] : []),
      { at: ((step + 1) * size - bleed).toFixed(2), outward: 1 },
    ]);
  const [xs, ys] = [cuts(across, cell.width), cuts(down, cell.height)];
  const [width, height] = [across * cell.width, down * cell.height];
  const stroke = (outward: number): string[] => [1 / 3, 2 / 3].map((part) => (outward * part * bleed).toFixed(2));
  const corners = xs.flatMap((x) =>
    ys.map((y) => {
      const [[dx, toX], [dy, toY]] = [stroke(x.outward), stroke(y.outward)];
      const corner = `M${x.at} ${y.at}`;
      return bleed > 0 ? `${corner}m${dx} 0h${toX}${corner}m0 ${dy}v${toY}` : `${corner}m-.8 0h1.6m-.8-.8v1.6`;
    }),
  );
  const path = [
    ...xs.map(({ at }) => `M${at} -1v-5M${at} ${(height + 1).toFixed(2)}v5`),
    ...ys.map(({ at }) => `M-1 ${at}h-5M${(width + 1).toFixed(2)} ${at}h5`),
    ...corners,
  ];
  return html`<svg class="cuts" width="${millimetres(width)}" height="${millimetres(height)}" viewBox="0 0 ${width.toFixed(2)} ${height.toFixed(2)}" aria-hidden="true"><path d="${path.join("")}"/></svg>`;
}

function sheetMarkup(
  side: string,
  layout: Imposition,
  cards: Markup[],
  marks: Markup | false,
  notes: string[],
): Markup {
  const { across, down, cell, isTurned, left, top } = layout;
  const grid = `repeat(${down},${millimetres(cell.height)})/repeat(${across},${millimetres(cell.width)})`;
  // The notes go in the wider margin, beyond the cut marks if there is room.
  const margin = Math.max(4, Math.max(left, top) - 9);
  const style = `--left:${millimetres(left)};--top:${millimetres(top)};--grid:${grid};--margin:${millimetres(margin)}`;
  return html`<section class="sheet ${side}${isTurned && " sideways"}" style="${style}">
<div class="cards">${cards}</div>${marks}${notes.map((note) => html`<aside class="margin${left > top && " upright"}">${note}</aside>`)}</section>
`;
}

/** As many cards of one size to a page as fit, each page followed by its backs. Only the fronts have cut marks. */
export function cardSheets(cards: readonly TypesetCard[], options: SheetOptions, context: PageContext): string {
  const { game, stamp, words, language, paper, gallery } = context;
  const { bleed, frontsOnly } = options;
  // The second face of a two-sided card is then a card of its own, to share a sleeve with the first.
  const sides = everyCopy(cards).flatMap((card) =>
    frontsOnly && card.back.is === "face"
      ? [card, { ...card, markup: { ...card.markup, front: card.markup.back } }]
      : card,
  );
  const sheets = groups(sides, ({ format }) => `${format.width} ${format.height}`).flatMap(([, same]) => {
    const layout = impositionOf(same[0]!.format, bleed, paper);
    return inBatches(same, layout.across * layout.down).map((batch) => ({ layout, batch }));
  });
  const body = sheets.map(({ layout, batch }, at) => {
    const fronts = batch.map(({ markup }) => markup.front);
    const backs = frontsOnly ? [] : batch.map(({ markup }) => markup.back);
    const advice = frontsOnly ? words.simplex : words.duplex;
    const caption = [words.sheet(at + 1, sheets.length), advice, words.version(stamp), game].join(" · ");
    const notes = [caption, ...gallery.credits([...fronts, ...backs])];
    return [
      sheetMarkup("fronts", layout, fronts, cutMarks(layout, bleed), notes),
      !frontsOnly && sheetMarkup("backs", layout, backs, false, []),
    ];
  });
  return page(`${game}: ${words.cards}`, language, styles(paper, bleed), body);
}
