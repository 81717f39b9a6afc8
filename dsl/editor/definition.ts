import { type Data, field } from "../data/yaml/data.ts";
import { beside, type Sources } from "../source/files.ts";
import type { Span } from "../source/spans.ts";
import { type CursorTarget, targetAt } from "./cursor-target.ts";
import { type Cursor, rangeOfSpan, type TextRange } from "./positions.ts";
import { mergedPath, namesFile } from "./schema.ts";

function keyAt(data: Data | undefined, [key = "", ...rest]: string[]): Span | undefined {
  const entry = [data, field(data, "add")]
    .map((map) => (map?.is === "map" ? map.entries.get(key) : undefined))
    .find(Boolean);
  return rest.length === 0 ? entry?.key.span : entry && keyAt(entry.value, rest);
}

/** A variant's key leads to what it changes: the same key in the earliest file that has it. */
function firstWritten({ scalar, span, loaded }: CursorTarget): Span | undefined {
  if (!scalar?.siblings || scalar.path[0] === "texts") return undefined;
  const path = [...mergedPath(scalar.path), span.file.text.slice(span.start, span.end)];
  const documents = loaded.layers.flatMap((layer) => layer.documents);
  const found = documents.map((document) => keyAt(document, path)).find(Boolean);
  return found?.file.path === span.file.path ? undefined : found;
}

/** Where the name at the cursor is declared. The name of an included file leads to that file. */
export function definition(sources: Sources, cursor: Cursor): TextRange | undefined {
  const cursorTarget = targetAt(sources, cursor);
  if (!cursorTarget) return undefined;
  const { scalar, span, symbol } = cursorTarget;
  if (scalar && !scalar.siblings && namesFile(scalar.path)) {
    const file = beside(cursor.file, span.file.text.slice(scalar.start, scalar.end));
    return sources.files.read(file) === undefined ? undefined : { file, line: 1, column: 1, length: 0 };
  }
  const target = firstWritten(cursorTarget) ?? symbol?.span;
  return target && sources.files.read(target.file.path) !== undefined ? rangeOfSpan(sources.files, target) : undefined;
}
