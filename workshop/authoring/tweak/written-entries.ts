import { sort } from "d3-array";
import { CHANGES, type Data, type Entry, entriesOf, typedText, type Written } from "../../../dsl/data.ts";
import { type Analysis, isForPeople } from "../../../dsl/load.ts";
import type { Kind } from "../../../dsl/model.ts";
import { isYaml } from "../../../dsl/source.ts";

/** An entry as one file has it. `path` leads to it there, through any `add` or `replace`. */
export interface WrittenEntry extends Entry {
  file: string;
  path: string[];
}

/** Stands for every key at its level. */
export const ANY = "*";

/** The entries of one document that some names lead to. */
export function entriesIn(data: Data, [name, ...rest]: readonly string[], path: string[] = []): WrittenEntry[] {
  return entriesOf(data).flatMap((entry) => {
    const { key, value } = entry;
    const here = [...path, key.text];
    if (CHANGES.includes(key.text) && path.length > 0) return entriesIn(value, [name ?? ANY, ...rest], here);
    if (name !== ANY && name !== key.text) return [];
    return rest.length > 0 ? entriesIn(value, rest, here) : [{ ...entry, file: key.span.file.path, path: here }];
  });
}

/** Every YAML file's entries that some names lead to. A sheet's cells are left out. */
export function writtenEntries({ layers }: Analysis, names: readonly string[]): WrittenEntry[] {
  return layers
    .flatMap(({ documents }) => documents)
    .flatMap((document) => entriesIn(document, names))
    .filter(({ file }) => isYaml(file));
}

/** The entries that only say how things look or are translated. */
export function wordingAndLayout(loaded: Analysis): WrittenEntry[] {
  const layout = [1, 2, 3].map((depth) => ["layout", ...Array<string>(depth).fill(ANY)]);
  return [["texts", ANY], ...layout].flatMap((names) => writtenEntries(loaded, names));
}

export function writtenOf(data: Data): Written {
  switch (data.is) {
    case "map":
      return Object.fromEntries(entriesOf(data).map(({ key, value }) => [key.text, writtenOf(value)]));
    case "list":
      return data.items.map(writtenOf);
    case "text":
      return data.snippet.text.trim();
    case "blank":
      return "none";
  }
}

/** Whether a column is only words for people, so that its cells are shown and copied as they were typed. */
export function isTyped({ checker }: Analysis, kind: Kind, id: string): boolean {
  const sheet = checker.sheets.get(kind);
  return sheet !== undefined && isForPeople(checker, sheet, id);
}

/** A cell as YAML that means the same, wherever it came from. */
export function writtenCell(loaded: Analysis, kind: Kind, id: string, cell: Data): Written {
  return isTyped(loaded, kind, id) ? typedText(cell) : writtenOf(cell);
}

/** The keys of a table's rows as the files first have them, which no change to the rows alters. A sheet's come first. */
export function columnsInOrder({ layers }: Analysis, names: readonly string[]): string[] {
  return layers
    .flatMap(({ documents }) => documents)
    .flatMap((document) => {
      const entries = entriesIn(document, [...names, ANY, ANY]);
      const sheets = [...new Set(entries.map(({ key }) => key.span.file))];
      return sort(
        entries,
        ({ file }) => isYaml(file),
        ({ key }) => sheets.indexOf(key.span.file),
        ({ key }) => key.span.start,
      );
    })
    .map(({ key }) => key.text);
}
