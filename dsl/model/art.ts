import type { Span } from "../source/spans.ts";
import { BUILT_IN_ICONS } from "./built-in-icons.ts";

/** A picture as the designer named it. Loading never looks for its file: `findArt` does. */
export interface NamedPicture {
  /** As typed, and where it first stands. */
  text: string;
  span: Span;
  /** Set if `text` is only the name of the card with this id. There need be no such file, and the id is tried too. */
  namesakeOf?: string;
}

export type IconSource = { is: "built-in"; name: string } | { is: "picture"; key: string };

/** The pictures and icons that a game asks for. */
export interface ArtHints {
  /** The folders that they may be in: the game's, and those of its variants. */
  folders: string[];
  /** By the key that stands for each in looks and scenes. A key holds no more of a path than the designer typed. */
  pictures: Map<string, NamedPicture>;
  /** What `layout` gives to each word, as `iconWord` spells it. A word that it gives `none` has no source. */
  icons: Map<string, IconSource | undefined>;
  /** Every word that stands in braces in the game's YAML or sheets, spelt likewise, with its first place. */
  words: Map<string, Span>;
  /** The column that names each card's picture, by the id of the kind. */
  columns: Map<string, string>;
}

export function noArtHints(): ArtHints {
  return { folders: [], pictures: new Map(), icons: new Map(), words: new Map(), columns: new Map() };
}

/** What may be an icon in a text, such as `{wood}` or `{Victory point}`. */
export const ICON_IN_TEXT = /\{([\p{L}\p{N}_][\p{L}\p{M}\p{N}_ -]{0,39})\}/gu;

/** The one spelling of an icon's word: `{Victory point}` is `victory_point`. */
export function iconWord(typed: string): string {
  return typed.trim().normalize().toLowerCase().replace(/[ -]+/g, "_");
}

/** The icon for a word, as far as is known without looking at any file. */
export function knownIcon({ icons }: ArtHints, word: string): IconSource | undefined {
  if (icons.has(word)) return icons.get(word);
  return BUILT_IN_ICONS.has(word) ? { is: "built-in", name: word } : undefined;
}
