/** Tabletop Simulator's own format, as https://kb.tabletopsimulator.com/custom-content/save-file-format/ gives it. */
import { groups } from "d3-array";
import type { Deck } from "./deck-sheets.ts";
import { fileNamer } from "./file-names.ts";

export const SAVED_OBJECT_NOTE = "Made by houserules";
/** Between one deck and the next, in the table's units. */
const SPACING = 5;

/** What a saved object is made from. */
export interface SavedDecks {
  game: string;
  stamp: string;
  decks: readonly Deck[];
  credits: readonly string[];
}

/** The program writes a local file's path as it is, with no escapes for its spaces. */
function addressOf(folder: string, file: string): string {
  const path = folder.replaceAll("\\", "/").replace(/\/+$/, "");
  if (/^https?:\/\//i.test(path)) return `${path}/${encodeURIComponent(file)}`;
  return `file:///${path.replace(/^file:\/\//i, "").replace(/^\//, "")}/${file}`;
}

/** A card's id is a hundred times its sheet's number, plus its place on the sheet from 0. A deck cannot be of one card. */
function pileOf(sheets: (Deck & { number: number })[], place: number, folder: string, description: string): object {
  const { name, hasUniqueBacks } = sheets[0]!;
  const rotZ = hasUniqueBacks ? 0 : 180;
  const common = {
    Transform: { posX: SPACING * place, posY: 1, posZ: 0, rotX: 0, rotY: 180, rotZ, scaleX: 1, scaleY: 1, scaleZ: 1 },
    ColorDiffuse: { r: 0.713, g: 0.713, b: 0.713 },
    // This turns the close-up of a card that lies on its side in its cell, and none of ours does.
    SidewaysCard: false,
    HideWhenFaceDown: !hasUniqueBacks,
  };
  const cards = sheets.flatMap((sheet) => {
    const custom = {
      FaceURL: addressOf(folder, sheet.face.file),
      BackURL: addressOf(folder, sheet.back.file),
      NumWidth: sheet.across,
      NumHeight: sheet.down,
      BackIsHidden: false,
      UniqueBack: sheet.hasUniqueBacks,
    };
    return sheet.cards.map((Nickname, at) => ({
      Name: "Card",
      Nickname,
      ...common,
      Hands: true,
      CardID: 100 * sheet.number + at,
      CustomDeck: { [sheet.number]: custom },
    }));
  });
  if (cards.length === 1) return { ...cards[0], Description: description };
  return {
    Name: "DeckCustom",
    Nickname: name,
    Description: description,
    ...common,
    DeckIDs: cards.map(({ CardID }) => CardID),
    CustomDeck: Object.fromEntries(cards.flatMap(({ CustomDeck }) => Object.entries(CustomDeck))),
    ContainedObjects: cards,
  };
}

/** Every deck, side by side. `folder` is where the sheets will be: a whole path, or an address on the web. */
export function savedObjectOf(
  { game, stamp, decks, credits }: SavedDecks,
  folder: string,
): { file: string; text: string } {
  const numbered = decks.map((deck, at) => ({ ...deck, number: at + 1 }));
  const description = [`${game} ${stamp}`, ...credits].join("\n");
  const piles = groups(numbered, ({ id }) => id).map(([, sheets], place) => pileOf(sheets, place, folder, description));
  const saved = { Note: SAVED_OBJECT_NOTE, SaveName: game, ObjectStates: piles };
  return { file: fileNamer()(`${game} decks`, ".json"), text: `${JSON.stringify(saved, undefined, 2)}\n` };
}
