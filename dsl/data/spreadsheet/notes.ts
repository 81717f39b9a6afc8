import type { Problems } from "../../source/problems.ts";
import type { SourceFile } from "../../source/spans.ts";
import { COLOUR_CODE, damageTo, spanOfCell } from "./cells.ts";
import { type Cell, isFilled } from "./delimited.ts";

interface Noted {
  file: SourceFile;
  tops: Cell[];
  keyColumn: number;
  /** The YAML says where the names are, as it does of a sheet that was made for other tools. */
  hasNamedKey: boolean;
}

/**
 * A row is a note if it starts with `#`, up to its id. Further on, `#1 fan` is a name like any other.
 * A `#` with no space after it may also be part of a card, so where it could be, the row is not dropped in silence.
 */
export function isNote({ file, tops, keyColumn, hasNamedKey }: Noted, row: Cell[], problems: Problems): boolean {
  const [first, second] = row.filter(isFilled);
  if (!first) return true;
  const text = first.text.trim();
  if (first.column > keyColumn || !text.startsWith("#") || damageTo(text)) return false;
  const isUnderId = /^id$/i.test(tops[first.column - 1]?.text.trim() ?? "");
  if ((first.column < keyColumn || hasNamedKey) && COLOUR_CODE.test(text)) return false;
  if (hasNamedKey && /^#\d/.test(text)) return false;
  const span = spanOfCell(file, first);
  const hint = `for a note, put a space after the \`#\`; for a card, delete the \`#\`, or start the table with an \`id\` column`;
  if (/^#\d/.test(text)) {
    problems.fileError(span, `\`${text}\` starts with \`#\`, so this row could be a note or a card`, hint);
  } else if (/^#[^#\s]/.test(text) && !isUnderId && (second || tops.filter(isFilled).length === 1)) {
    problems.warning(span, `\`${text}\` starts with \`#\`, so this row is left out as a note`, hint);
  }
  return true;
}
