import { decodeText, encodedLike } from "../../dsl/source.ts";

/** By this mark a spreadsheet knows a file for UTF-8. */
export const UTF8_MARK = "\uFEFF";

/** A line that was there keeps its own end, as in a spreadsheet's cells. A new line gets the commonest. */
function withLineEndsOf(old: string, text: string): string {
  const ends = new Map<string, string>();
  const counts = new Map([["\n", 0]]);
  for (const [, line = "", end = ""] of old.matchAll(/([^\r\n]*)(\r\n?|\n|$)/g)) {
    if (end === "") continue;
    ends.set(line, end);
    counts.set(end, (counts.get(end) ?? 0) + 1);
  }
  const [usual] = [...counts].reduce((most, each) => (each[1] > most[1] ? each : most));
  const lines = text.split("\n");
  return lines.map((line, index) => (index < lines.length - 1 ? line + (ends.get(line) ?? usual) : line)).join("");
}

/** The bytes of `text`, which has plain line ends, with the encoding and the line ends that `old` has. */
export function encodeAsBefore(old: Uint8Array, text: string): { bytes: Uint8Array; isRecoded: boolean } {
  return encodedLike(old, withLineEndsOf(decodeText(old), text));
}
