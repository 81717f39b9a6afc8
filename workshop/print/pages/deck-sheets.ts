import { html, type Markup, page } from "../../format/html.ts";
import type { PrintedCard } from "../kit/items.ts";
import { backMarkup, CARD_STYLES, frontMarkup } from "./card.ts";
import { everyCopy, inBatches } from "./card-sheets.ts";
import { BASE_STYLES, type Imprint } from "./paper.ts";
import { CARD } from "./text-fit.ts";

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

function picture(file: string, cells: (Markup | undefined)[], across: number, down: number, imprint: Imprint): Picture {
  const styles = `${BASE_STYLES}${CARD_STYLES}
html { background: white; }
body { display: grid; grid: repeat(${down}, ${CELL.height}px) / repeat(${across}, ${CELL.width}px); }
.card { transform: scale(${CELL.width / (CARD.width * PIXELS_IN_A_MILLIMETRE)}); transform-origin: 0 0; }`;
  const body = cells.map((cell) => cell ?? html`<div></div>`);
  return {
    file,
    html: page(file, imprint.language, styles, body),
    width: across * CELL.width,
    height: down * CELL.height,
  };
}

/** The program shows the last cell of a sheet in place of a card in another's hand, so that cell is a back. */
export function decksOf(cards: readonly PrintedCard[], imprint: Imprint): Deck[] {
  const stemOf = ({ key }: PrintedCard): string => key.split(".").slice(0, 2).join("-");
  return [...new Set(cards.map(stemOf))].flatMap((stem) =>
    inBatches(everyCopy(cards.filter((card) => stemOf(card) === stem)), MOST_ACROSS * MOST_DOWN - 1).map(
      (deck, at): Deck => {
        const across = Math.max(2, Math.min(MOST_ACROSS, Math.ceil(Math.sqrt(1.4 * (deck.length + 1)))));
        const down = Math.max(2, Math.ceil((deck.length + 1) / across));
        const file = `${stem}${at > 0 ? `-${at + 1}` : ""}`;
        const [name = "", backs] = [deck[0]?.group, deck.map(({ back }) => backMarkup(back, imprint))];
        const hasUniqueBacks = deck.some(({ back }) => back.is === "face");
        const hidden = hasUniqueBacks ? backMarkup({ is: "pattern", label: { text: name } }, imprint) : backs[0];
        const filled = (cells: Markup[]): (Markup | undefined)[] =>
          Array.from({ length: across * down }, (_, cell) => (cell === across * down - 1 ? hidden : cells[cell]));
        const fronts = deck.map(({ key, front }) => frontMarkup(key, front, imprint));
        return {
          name,
          across,
          down,
          cards: deck.length,
          hasUniqueBacks,
          face: picture(`${file}.png`, filled(fronts), across, down, imprint),
          back: hasUniqueBacks
            ? picture(`${file}-back.png`, filled(backs), across, down, imprint)
            : picture(`${file}-back.png`, [hidden], 1, 1, imprint),
        };
      },
    ),
  );
}
