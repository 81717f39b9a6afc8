/** The program's own sentences in one language, as against those that a game brings. */
export type PhraseBook<Phrases> = (language: string | undefined) => Phrases;

/**
 * `it-CH` reads as `it`. What a translation lacks, and any language that has none, is said in English.
 *
 *     const phrasesIn = phraseBook({ wins: (who: string) => `${who} wins` }, { it: { wins: (who) => `Vince ${who}` } });
 */
export function phraseBook<Phrases extends object>(
  english: Phrases,
  translations: Record<string, NoInfer<Partial<Phrases>>>,
): PhraseBook<Phrases> {
  const books = new Map(
    Object.entries(translations).map(([language, phrases]) => [language, { ...english, ...phrases }]),
  );
  return (language = "en") => books.get(language) ?? books.get(language.split("-")[0] ?? "") ?? english;
}
