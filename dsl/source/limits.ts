/** What no game may exceed. Each is far above real use, and is refused with a message. */
export const LIMITS = {
  fileLength: 2_000_000,
  filesIncluded: 500,
  variants: 200,
  yamlNesting: 40,
  yamlValues: 300_000,
  /** Brackets within brackets, and blocks within blocks. */
  nesting: 60,
  elseIfs: 300,
  wordsInLine: 2_000,
  /** Definitions that need another to be worked out first. */
  dependencyChain: 150,
  players: 24,
  differentCards: 8_191,
  cardsInAll: 8_191,
  rows: 20_000,
  workbookBytes: 20_000_000,
  /** Of the XML that is read from it. */
  unpackedWorkbookBytes: 50_000_000,
  /** In a sheet, empty ones included. */
  tableCells: 300_000,
  tableColumns: 500,
  cellLength: 50_000,
  pictureBytes: 20_000_000,
  picturePixels: 50_000_000,
  /** In a game's folder and those inside it, when looking for its pictures. */
  filesSearched: 50_000,
  listLength: 100_000,
  stateSize: 2_000_000,
  menuOptions: 30,
  diagnostics: 200,
} as const;

export const LARGEST_NUMBER = 2 ** 31 - 1;

/** `none` as a number. Everything else that can be `none` is stored from 1, with 0 for `none`. */
export const NO_NUMBER = -(2 ** 31);
