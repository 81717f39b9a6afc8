export const CARD_TEMPLATES = ["text", "art", "landscape", "tile"] as const;
export const CARD_PLACES = ["cost", "type", "stats", "text", "flavour"] as const;

export type CardTemplate = (typeof CARD_TEMPLATES)[number];
export type CardPlace = (typeof CARD_PLACES)[number];

/** In millimetres, as it is cut. */
export interface CardSize {
  width: number;
  height: number;
}

export const CARD_SIZES = {
  poker: { width: 63, height: 88 },
  bridge: { width: 57, height: 89 },
  mini: { width: 44, height: 63 },
  tarot: { width: 70, height: 120 },
  square: { width: 70, height: 70 },
} satisfies Record<string, CardSize>;

/** The longest fits across either paper, with the widest bleed and its cut marks. */
const [SHORTEST_SIDE, LONGEST_SIDE] = [25, 180];
const MEASURES = /^(\d+(?:[.,]\d+)?) *(?:mm|cm|in)? *[x×] *(\d+(?:[.,]\d+)?) *(mm|cm|in)?$/;
const MILLIMETRES_IN: Record<string, number> = { mm: 1, cm: 10, in: 25.4 };

export const CARD_SIZE_HINT = `use ${Object.keys(CARD_SIZES).join(", ")}, or a width and a height from ${SHORTEST_SIDE} to ${LONGEST_SIDE} mm, such as \`70 x 100\` or \`2.5 x 3.5 in\``;

/** `poker`, `70 x 100` in millimetres, or `2.5 x 3.5 in`. */
export function cardSizeNamed(text: string): CardSize | undefined {
  const name = text.trim().toLowerCase();
  const [, across = "", down = "", unit = "mm"] = MEASURES.exec(name) ?? [];
  const [width = 0, height = 0] = [across, down].map(
    (length) => Math.round(100 * Number(length.replace(",", ".")) * (MILLIMETRES_IN[unit] ?? 1)) / 100,
  );
  const isInRange = Math.min(width, height) >= SHORTEST_SIDE && Math.max(width, height) <= LONGEST_SIDE;
  return isInRange ? { width, height } : Object.entries(CARD_SIZES).find(([id]) => id === name)?.[1];
}

/** How the cards of one kind are laid out. */
export interface CardDesign {
  template?: CardTemplate;
  size?: CardSize;
  /** The place of each column that has one, by the column's id, in the order that they were listed. */
  places: Map<string, CardPlace>;
}
