import { type Data, type Entry, entriesOf, field, itemsOf, wordsOf } from "../yaml/data.ts";
import { spacedOut } from "./cells.ts";
import { SETTINGS_ABOVE } from "./heading-row.ts";
import { headingFor } from "./headings.ts";
import { tickOf } from "./ticks.ts";

function cellFor(value: Data | undefined): string {
  if (value?.is === "text") return value.snippet.text.trim();
  if (value?.is !== "list") return "";
  const items = value.items.map(cellFor);
  // A spreadsheet may take `1, 2` for a number or a date, so only words go without brackets.
  const isBare = items.length > 1 && items.every((item) => /^\p{L}[\p{L}\p{N}_]*$/u.test(item));
  return isBare ? items.join(", ") : `[${items.join(", ")}]`;
}

/** A column for each language that any row has. */
function textColumns(rows: Entry[], column: string): string[][] {
  const texts = rows.map(({ value }) => field(value, column));
  const languages = texts.flatMap((text) =>
    text?.is === "text" ? ["en"] : entriesOf(text).map(({ key }) => key.text),
  );
  return [...new Set(languages)]
    .sort((a, b) => Number(b === "en") - Number(a === "en"))
    .map((language) => [
      language === "en" ? column : `${column}: ${language}`,
      ...texts.map((text) => cellFor(text?.is === "text" && language === "en" ? text : field(text, language))),
    ]);
}

function valueColumn(rows: Entry[], column: string): string[] {
  const cells = rows.map(({ value }) => spacedOut(cellFor(field(value, column)).replace(/^\((\d+)\)$/, "$1")));
  // Where `x` is a word of the game, brackets keep it from being read as a tick.
  const looksTicked = cells.every((cell) => tickOf(cell) !== undefined);
  const isWord = (cell: string): boolean => /^\p{L}+$/u.test(cell) && !/^(?:true|false|yes|no)$/i.test(cell);
  return [headingFor(column), ...cells.map((cell) => (looksTicked && isWord(cell) ? `(${cell})` : cell))];
}

/** A merged kind of card or table as rows of cells, which `from` reads back as the same kind. */
export function tableRows(kind: Data): string[][] {
  const settings = SETTINGS_ABOVE.filter((key) => itemsOf(field(kind, key)).length > 0).map((key) => [
    key,
    ...wordsOf(field(kind, key)).map(({ text }) => text),
  ]);
  const rows = entriesOf(kind).filter(({ key }) => !SETTINGS_ABOVE.includes(key.text));
  const names = new Set(rows.flatMap(({ value }) => entriesOf(value).map(({ key }) => key.text)));
  const columns = [
    ["id", ...rows.map(({ key }) => key.text)],
    ...textColumns(rows, "name"),
    ...[...names].filter((name) => name !== "name" && name !== "about").map((name) => valueColumn(rows, name)),
    ...textColumns(rows, "about"),
  ];
  const lines = Array.from({ length: rows.length + 1 }, (_, line) => columns.map((cells) => cells[line] ?? ""));
  return [...settings, ...lines];
}
