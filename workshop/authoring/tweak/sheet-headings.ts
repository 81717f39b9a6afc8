import {
  type Data,
  entriesOf,
  field,
  readDelimited,
  readYaml,
  type Written,
  wordOf,
  wordsOf,
} from "../../../dsl/data.ts";
import type { Analysis } from "../../../dsl/load.ts";
import { beside, type Files, isYaml, Problems, type Span, sourceFile } from "../../../dsl/source.ts";
import type { FileChange } from "./revision.ts";
import { ANY, entriesIn, writtenOf } from "./written-entries.ts";

// A sheet is never rewritten, so one of its columns is renamed or left out by what `from` says of its heading.

/** What differs under one sheet's entry in `from`. A column without a heading is no longer mentioned. */
interface Meanings {
  columns: Record<string, string | undefined>;
  leaveOut?: string[];
}

/** Where a column is headed in each sheet that has it. */
function headingsOf({ layers }: Analysis, names: readonly string[], id: string): Span[] {
  const documents = layers.flatMap((layer) => layer.documents);
  const spans = documents.flatMap((each) => entriesIn(each, [...names, ANY, id])).map(({ key }) => key.span);
  return [...new Map(spans.map((span) => [span.file, span])).values()].filter(({ file }) => !isYaml(file.path));
}

function meaningsFor(source: Data, path: string, headings: Span[], from: string, to?: string): Meanings | undefined {
  const [file = "", sheet] = [field(source, "file") ?? source, field(source, "sheet")].map(
    (each) => wordOf(each)?.text,
  );
  const top = headings.find(
    (span) => span.file.path === beside(path, file) && (sheet ?? span.file.sheet) === span.file.sheet,
  );
  if (!top) return undefined;
  const typed = readDelimited(top.file.text.slice(top.start, top.end), "\t").rows[0]?.[0]?.text ?? from;
  const heading = wordOf(field(field(source, "columns"), from))?.text ?? typed;
  const leftOut = wordsOf(field(source, "leave_out")).map(({ text }) => text);
  return to === undefined
    ? { columns: { [from]: undefined }, leaveOut: [...leftOut, heading] }
    : { columns: { [from]: undefined, [to]: heading } };
}

function rewritten(source: Data, meanings: Meanings | undefined): Written {
  if (!meanings) return writtenOf(source);
  const entries = (data: Data | undefined): [string, Written][] =>
    entriesOf(data).map(({ key, value }) => [key.text, writtenOf(value)]);
  const columns = Object.entries({
    ...Object.fromEntries(entries(field(source, "columns"))),
    ...meanings.columns,
  }).flatMap(([id, heading]) => (heading === undefined ? [] : [[id, heading] as const]));
  return {
    file: writtenOf(source),
    ...Object.fromEntries(entries(source).filter(([key]) => key !== "columns")),
    ...(columns.length > 0 && { columns: Object.fromEntries(columns) }),
    ...(meanings.leaveOut && { leave_out: meanings.leaveOut }),
  };
}

/** What has every sheet's column `from` read as `to`, or without a `to` left out. */
export function headingChanges(
  loaded: Analysis,
  files: Files,
  names: readonly string[],
  from: string,
  to?: string,
): FileChange[] {
  const headings = headingsOf(loaded, names, from);
  // A loaded document has the sheet's rows in place of its `from`.
  const documents = (headings.length > 0 ? loaded.layers.flatMap(({ paths }) => [...paths]) : [])
    .filter(isYaml)
    .map((path) => readYaml(sourceFile(path, files.read(path) ?? ""), new Problems()));
  return documents
    .flatMap((document) => entriesIn(document, [...names, "from"]))
    .flatMap(({ file, path, value }): FileChange[] => {
      const sources = value.is === "list" ? value.items : [value];
      const all = sources.map((source) => meaningsFor(source, file, headings, from, to));
      const [first] = all;
      if (!all.some(Boolean)) return [];
      if (value.is === "list") return [{ file, path, value: sources.map((each, at) => rewritten(each, all[at])) }];
      if (value.is !== "map" || !first) return [{ file, path, value: rewritten(value, first) }];
      return [
        ...Object.entries(first.columns).map(([id, heading]) => ({
          file,
          path: [...path, "columns", id],
          value: heading,
        })),
        ...(first.leaveOut ? [{ file, path: [...path, "leave_out"], value: first.leaveOut }] : []),
      ];
    });
}
