import { isPlaytestLog, isTableFile } from "../../source/files.ts";
import type { Problems } from "../../source/problems.ts";
import { type Name, placeOf, type SourceFile } from "../../source/spans.ts";
import { canonicalValue } from "../yaml/canonical.ts";
import { type Data, type DataMap, type Entry, entriesOf, field, itemsOf, wordOf, wordsOf } from "../yaml/data.ts";
import { idOf } from "./headings.ts";
import { readTable } from "./read-table.ts";

/** Gives the file that a document names, or reports why it cannot. */
type Opener = (mention: Name) => SourceFile | undefined;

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

function filledIn({ kind, yaml, isCards, isPatch }: Declared, open: Opener, problems: Problems): DataMap {
  const from = yaml.entries.get("from");
  if (!from) return yaml;
  const own = entriesOf(yaml).filter((entry) => entry !== from);
  const mention = wordOf(field(from.value, "file") ?? from.value);
  const isSheet = mention && (isTableFile(mention.text) || isPlaytestLog(mention.text));
  if (!isSheet) {
    const hint = "save the sheet as CSV or TSV, and name that file: `from: cards.csv`";
    if (from.value.is !== "blank")
      problems.error((mention ?? from.key).span, "`from` takes a `.csv` or `.tsv` file", hint);
    problems.lostFile();
  }
  const file = isSheet ? open(mention) : undefined;
  const ticks = new Map(
    entriesOf(field(from.value, "ticks")).flatMap(({ key, value }) =>
      wordsOf(value).map(({ text }) => [idOf(text), key.text] as const),
    ),
  );
  const needsCounts = isCards && !field(field(yaml, "defaults"), "count");
  const table = file && readTable(file, { kind: kind.text, isPatch, needsCounts, ticks }, problems);
  return { ...joined(table ?? { ...yaml, entries: new Map() }, own, problems), span: yaml.span };
}

/** The document with the rows of a table file in place of each `from`. The one given is left as it was. */
export function withTableFiles(document: DataMap, isVariant: boolean, open: Opener, problems: Problems): DataMap {
  const kinds = (section: DataMap, isCards: boolean, isPatch: boolean): DataMap =>
    mapped(section, ({ key }, value) =>
      isPatch && (key.text === "add" || key.text === "replace")
        ? kinds(value, isCards, false)
        : filledIn({ kind: key, yaml: value, isCards, isPatch }, open, problems),
    );
  return mapped(document, ({ key }, value) =>
    key.text === "cards" || key.text === "tables" ? kinds(value, key.text === "cards", isVariant) : value,
  );
}
