/** The signature and the header chunk, which come first in every PNG. */
const HEADER_LENGTH = 33;

/** Whole chunks, each with its length and checksum: 11,811 dots to the metre each way, and the program's name. */
export const CARD_IMAGE_CHUNKS =
  "\0\0\0\x09pHYs\0\0\x2e\x23\0\0\x2e\x23\x01\x78\xa5\x3f\x76\0\0\0\x13tEXtSoftware\0houserules\x54\x1d\xc0\x50";

/** A browser's PNG, marked as 300 dpi, so that other programs print it at its true size. */
export function withResolution(png: Uint8Array): Uint8Array<ArrayBuffer> {
  const chunks = Uint8Array.from(CARD_IMAGE_CHUNKS, (letter) => letter.charCodeAt(0));
  const marked = new Uint8Array(png.length + chunks.length);
  marked.set(png.subarray(0, HEADER_LENGTH));
  marked.set(chunks, HEADER_LENGTH);
  marked.set(png.subarray(HEADER_LENGTH), HEADER_LENGTH + chunks.length);
  return marked;
}
