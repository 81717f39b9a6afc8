import { counted, inWords, spaced } from "../../dsl/source.ts";
import { phraseBook } from "./phrase-book.ts";

const ENGLISH = {
  yes: "yes",
  no: "no",
  none: "none",
  nobody: "nobody",
  player: (number: number): string => `Player ${number}`,
  list: (items: readonly string[]): string => inWords(items, "and"),
  cards: (count: number): string => counted(count, "card"),
  aCard: "a card",
  blindCard: (place: number): string => `Card ${place}`,
  owned: (owner: string, thing: string): string => `${owner}'s ${thing}`,
  sharedPlace: (name: string): string => `the ${name}`,
  which: (noun: string): string => `Which ${spaced(noun)}?`,
  /** `verb` is the rules' own, which is English: `passes` for the word `pass`. */
  choosesWord: (who: string, word: string, secretly: boolean, verb?: string): string =>
    `${who} ${secretly ? "secretly " : ""}${verb ? spaced(verb) : `chooses ${word}`}.`,
  /** `noun` is the rules' name for a bare number. */
  choosesValue: (who: string, value: string, secretly: boolean, noun?: string): string =>
    `${who} ${secretly ? "secretly " : ""}chooses ${value}${noun ? ` (${spaced(noun)})` : ""}.`,
  isChoosing: (who: string): string => `${who} is choosing.`,
  mayChoose: (who: string, options: string): string => `${who} may choose: ${options}.`,
  shown: (cards: string, place?: string): string => `Shown${place ? ` from ${place}` : ""}: ${cards}.`,
  marked: (place: string, mark: string, value: string): string => `A card in ${place} has ${mark}: ${value}.`,
  startsWith: (place: string, cards: string): string => `${place} starts with ${cards}.`,
  leaves: (card: string, from: string): string => `${card} leaves ${from}.`,
  goes: (card: string, to: string, from?: string): string => `${card} goes ${from ? `from ${from} ` : ""}to ${to}.`,
  goesBack: (card: string, place: string): string => `${card} goes back into ${place}.`,
  shuffled: (place: string): string => `${place} is shuffled.`,
  gameOver: (outcome: string): string => `Game over: ${outcome}.`,
  win: (winners: string, count: number): string => `${count === 0 ? "Nobody" : winners} win${count > 1 ? "" : "s"}.`,
};

export type Phrases = typeof ENGLISH;

/** A place's name comes with no gender, so these sentences set it apart and never need its article. */
const ITALIAN: Phrases = {
  yes: "sì",
  no: "no",
  none: "niente",
  nobody: "nessuno",
  player: (number) => `Giocatore ${number}`,
  list: (items) => inWords(items, "e"),
  cards: (count) => `${count} ${count === 1 ? "carta" : "carte"}`,
  aCard: "una carta",
  blindCard: (place) => `Carta ${place}`,
  owned: (owner, thing) => `${thing} di ${owner}`,
  sharedPlace: (name) => name,
  which: () => "Che cosa scegli?",
  choosesWord: (who, word, secretly) => `${who} sceglie${secretly ? " in segreto" : ""}: ${word}.`,
  choosesValue: (who, value, secretly) => `${who} sceglie${secretly ? " in segreto" : ""}: ${value}.`,
  isChoosing: (who) => `${who} sta scegliendo.`,
  mayChoose: (who, options) => `${who} può scegliere: ${options}.`,
  shown: (cards, place) => `Carte mostrate${place ? ` (${place})` : ""}: ${cards}.`,
  marked: (place, mark, value) => `${place}: una carta ha «${mark}: ${value}».`,
  startsWith: (place, cards) => `${place}: ${cards} all'inizio.`,
  leaves: (card, from) => `${from}: esce ${card}.`,
  goes: (card, to, from) => `${card} passa ${from ? `da «${from}» ` : ""}a «${to}».`,
  goesBack: (card, place) => `${place}: rientra ${card}.`,
  shuffled: (place) => `Si mescola: ${place}.`,
  gameOver: (outcome) => `Fine della partita: ${outcome}.`,
  win: (winners, count) => (count === 0 ? "Non vince nessuno." : `${count > 1 ? "Vincono" : "Vince"} ${winners}.`),
};

/** The sentences of a log, and the words for values that a game does not name. */
export const phrasesIn = phraseBook(ENGLISH, { it: ITALIAN });
