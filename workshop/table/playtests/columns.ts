import type { Cell } from "../../../dsl/data.ts";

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
  /** How many of the seats bots played. A game with any says little of how people play. */
  bots?: number;
}

export type LogColumn = keyof Playtest;

/** What people head each column with, in English and Italian. A new log has the first of each, in this order. */
export const HEADINGS: Record<LogColumn, string[]> = {
  date: ["date", "day", "when", "played", "data", "giorno"],
  version: ["rules version", "version", "rules", "stamp", "versione", "versione regole", "versione delle regole"],
  variants: ["variants", "variant", "house rules", "varianti", "variante"],
  players: ["players", "number of players", "player count", "giocatori", "numero di giocatori", "numero giocatori"],
  outcome: ["outcome", "result", "ending", "esito", "risultato"],
  minutes: ["minutes", "mins", "min", "duration", "length", "minuti", "durata"],
  notes: ["notes", "note", "comments", "comment", "commenti"],
  bots: ["bots", "bot", "number of bots", "numero di bot"],
};

export const COLUMNS = Object.keys(HEADINGS) as LogColumn[];

/** Without capitals, accents, spaces or punctuation. */
export function plainWord(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toLowerCase();
}

/** The lower, the more surely a heading means this column. -1 if it does not. */
function rankOf(text: string, column: LogColumn): number {
  const word = plainWord(text.replace(/\(.*\)/, ""));
  return HEADINGS[column].findIndex((heading) => plainWord(heading) === word);
}

export function columnHeaded(text: string): LogColumn | undefined {
  return COLUMNS.find((column) => rankOf(text, column) >= 0);
}

/** A column that someone has added, such as `day` or `result`, never takes the place of `date` or `outcome`. */
function columnsOf(row: readonly Cell[]): Header["columns"] {
  const meant = row.map(({ text }) => columnHeaded(text));
  const best = (column: LogColumn): number | undefined =>
    [...meant.keys()]
      .filter((place) => meant[place] === column)
      .sort((a, b) => rankOf(row[a]!.text, column) - rankOf(row[b]!.text, column))[0];
  const places = COLUMNS.map(best);
  return meant.map((column, place) => (places.includes(place) ? column : undefined));
}

/** The headings and any titles are among these. */
const TOP_ROWS = 50;

export interface Header {
  /** Its place among the rows. */
  at: number;
  /** For each cell of a row. Where two have the same meaning, only one counts. */
  columns: (LogColumn | undefined)[];
}

/** The row that names an outcome and the most other columns. There may be titles above it. */
export function headerOf(rows: readonly Cell[][]): Header | undefined {
  const known = ({ columns }: Header): number => columns.filter(Boolean).length;
  const candidates = rows.slice(0, TOP_ROWS).map((row, at): Header => ({ at, columns: columnsOf(row) }));
  return candidates.filter(({ columns }) => columns.includes("outcome")).sort((a, b) => known(b) - known(a))[0];
}

export const NO_HEADER = {
  message: "this log has no column headed `outcome`",
  hint: `start it with the headings ${COLUMNS.map((column) => HEADINGS[column][0]).join(", ")}`,
};

/** A log is known by its headings, and needs no number. One that this release must leave alone will have a title that says so. */
const FORMAT = 1;

/** The cell that says `houserules log format 2`, or any later number, with what to say of it. */
export function newerFormat(rows: readonly Cell[][]): { cell: Cell; message: string; hint: string } | undefined {
  for (const cell of rows.slice(0, TOP_ROWS).flat()) {
    const format = Number(/^houseruleslogformat(\d+)$/.exec(plainWord(cell.text))?.[1]);
    const message = `this log is in format ${format}, and this houserules reads format ${FORMAT}`;
    if (format > FORMAT) return { cell, message, hint: "upgrade to open it" };
  }
  return undefined;
}
