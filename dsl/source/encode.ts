import { decode, decodeAs } from "./decode.ts";

const MARK = "\uFEFF";

/** Undefined if the encoding cannot hold the text. */
type Encoder = (text: string) => Uint8Array | undefined;

function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

function utf16(text: string, isLowFirst: boolean): Uint8Array {
  const view = new DataView(new ArrayBuffer(2 * text.length));
  for (let index = 0; index < text.length; index++) view.setUint16(2 * index, text.charCodeAt(index), isLowFirst);
  return new Uint8Array(view.buffer);
}

/** `TextEncoder` writes only UTF-8, so any other is learnt from its decoder: each byte, and each pair that it can start. */
function legacyEncoder(encoding: string): Encoder {
  const decoder = new TextDecoder(encoding);
  const bytesOf = new Map<string, number[]>();
  for (let first = 0; first < 256; first++) {
    const letter = decodeAs(encoding, Uint8Array.of(first));
    if (letter !== undefined) bytesOf.set(letter, [first]);
    for (let second = 0; second < 256 && letter === undefined; second++) {
      const wide = decoder.decode(Uint8Array.of(first, second));
      if (!bytesOf.has(wide) && !wide.includes("\uFFFD")) bytesOf.set(wide, [first, second]);
    }
  }
  return (text) => {
    const letters = Array.from(text, (letter) => bytesOf.get(letter));
    return letters.every((bytes) => bytes !== undefined) ? Uint8Array.from(letters.flat()) : undefined;
  };
}

function encodersFor(encoding: string): Encoder[] {
  if (!encoding.startsWith("utf")) return [legacyEncoder(encoding)];
  const encode = encoding === "utf-8" ? utf8 : (text: string): Uint8Array => utf16(text, encoding === "utf-16le");
  return [encode, (text) => encode(MARK + text)];
}

/**
 * `text` in the encoding of `old`, with a byte-order mark if that had one.
 * Where those bytes would not be read back as `text`, it becomes UTF-8 with the mark that spreadsheets look for.
 */
export function encodedLike(old: Uint8Array, text: string): { bytes: Uint8Array; isRecoded: boolean } {
  const was = decode(old);
  const isOld = (bytes: Uint8Array | undefined): boolean =>
    bytes?.length === old.length && bytes.every((byte, index) => byte === old[index]);
  const bytes = encodersFor(was.encoding).find((encode) => isOld(encode(was.text)))?.(text);
  return bytes && decode(bytes).text === text
    ? { bytes, isRecoded: false }
    : { bytes: utf8(MARK + text), isRecoded: true };
}
