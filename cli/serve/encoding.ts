import { decodeText } from "../../dsl/decode.ts";

type Encoder = (text: string) => Buffer;

const MARK = "\uFEFF";
/** No UTF-8 text starts with 0x80, so these bytes are read as Windows-1252. */
const UPPER_HALF = decodeText(Uint8Array.from({ length: 128 }, (_, index) => 128 + index));

const markedUtf8: Encoder = (text) => Buffer.from(MARK + text);
const ENCODERS: Encoder[] = [
  (text) => Buffer.from(text),
  markedUtf8,
  (text) => Buffer.from(MARK + text, "utf16le"),
  (text) => Buffer.from(MARK + text, "utf16le").swap16(),
  (text) => Buffer.from(text, "utf16le"),
  (text) => Buffer.from(text, "utf16le").swap16(),
  (text) =>
    Buffer.from(text.split("").map((each) => (each < "\x80" ? each.charCodeAt(0) : 128 + UPPER_HALF.indexOf(each)))),
];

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

/**
 * The bytes of `text`, which has plain line ends, written the way that `old` was.
 * Where that encoding cannot hold the text, it becomes UTF-8 with the mark that spreadsheets look for.
 */
export function encodeLike(old: Uint8Array, text: string): { bytes: Buffer; isRecoded: boolean } {
  const oldText = decodeText(old);
  const wanted = withLineEndsOf(oldText, text);
  const bytes = ENCODERS.find((encode) => encode(oldText).equals(old))?.(wanted);
  return bytes && decodeText(bytes) === wanted
    ? { bytes, isRecoded: false }
    : { bytes: markedUtf8(wanted), isRecoded: true };
}
