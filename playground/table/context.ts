import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Face, Words } from "../../workshop/table.ts";

export interface Magnified {
  face: Face;
  /** Whether the card itself lies on the right half of the table. */
  isOnRight: boolean;
}

/** What every thing on the table needs from the table. */
export interface TableServices {
  words: Words;
  /** By option. */
  labels: ReadonlyMap<string, string>;
  choose?: (option: string) => void;
  magnify: (card: Magnified | undefined) => void;
  askWhyNot?: (option: string) => void;
}

export const TableContext = createContext<TableServices | undefined>(undefined);

export function useTable(): TableServices {
  return useContext(TableContext) as TableServices;
}
