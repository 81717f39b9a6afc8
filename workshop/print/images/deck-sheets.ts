import { groups, range } from "d3-array";
import type { Markup } from "../../format/html.ts";
import { patternMarkup, type TypesetCard } from "../pages/card.ts";
import { everyCopy, inBatches } from "../pages/card-sheets.ts";
import type { PageContext } from "../pages/paper.ts";
import { fileNamer } from "./file-names.ts";
import { type ImagePage, imagePage } from "./image-page.ts";

const [MOST_ACROSS, MOST_DOWN] = [10, 7];
/** In pixels. Ten by seven of these stay within the 4,096 each way that Tabletop Simulator advises. */
const LARGEST_CELL = { width: 400, height: 584 };

/** One custom deck for Tabletop Simulator, with the figures that its import window asks for. */
export interface Deck {
  /** The same for each sheet of a deck that takes several. */
  id: string;
  name: string;
  across: number;
  down: number;
  /** Their names, in the sheet's order. */
  cards: string[];
  hasUniqueBacks: boolean;
  face: ImagePage;
  back: ImagePage;
}

/** The program shows the last cell of a sheet in place of a card in another's hand, so that cell is a back. */
function deckOf(id: string, files: [face: string, back: string], cards: TypesetCard[], context: PageContext): Deck {
  const across = Math.max(2, Math.min(MOST_ACROSS, Math.ceil(Math.sqrt(1.4 * (cards.length + 1)))));
  const down = Math.max(2, Math.ceil((cards.length + 1) / across));
  const { group: name, format: size, markup: first } = cards[0]!;
  const scale = Math.min(LARGEST_CELL.width / size.width, LARGEST_CELL.height / size.height);
  const even = (length: number): number => 2 * Math.ceil(Math.round(length * scale) / 2);
  const grid = { across, down, cell: { width: even(size.width), height: even(size.height) }, size, bleed: 0 };
  const hasUniqueBacks = cards.some(
    ({ back, markup }) => back.is === "face" || markup.back.markup !== first.back.markup,
  );
  const hidden = hasUniqueBacks ? patternMarkup({ text: name }, size, context) : first.back;
  const gaps = range(cards.length + 1, across * down).map(() => false as const);
  const sheet = (file: string, side: (card: TypesetCard) => Markup): ImagePage =>
    imagePage(file, [...cards.map(side), ...gaps, hidden], grid, context);
  const face = sheet(files[0], ({ markup }) => markup.front);
  const back = hasUniqueBacks
    ? sheet(files[1], ({ markup }) => markup.back)
    : imagePage(files[1], [hidden], { ...grid, across: 1, down: 1 }, context);
  return { id, name, across, down, cards: cards.map((card) => card.name), hasUniqueBacks, face, back };
}

export function decksOf(cards: readonly TypesetCard[], context: PageContext): Deck[] {
  const nameFor = fileNamer();
  return groups(everyCopy(cards), ({ key }) => key.split(".", 2).join("-")).flatMap(([id, group]) =>
    inBatches(group, MOST_ACROSS * MOST_DOWN - 1).map((deck, at) => {
      const stem = at > 0 ? `${id}-${at + 1}` : id;
      return deckOf(id, [nameFor(stem, ".png"), nameFor(`${stem}-back`, ".png")], deck, context);
    }),
  );
}
