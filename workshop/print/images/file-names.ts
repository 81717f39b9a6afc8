export const KIT_FOLDERS = { decks: "tabletop-simulator", images: "card-images" };
export const CREDITS_FILE = "credits.txt";

const LONGEST_STEM = 50;

/** Gives names that any system takes, and that differ from each other even where case and accents' forms do not count. */
export function fileNamer(): (wanted: string, extension: string) => string {
  const taken = new Set<string>();
  return (wanted, extension) => {
    const letters = wanted.normalize("NFC").replace(/[^\p{L}\p{M}\p{N}_]+/gu, "-");
    const stem = Array.from(letters.replace(/^-|-$/g, "")).slice(0, LONGEST_STEM).join("");
    const folded = (name: string): string => name.normalize("NFKC").toUpperCase();
    let name = stem + extension;
    for (let number = 2; taken.has(folded(name)); number++) name = `${stem}-${number}${extension}`;
    taken.add(folded(name));
    return name;
  };
}
