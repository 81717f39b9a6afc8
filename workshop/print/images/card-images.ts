import type { Markup } from "../../format/html.ts";
import type { TypesetCard } from "../pages/card.ts";
import type { SheetOptions } from "../pages/card-sheets.ts";
import { DOTS_IN_A_MILLIMETRE } from "../pages/gallery.ts";
import type { PageContext } from "../pages/paper.ts";
import { fileNamer } from "./file-names.ts";
import { type ImagePage, imagePage } from "./image-page.ts";

/** One image for each different card and for each different back, and which go together. */
export interface CardImages {
  pages: ImagePage[];
  cards: { key: string; name: string; copies: number; front: string; back?: string }[];
}

export function cardImagesOf(
  cards: readonly TypesetCard[],
  { bleed, frontsOnly }: SheetOptions,
  context: PageContext,
): CardImages {
  const [pages, backs, nameFor] = [[] as ImagePage[], new Map<string, string>(), fileNamer()];
  const listed = cards.map(({ key, name, copies, format: size, back, markup }) => {
    const dots = (length: number): number => Math.round((length + 2 * bleed) * DOTS_IN_A_MILLIMETRE);
    const grid = { across: 1, down: 1, cell: { width: dots(size.width), height: dots(size.height) }, size, bleed };
    const image = (wanted: string, side: Markup): string => {
      const file = nameFor(wanted, ".png");
      pages.push(imagePage(file, [side], grid, context));
      return file;
    };
    const [, kind, id] = key.split(".");
    const front = image(`${kind}-${id}`, markup.front);
    if (frontsOnly && back.is === "pattern") return { key, name, copies, front };
    if (!backs.has(markup.back.markup))
      backs.set(markup.back.markup, image(back.is === "face" ? `${kind}-${id}-back` : `${kind}-back`, markup.back));
    return { key, name, copies, front, back: backs.get(markup.back.markup) };
  });
  return { pages, cards: listed };
}
