import type { CardPlace } from "../../../dsl/model.ts";
import type { Words } from "./phrases.ts";

/**
 * A scene is one viewer's table as plain JSON, in their language. It can be drawn with no rules and no engine.
 * Colours are always `#rrggbb`. Every other text is the designer's or a player's, to be shown as text.
 */
export interface Scene {
  title: string;
  language: string;
  /** The colour of the cloth. */
  cloth?: string;
  /** The key of the picture on it. */
  picture?: string;
  /** The seat whose view this is. An onlooker and the all-seeing have none. */
  viewer?: number;
  seats: Seat[];
  middle: Area[];
  question?: Question;
  /** Who is being waited for, or how the game ended. */
  status: string;
  isOver: boolean;
  words: Words;
}

export interface Label {
  text: string;
  colour?: string;
  symbol?: string;
  /** The word of an icon to draw in place of the symbol. */
  icon?: string;
  /** The key of a picture. Keys and words are the same in every scene of a game, and `findArt` says what they stand for. */
  picture?: string;
}

/** At most one of these is set. */
export interface Choosable {
  /** The option that clicking this chooses. */
  option?: string;
  /** The id that this would have as an option: it is the sort of thing being asked for, but is not on offer. */
  withheld?: string;
}

export interface Question {
  seat: number;
  choice: string;
  prompt: string;
  /** Every option, in the rules' order. */
  offers: Offer[];
}

export interface Offer {
  option: string;
  label: string;
  /** It needs a button: nothing on the table stands for it, or its label says more than the thing does. */
  isListed: boolean;
  /** What to draw on its button. */
  piece?: Card | Token;
}

export interface Seat extends Choosable {
  seat: number;
  label: Label;
  isChoosing: boolean;
  isOut: boolean;
  isWinner: boolean;
  /** What is true of this player, and the roles that they hold, such as the dealer's. */
  badges: Label[];
  areas: Area[];
}

/** One variable or zone, or a board that several share. */
export interface Area {
  key: string;
  label: Label;
  things: Thing[];
}

export type Thing = Card | Token | Counter | Die | Heap | Pile | Tracks | Board | Grid;

export interface FaceLine {
  column: string;
  heading: Label;
  /** None for a column that is simply true. */
  values: Label[];
  /** Where `layout` puts it on the card. */
  place?: CardPlace;
}

export interface Face extends Label {
  /** The index of a playing card, such as `["Q", "♥"]`. */
  corner?: string[];
  /** Like the name and the values, it may hold icons and emphasis, which `runsOf` reads. */
  about?: string;
  lines: FaceLine[];
  /** Its kind has places for its columns, or columns of text, so it is drawn large enough to be read. */
  isDesigned?: true;
}

export interface Card extends Choosable {
  is: "card";
  /** Absent when the viewer sees only the back. */
  face?: Face;
  back: Label;
  /** What lies on this very card, such as the marker of whoever played it. */
  marks: { name: string; value?: Token }[];
}

export interface Token extends Choosable, Label {
  is: "token";
  shape: "tag" | "pawn" | "cube" | "meeple";
  /** It stands for none, no or an empty list, which only a plain scene shows. */
  isBlank?: true;
}

export interface Counter {
  is: "counter";
  value: number;
  asChips: boolean;
}

export interface Die {
  is: "die";
  /** Absent for dice that are hidden, or not yet rolled. */
  value?: number;
}

/** So many of each sort of cube. */
export interface Heap {
  is: "heap";
  parts: { cube: Token; count: number }[];
  total?: number;
  isAtGoal?: boolean;
}

export interface Pile {
  is: "pile";
  size: number;
  isFanned: boolean;
  /** From the bottom. A stack gives only its top card. */
  cards: Card[];
  /** Cards known to be in it whose place is not shown. */
  among: string[];
}

export interface Tracks {
  is: "tracks";
  from: number;
  to: number;
  lanes: { marker?: Token; value: number }[];
}

/** A place on a board. */
export interface Spot extends Choosable {
  label: Label;
  /** What is printed on it. */
  lines: FaceLine[];
  areas: Area[];
}

export interface Board {
  is: "board";
  /** What one of its places is called. Empty if they are the players'. */
  name: string;
  shape: "ring" | "row";
  spots: Spot[];
  /** The key of the picture that lies under its places. */
  picture?: string;
}

export interface Grid {
  is: "grid";
  /** Pieces are dropped into it. */
  isUpright: boolean;
  /** What a row and a column are called. Empty for the players. */
  axes: { down: string; across: string };
  columns: Spot[];
  /** From the top down. */
  rows: { heading: Spot; cells: Spot[] }[];
  /** The key of the picture that lies under its cells. */
  picture?: string;
}
