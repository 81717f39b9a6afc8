import type { CardSize } from "../../../dsl/model.ts";
import { html, type Markup, page } from "../../format/html.ts";
import { CARD_STYLES } from "../pages/card-styles.ts";
import type { PrintedPage } from "../pages/page-pictures.ts";
import { BASE_STYLES, type PageContext } from "../pages/paper.ts";

const PIXELS_IN_A_MILLIMETRE = 96 / 25.4;

/** A page to photograph whole, with its size in pixels. */
export interface ImagePage extends PrintedPage {
  file: string;
  width: number;
  height: number;
}

/** Cards of one size in rows, each enlarged to fill a `cell` of so many pixels. */
export interface ImageGrid {
  across: number;
  down: number;
  cell: { width: number; height: number };
  size: CardSize;
  bleed: number;
}

export function imagePage(file: string, cards: (Markup | false)[], grid: ImageGrid, context: PageContext): ImagePage {
  const { across, down, cell, size, bleed } = grid;
  const zoom =
    Math.max(cell.width / (size.width + 2 * bleed), cell.height / (size.height + 2 * bleed)) / PIXELS_IN_A_MILLIMETRE;
  const styles = `${BASE_STYLES}${CARD_STYLES}
html { background: white; }
body { --bleed: ${bleed}mm; display: grid; grid: repeat(${down}, ${cell.height}px) / repeat(${across}, ${cell.width}px); }
figure { overflow: hidden; }
.card { zoom: ${zoom}; }`;
  const cells = cards.map((card) => html`<figure>${card}</figure>`);
  const whole = context.gallery.illustrated(page(file, context.language, styles, cells));
  return { ...whole, file, width: across * cell.width, height: down * cell.height };
}
