import type { Diagnostic } from "../../../dsl/source.ts";

/** What a heading can be taken for. A `label` is printed with its heading, and a `note` is not printed. */
export const HEADING_ROLES = [
  "name",
  "count",
  "art",
  "cost",
  "type",
  "stat",
  "text",
  "flavour",
  "label",
  "note",
] as const;
export type HeadingRole = (typeof HEADING_ROLES)[number];

/** What the designer says of one sheet, in place of a guess. */
export interface SheetCorrection {
  isCards?: boolean;
  /** By heading, as `HeadingReading` gives it. */
  roles?: Readonly<Record<string, HeadingRole>>;
}

export interface SheetImport {
  /** What the game is called. */
  title: string;
  /** A CSV, TSV or XLSX file, and the name that it will have beside `game.yaml`. */
  file: { name: string; bytes: Uint8Array };
  /** The paths of the pictures at hand, from the game's folder. */
  pictures?: readonly string[];
  /** By the name that `SheetReading` gives. */
  corrections?: Readonly<Record<string, SheetCorrection>>;
}

export interface HeadingReading {
  heading: string;
  role: HeadingRole;
  /** Its first few cells that are filled in. */
  samples: string[];
}

/** A sheet of a workbook, or the whole of a CSV or TSV file, whose `name` is then empty. */
export interface SheetReading {
  name: string;
  /** Why it gives no cards, in words that follow its name: "is hidden". */
  leftOut?: string;
  headings: HeadingReading[];
  /** The rows that were taken for sums, subheadings or remarks. */
  notCards: string[];
  /** The rows that were taken for cards although they have nothing but a name. */
  nameOnly: string[];
  /** How many cards it gives, copies included. */
  total: number;
}

export interface ImportedGame {
  /** `game.yaml` and the sheet, by path, as `RuleTexts` holds them. */
  texts: Record<string, string>;
  sheets: SheetReading[];
  /** Undefined if there is an error among the diagnostics. */
  cards?: { different: number; total: number };
  diagnostics: Diagnostic[];
}
