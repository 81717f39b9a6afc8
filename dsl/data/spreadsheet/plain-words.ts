/** The words of a heading or a name, without capitals or accents, so that `Quantità` and `QUANTITA` are one. */
export function wordsFrom(text: string): string[] {
  const plain = text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\u0300-\u036F]/g, "")
    .normalize();
  return plain.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}
