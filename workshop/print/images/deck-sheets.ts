import { groups, range } from "d3-array";
import { html, type Markup, page } from "../../format/html.ts";
import type { PrintedCard } from "../kit/items.ts";
import { backMarkup, CARD_STYLES, frontMarkup } from "../pages/card.ts";
import { everyCopy, inBatches } from "../pages/card-sheets.ts";
import { BASE_STYLES, type PageContext } from "../pages/paper.ts";
import { CARD } from "../pages/text-fit.ts";

const [MOST_ACROSS, MOST_DOWN] = [10, 7];
/** In pixels. Ten by seven of these stay within 4,096 each way. */
const CELL = { width: 400, height: 560 };
const PIXELS_IN_A_MILLIMETRE = 96 / 25.4;

/** A page to photograph whole, with its size in pixels. */
export interface Picture {
  file: string;
  html: string;
  width: number;
  height: number;
}

/** One custom deck for Tabletop Simulator, with the figures that its import window asks for. */
export interface Deck {
  name: string;
  across: number;
  down: number;
  cards: number;
  hasUniqueBacks: boolean;
  face: Picture;
  back: Picture;
}

function picture(file: string, cells: Markup[], across: number, down: number, context: PageContext): Picture {
  const styles = `${BASE_STYLES}${CARD_STYLES}
html { background: white; }
body { display: grid; grid: repeat(${down}, ${CELL.height}px) / repeat(${across}, ${CELL.width}px); }
.card { transform: scale(${CELL.width / (CARD.width * PIXELS_IN_A_MILLIMETRE)}); transform-origin: 0 0; }`;
  const markup = page(file, context.language, styles, cells);
  return { file, html: markup, width: across * CELL.width, height: down * CELL.height };
}

/** The program shows the last cell of a sheet in place of a card in another's hand, so that cell is a back. */
function deckOf(file: string, cards: PrintedCard[], context: PageContext): Deck {
  const across = Math.max(2, Math.min(MOST_ACROSS, Math.ceil(Math.sqrt(1.4 * (cards.length + 1)))));
  const down = Math.max(2, Math.ceil((cards.length + 1) / across));
  const { group: name, back: firstBack } = cards[0]!;
  const hasUniqueBacks = cards.some(({ back }) => back.is === "face");
  const hidden = backMarkup(hasUniqueBacks ? { is: "pattern", label: { text: name } } : firstBack, context);
  const gaps = range(cards.length + 1, across * down).map(() => html`<div></div>`);
  const sheet = (suffix: string, cell: (card: PrintedCard) => Markup): Picture =>
    picture(file + suffix, [...cards.map(cell), ...gaps, hidden], across, down, context);
  const face = sheet(".png", (card) => frontMarkup(card, context));
  const back = hasUniqueBacks
    ? sheet("-back.png", (card) => backMarkup(card.back, context))
    : picture(`${file}-back.png`, [hidden], 1, 1, context);
  return { name, across, down, cards: cards.length, hasUniqueBacks, face, back };
}

export function decksOf(cards: readonly PrintedCard[], context: PageContext): Deck[] {
  return groups(everyCopy(cards), ({ key }) => key.split(".", 2).join("-")).flatMap(([stem, group]) =>
    inBatches(group, MOST_ACROSS * MOST_DOWN - 1).map((deck, at) =>
      deckOf(at > 0 ? `${stem}-${at + 1}` : stem, deck, context),
    ),
  );
}
