import { type ArtHints, noArtHints } from "./art.ts";
import type { CardDesign } from "./card-design.ts";
import type { Column, Kind, Member, Stored } from "./game.ts";
import type { Piece } from "./kit.ts";
import type { Expression } from "./program.ts";

/** Always `#rrggbb`, so it is safe in a style or a PDF. */
export type Colour = string;

export interface Look {
  colour?: Colour;
  /** A few characters of the designer's text, such as `♥` or `10`. */
  symbol?: string;
  /** The word of an icon, which stands in place of the symbol wherever it can be drawn. */
  icon?: string;
  /** The key of a picture. */
  picture?: string;
}

export const COLOURS: ReadonlyMap<string, Colour> = new Map(
  Object.entries({
    red: "#c8372d",
    crimson: "#8f1d35",
    orange: "#dd7420",
    yellow: "#f0c232",
    gold: "#b08623",
    lime: "#79a82c",
    green: "#2e7d4f",
    teal: "#1b7f85",
    sky: "#5aa9d6",
    blue: "#2b63b8",
    navy: "#263a66",
    purple: "#73469f",
    pink: "#d3609a",
    brown: "#84573a",
    white: "#f7f4ec",
    silver: "#b4b9bf",
    grey: "#69727c",
    gray: "#69727c",
    black: "#24262b",
  }),
);

/** `red`, `#c33` or `#cc3333`. */
export function colourNamed(text: string): Colour | undefined {
  const word = text.toLowerCase();
  if (/^#[\da-f]{3}$/.test(word)) return word.replace(/[\da-f]/g, "$&$&");
  return /^#[\da-f]{6}$/.test(word) ? word : COLOURS.get(word);
}

/** How the members of a set or table are drawn: the first three as places on a board, the others as pieces. */
export const KIND_FORMS = ["ring", "row", "upright grid", "cubes", "meeples"] as const;
export const ZONE_FORMS = ["stack", "fan"] as const;
export const VARIABLE_FORMS = ["track", "dice", "chips", "card", "token", "in play", "out of play"] as const;

export type KindForm = (typeof KIND_FORMS)[number];
export type StoredForm = (typeof ZONE_FORMS)[number] | (typeof VARIABLE_FORMS)[number] | "nothing";

export interface Drawn<Form> {
  as: Form;
  /** The end of a track, or the total that a heap of cubes should come to. */
  goal?: Expression;
  /** What each cube adds to its heap's total. */
  worth?: Column;
  /** Places with nothing on them are left off the board. */
  hideEmpty: boolean;
}

export type Lookable = Member | Kind | Column | Stored | Piece;

/** The game's `layout`: how it looks on a screen and on paper. No rule can read it. */
export interface LayoutHints {
  /** A kind of card's own look is that of its backs. */
  looks: Map<Lookable, Look>;
  /** By seat. */
  players: Look[];
  table?: Colour;
  /** The key of the picture on the cloth. */
  tablePicture?: string;
  art: ArtHints;
  /** The columns that are written on a card or a place, in order. */
  faces: Map<Kind, Column[]>;
  cards: Map<Kind, CardDesign>;
  /** By the id of a set, range or table. */
  kinds: Map<string, Drawn<KindForm>>;
  stored: Map<Stored, Drawn<StoredForm>>;
}

export function noHints(): LayoutHints {
  return {
    looks: new Map(),
    players: [],
    art: noArtHints(),
    faces: new Map(),
    cards: new Map(),
    kinds: new Map(),
    stored: new Map(),
  };
}
