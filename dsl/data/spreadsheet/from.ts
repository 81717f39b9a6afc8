import { isPlaytestLog, isTableFile } from "../../source/files.ts";
import type { Problems } from "../../source/problems.ts";
import { type Name, placeOf, type SourceFile } from "../../source/spans.ts";
import { canonicalValue } from "../yaml/canonical.ts";
import {
  type Data,
  type DataMap,
  type Entry,
  emptyMap,
  entriesOf,
  field,
  itemsOf,
  setField,
  wordOf,
  wordsOf,
} from "../yaml/data.ts";
import { wordAt } from "./cells.ts";
import type { SheetGrid } from "./grid.ts";
import { idOf } from "./headings.ts";
import { checkedGrid, readTable } from "./read-table.ts";
import { sheetCells } from "./sheet-cells.ts";
import type { SheetMeanings, TableOptions } from "./sheet-columns.ts";

/** What lies round a document. */
export interface Surroundings {
  /** Gives the file that the document names, or reports why it cannot. */
  open: (mention: Name) => SourceFile | undefined;
  mentions: TableOptions["mentions"];
}

function mapped(map: DataMap, change: (entry: Entry, value: DataMap) => Data): DataMap {
  const each = (entry: Entry): Entry =>
    entry.value.is === "map" ? { ...entry, value: change(entry, entry.value) } : entry;
  return { ...map, entries: new Map(entriesOf(map).map((entry) => [entry.key.text, each(entry)])) };
}

/** The file's rows and then the YAML's. A row may stand in both, so that long effects can stay in YAML. */
function joined(table: DataMap, yaml: Entry[], problems: Problems): DataMap {
  const entries = new Map(table.entries);
  for (const entry of yaml) {
    const { key, value } = entry;
    const other = entries.get(key.text);
    if (!other) entries.set(key.text, entry);
    else if (other.value.is === "map" && value.is === "map")
      entries.set(key.text, { ...other, value: joined(other.value, entriesOf(value), problems) });
    else if (key.text === "remove")
      entries.set(key.text, {
        key,
        value: { is: "list", items: [other.value, value].flatMap(itemsOf), span: value.span },
      });
    else if (
      value.is !== "blank" &&
      other.value.is !== "blank" &&
      canonicalValue(other.value) !== canonicalValue(value)
    )
      problems.error(key.span, `\`${key.text}\` is also given at ${placeOf(other.value.span)}`, "keep one of the two");
  }
  return { ...table, entries };
}

/** A kind of card or a table, as its document has it. */
interface Declared {
  kind: Name;
  yaml: DataMap;
  isCards: boolean;
  isPatch: boolean;
}

function meaningsIn(source: Data): SheetMeanings {
  const texts = (key: string): string[] => wordsOf(field(source, key)).map(({ text }) => text);
  return {
    headings: wordOf(field(source, "headings")),
    columns: new Map(
      entriesOf(field(source, "columns")).flatMap(({ key, value }) =>
        wordsOf(value).map((heading) => [key.text, heading] as const),
      ),
    ),
    leaveOut: texts("leave_out"),
    notCards: texts("not_cards"),
    nameOnly: texts("name_only"),
    ticks: new Map(
      entriesOf(field(source, "ticks")).flatMap(({ key, value }) =>
        wordsOf(value).map(({ text }) => [idOf(text), key.text] as const),
      ),
    ),
  };
}

/** One file or sheet that `from` names. */
function gridFrom(
  source: Data,
  from: Name,
  options: TableOptions,
  { open }: Surroundings,
  problems: Problems,
): SheetGrid[] {
  const mention = wordOf(field(source, "file") ?? source);
  if (!mention || !(isTableFile(mention.text) || isPlaytestLog(mention.text))) {
    const hint = "save the sheet as XLSX, CSV or TSV, and name that file: `from: cards.csv`";
    if (source.is !== "blank")
      problems.error((mention ?? from).span, "`from` takes a `.csv`, `.tsv` or `.xlsx` file", hint);
    problems.lostFile();
    return [];
  }
  const file = open(mention);
  const sheet = file && sheetCells(file, mention, wordOf(field(source, "sheet")), problems);
  const grid = sheet && checkedGrid(sheet, meaningsIn(source), options, problems);
  if (!grid) problems.lostFile();
  return grid ? [grid] : [];
}

/** What `count: none` comes to. */
function oneOfEach({ span }: Name): DataMap {
  const defaults = emptyMap(span);
  setField(defaults, { text: "count", span }, wordAt("1", span));
  return defaults;
}

function filledIn({ kind, yaml, isCards, isPatch }: Declared, around: Surroundings, problems: Problems): DataMap {
  const from = yaml.entries.get("from");
  if (!from) return yaml;
  const own = entriesOf(yaml).filter((entry) => entry !== from);
  const defaults = field(yaml, "defaults");
  const options: TableOptions = {
    kind: kind.text,
    isPatch,
    needsCounts: isCards && !field(defaults, "count"),
    mayGuessCounts: !own.some(({ value }) => field(value, "count")),
    mentions: around.mentions,
  };
  const sources = from.value.is === "list" ? from.value.items : [from.value];
  const grids = sources.flatMap((source) => gridFrom(source, from.key, options, around, problems));
  const table = readTable(grids, options, defaults, problems);
  const none = sources
    .map((source) => wordOf(field(field(source, "columns"), "count")))
    .find((word) => word?.text === "none");
  if (table && none && options.needsCounts && !isPatch && !field(table, "defaults"))
    setField(table, { ...none, text: "defaults" }, oneOfEach(none));
  const guessedCounts = grids.flatMap(({ guessedCount }) => guessedCount ?? []);
  return {
    ...joined(table ?? { ...yaml, entries: new Map() }, own, problems),
    span: yaml.span,
    ...(guessedCounts.length > 0 && { guessedCounts }),
  };
}

/** The document with the rows of a table file in place of each `from`. The one given is left as it was. */
export function withTableFiles(
  document: DataMap,
  isVariant: boolean,
  around: Surroundings,
  problems: Problems,
): DataMap {
  const kinds = (section: DataMap, isCards: boolean, isPatch: boolean): DataMap =>
    mapped(section, ({ key }, value) =>
      isPatch && (key.text === "add" || key.text === "replace")
        ? kinds(value, isCards, false)
        : filledIn({ kind: key, yaml: value, isCards, isPatch }, around, problems),
    );
  return mapped(document, ({ key }, value) =>
    key.text === "cards" || key.text === "tables" ? kinds(value, key.text === "cards", isVariant) : value,
  );
}
