import { type Delimiter, writeDelimited } from "../../../dsl/data.ts";
import { printable } from "../../../dsl/source.ts";
import { UTF8_MARK } from "../../files/encoding.ts";
import { writeFile } from "../../files/writing.ts";

/** What `--csv` does: it writes the rows to its file, or with none to standard output. */
export function writeSheet(
  file: string | true,
  rows: readonly (readonly (string | number)[])[],
  delimiter?: Delimiter,
): void {
  const text = writeDelimited(rows, delimiter);
  if (file !== true) writeFile(file, /\P{ASCII}/u.test(text) ? UTF8_MARK + text : text);
  else process.stdout.write(process.stdout.isTTY ? text.replace(/[^\t\r\n]+/g, printable) : text);
}
