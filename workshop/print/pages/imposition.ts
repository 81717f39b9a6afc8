import type { CardSize } from "../../../dsl/model.ts";
import { PAPERS, type Paper } from "./paper.ts";

/** Home printers leave about this much of each edge blank. */
const LEAST_MARGIN = 6;

/** Where cards of one size lie on a sheet. They are centred, so that the two sides of the sheet meet. */
export interface Imposition {
  across: number;
  down: number;
  /** The room that one card takes on the sheet, with its bleed. */
  cell: CardSize;
  /** Each card lies on its side, since more fit that way. */
  isTurned: boolean;
  /** The margins. */
  left: number;
  top: number;
}

export function impositionOf({ width, height }: CardSize, bleed: number, paper: Paper): Imposition {
  const sheet = PAPERS[paper];
  const laid = (isTurned: boolean): Imposition => {
    const cell = { width: (isTurned ? height : width) + 2 * bleed, height: (isTurned ? width : height) + 2 * bleed };
    const across = Math.floor((sheet.width - 2 * LEAST_MARGIN) / cell.width);
    const down = Math.floor((sheet.height - 2 * LEAST_MARGIN) / cell.height);
    const [left, top] = [(sheet.width - across * cell.width) / 2, (sheet.height - down * cell.height) / 2];
    return { across, down, cell, isTurned, left, top };
  };
  const [upright, turned] = [laid(false), laid(true)];
  return turned.across * turned.down > upright.across * upright.down ? turned : upright;
}
