import { phraseBook } from "../../../interpreter/view.ts";

const ENGLISH = {
  words: {
    you: "you",
    choosing: "choosing",
    out: "out",
    winner: "winner",
    faceDown: "face down",
    empty: "empty",
    among: "Also in this pile",
    total: "total",
    table: "The table",
    options: "Options",
    list: "List the options",
    onTheTable: "Pick one on the table",
    whyNot: "Why not",
  },
  waitingFor: (names: string): string => (names ? `Waiting for ${names}…` : "Waiting…"),
  winners: (names: string, count: number): string =>
    count === 0 ? "Nobody wins." : `Winner${count === 1 ? "" : "s"}: ${names}.`,
};

/** What a table says of its own accord. */
export type Words = typeof ENGLISH.words;

const ITALIAN: typeof ENGLISH = {
  words: {
    you: "tu",
    choosing: "sceglie",
    out: "fuori",
    winner: "vince",
    faceDown: "coperta",
    empty: "vuoto",
    among: "Altre carte in questa pila",
    total: "totale",
    table: "Il tavolo",
    options: "Opzioni",
    list: "Elenca le opzioni",
    onTheTable: "Scegli sul tavolo",
    whyNot: "Perché no",
  },
  waitingFor: (names) => (names ? `In attesa di ${names}…` : "In attesa…"),
  winners: (names, count) => (count === 0 ? "Non vince nessuno." : `${count === 1 ? "Vince" : "Vincono"} ${names}.`),
};

export const scenePhrasesIn = phraseBook(ENGLISH, { it: ITALIAN });
