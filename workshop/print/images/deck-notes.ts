import type { SavedDecks } from "./saved-object.ts";

export const DECK_NOTES = { file: "decks.txt", opening: "In Tabletop Simulator, make a custom deck for each line." };

/** The figures that Tabletop Simulator asks for when a sheet is imported by hand. */
export function deckNotes({ decks, credits }: SavedDecks): string {
  const lines = decks.map(({ name, face, back, across, down, cards, hasUniqueBacks }) =>
    [
      `${name}:`,
      `Face ${face.file}`,
      `Back ${back.file}`,
      `Unique backs ${hasUniqueBacks ? "yes" : "no"}`,
      `Width ${across}`,
      `Height ${down}`,
      `Number ${cards.length}`,
    ].join("   "),
  );
  const shortcut = "Or copy the .json file, if there is one, into its Saved Objects folder: that holds every deck.";
  return `${[`${DECK_NOTES.opening}\n${shortcut}`, lines.join("\n"), ...credits].join("\n\n")}\n`;
}
