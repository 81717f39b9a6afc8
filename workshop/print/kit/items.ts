import type { CardSize, CardTemplate } from "../../../dsl/model.ts";
import type { Span } from "../../../dsl/source.ts";
import type { Label } from "../../table/scene/model.ts";
import type { PaperFace } from "./paper-faces.ts";

export type PrintedBoard = {
  /** The key of the picture that lies under it. */
  picture?: string;
} /** A lane with no label is shared by all the players' markers. */ & (
  | { is: "track"; from: number; to: number; lanes: (Label | undefined)[] }
  | { is: "ring"; places: PaperFace[]; legend: Label[]; goal?: number }
  | { is: "tiles"; places: PaperFace[] }
  | { is: "grid"; across: number; down: number }
);

export interface CardFormat extends CardSize {
  template: CardTemplate;
}

/** A pattern is the same for every card of a deck. A face makes the card two-sided. */
export type Back = { is: "pattern"; label: Label } | { is: "face"; face: PaperFace };

/** One thing in the box, in so many copies. `key` stays the same from one version of a game to the next. */
export type KitItem = { key: string; group: string; name: string; copies: number } & (
  | { shape: "card"; front: PaperFace; back: Back; format: CardFormat; span: Span }
  | { shape: "token"; front: PaperFace; span: Span }
  | { shape: "board"; board: PrintedBoard }
);

export type PrintedCard = KitItem & { shape: "card" };
