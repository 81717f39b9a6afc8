import type { GridCell } from "../../../workshop/authoring.ts";

export interface ControlProps {
  cell: GridCell;
  /** The row and the column, in words. */
  label: string;
  /** 0 at the cursor, which is the table's one tab stop. */
  tabIndex: number;
}
