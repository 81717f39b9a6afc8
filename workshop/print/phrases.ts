import { phraseBook } from "../../interpreter/phrase-book.ts";

const ENGLISH = {
  players: (least: number, most: number): string =>
    least === most ? `${least} player${least === 1 ? "" : "s"}` : `${least}–${most} players`,
  inTurn: (values: string, players: string): string => `${values} (for ${players} players)`,
  or: "or",
  by: (who: string): string => `by ${who}`,
  version: (stamp: string): string => `version ${stamp}`,
  playedWith: "Played with",
  marked: "What differs tonight is marked like this.",

  rulebook: "Rulebook",
  components: "Components",
  setUp: "Set-up",
  playing: "Playing",
  ending: "The end of the game",
  scoring: "Scoring",
  reference: "Cards and tables",
  copies: "Copies",
  notes: "Notes",
  effect: "What happens",
  card: "Card",
  cardsOf: (kind: string): string => (/\bcards?$/i.test(kind) ? kind.replace(/(?<=card)$/i, "s") : `${kind} cards`),
  everyPair: (sets: string): string => `One for each combination of ${sets}.`,
  playerBoard: "Player board",
  playerBoards: "Player boards",
  board: "Board",
  places: (kind: string): string => `${kind} tiles`,
  track: (name: string): string => `${name} track`,
  when: (condition: string): string => `When ${condition}`,
  winners: (who: string): string => `Winners: ${who}`,

  cards: "Cards",
  boards: "Boards and tokens",
  sheet: (number: number, total: number): string => `sheet ${number} of ${total}`,
  duplex: "print at 100%, on both sides, turning on the long edge",

  tonight: "What is different tonight",
  rules: "Rules",
  noLonger: "No longer",
  takeOut: "Take out",
  putIn: "Put in",
  oldOne: "old version",
  undescribed: "Changed, but not in the rulebook's words",
  nothingDiffers: "Nothing that the rulebook or the cards show is different.",
};

export type PrintPhrases = typeof ENGLISH;

const ITALIAN: PrintPhrases = {
  players: (least, most) =>
    least === most ? `${least} ${least === 1 ? "giocatore" : "giocatori"}` : `${least}–${most} giocatori`,
  inTurn: (values, players) => `${values} (con ${players} giocatori)`,
  or: "o",
  by: (who) => `di ${who}`,
  version: (stamp) => `versione ${stamp}`,
  playedWith: "Si gioca con",
  marked: "Ciò che cambia stasera è segnato così.",

  rulebook: "Regolamento",
  components: "Componenti",
  setUp: "Prima di cominciare",
  playing: "Come si gioca",
  ending: "La fine della partita",
  scoring: "Punteggio",
  reference: "Carte e tabelle",
  copies: "Copie",
  notes: "Note",
  effect: "Che cosa succede",
  card: "Carta",
  cardsOf: (kind) => (/^carta\b/i.test(kind) ? kind.replace(/^carta/i, "Carte") : `Carte ${kind}`),
  everyPair: (sets) => `Una per ogni combinazione di ${sets}.`,
  playerBoard: "Plancia del giocatore",
  playerBoards: "Plance dei giocatori",
  board: "Tabellone",
  places: (kind) => `Tessere ${kind}`,
  track: (name) => `Tracciato ${name}`,
  when: (condition) => `Quando ${condition}`,
  winners: (who) => `Vincono: ${who}`,

  cards: "Carte",
  boards: "Plance e segnalini",
  sheet: (number, total) => `foglio ${number} di ${total}`,
  duplex: "stampa al 100%, fronte e retro, girando sul lato lungo",

  tonight: "Che cosa cambia stasera",
  rules: "Regole",
  noLonger: "Non vale più",
  takeOut: "Da togliere",
  putIn: "Da aggiungere",
  oldOne: "versione precedente",
  undescribed: "Cambiato, ma non nel testo del regolamento",
  nothingDiffers: "Nel regolamento e sulle carte non cambia nulla.",
};

/** The words that printed pages add to a game's own. */
export const printPhrasesIn = phraseBook(ENGLISH, { it: ITALIAN });
