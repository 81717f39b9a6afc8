import type { Cell } from "../../dsl/spreadsheet/delimited.ts";

/** One game that people played, as a row of the log. */
export interface Playtest {
  /** As it was written. Nothing depends on it, so no order of day and month is guessed. */
  date: string;
  /** The stamp on the printed cards, or nothing. */
  version: string;
  variants: string;
  players?: number;
  outcome: string;
  minutes?: number;
  notes: string;
}

export type Column = keyof Playtest;

/** What people head each column with, in English and Italian. A new log has the first of each, in this order. */
export const HEADINGS: Record<Column, string[]> = {
  date: ["date", "day", "when", "played", "data", "giorno"],
  version: ["rules version", "version", "rules", "stamp", "versione", "versione regole", "versione delle regole"],
  variants: ["variants", "variant", "house rules", "varianti", "variante"],
  players: ["players", "number of players", "player count", "giocatori", "numero di giocatori", "numero giocatori"],
  outcome: ["outcome", "result", "ending", "esito", "risultato"],
  minutes: ["minutes", "mins", "min", "duration", "length", "minuti", "durata"],
  notes: ["notes", "note", "comments", "comment", "commenti"],
};

export const COLUMNS = Object.keys(HEADINGS) as Column[];

/** Without capitals, accents, spaces or punctuation. */
export function plainWord(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toLowerCase();
}

export function columnHeaded(text: string): Column | undefined {
  const word = plainWord(text.replace(/\(.*\)/, ""));
  return COLUMNS.find((column) => HEADINGS[column].some((heading) => plainWord(heading) === word));
}

export interface Header {
  /** Its place among the rows. */
  at: number;
  /** For each cell of a row. Where two have the same meaning, the first counts. */
  columns: (Column | undefined)[];
}

/** The row that names an outcome and the most other columns. There may be titles above it. */
export function headerOf(rows: readonly Cell[][]): Header | undefined {
  const known = ({ columns }: Header): number => columns.filter(Boolean).length;
  const candidates = rows.slice(0, 50).map((row, at): Header => {
    const columns = row.map(({ text }) => columnHeaded(text));
    return { at, columns: columns.map((column, place) => (columns.indexOf(column) === place ? column : undefined)) };
  });
  return candidates.filter(({ columns }) => columns.includes("outcome")).sort((a, b) => known(b) - known(a))[0];
}

export const NO_HEADER = {
  message: "this log has no column headed `outcome`",
  hint: `start it with the headings ${COLUMNS.map((column) => HEADINGS[column][0]).join(", ")}`,
};
