import { counted } from "../../dsl/source.ts";
import { phraseBook } from "../../interpreter/view.ts";

const ENGLISH = {
  withChanges: (game: string, changes: string): string => `${game} with ${changes}`,
  bots: (count: number): string => counted(count, "bot"),
  atTheTable: (who: string): string => `At the table: ${who}.`,
  offerHelp: "Type help at any decision.",

  table: "The table",
  yours: "Yours",
  emptyTable: "There is nothing on the table.",
  points: "Points",
  total: "Total",
  faceDown: "face down",
  empty: "empty",
  amongThem: (cards: string): string => `among them ${cards}`,
  axes: (down: string, across: string): string => `${down} down, ${across} across`,
  markIs: (mark: string, who: string): string => `${mark} is ${who}`,

  /** What is typed for each command. The English words work in every language. */
  commands: { undo: "undo", save: "save", log: "log", table: "table", help: "help", quit: "quit" },
  help: {
    undo: "take back the last decision that a person made",
    save: "save the game; with a file's name, save it there from now on",
    log: "everything that you have seen so far, in detail",
    table: "draw the table again",
    help: "this list",
    quit: "save the game and stop",
  },
  helpOpening: "Type an option's number or its name, or one of these:",
  helpClosing: "If an option has the same name as a command, put a slash before the command: /save.",
  ambiguous: "Several options are called that: type the number of one.",
  notAnOption: (typed: string, advice: string): string => `\`${typed}\` is not an option: ${advice}`,
  didYouMean: (word: string): string => `did you mean \`${word}\`?`,
  typeANumber: (most: number): string => `type a number from 1 to ${most}, or help.`,
  typeAnOption: "type one of the options as it is shown, or help.",

  handOver: "Press Enter to hide this and hand over.",
  passTo: (who: string): string => `Pass the keyboard to ${who}.`,
  whenAlone: (who: string): string => `${who}, press Enter when nobody else is looking.`,
  firstLook: "First, everyone has a look in private.",
  lastLook: "The game is over. Everyone has a last look in private.",
  goesRound: "The keyboard goes round to everyone, so that nobody can tell who has a decision.",
  pretend: "You have nothing to decide. Take a moment, as if you had.",

  takenBack: "Taken back.",
  nothingToTakeBack: "There is nothing to take back.",
  savedTo: (path: string): string => `Saved to ${path}, and kept up to date from now on.`,
  notSaved: (reason: string): string => `Not saved: ${reason}.`,
  toWatch: (command: string): string => `The game is saved. To watch it: ${command}`,
  toGoOn: (command: string): string => `The game is saved. To go on: ${command}`,
};

export type TerminalPhrases = typeof ENGLISH;

const ITALIAN: TerminalPhrases = {
  withChanges: (game, changes) => `${game} con ${changes}`,
  bots: (count) => `${count} bot`,
  atTheTable: (who) => `Al tavolo: ${who}.`,
  offerHelp: "A ogni decisione puoi scrivere aiuto.",

  table: "Il tavolo",
  yours: "Solo per te",
  emptyTable: "Sul tavolo non c'è niente.",
  points: "Punti",
  total: "Totale",
  faceDown: "a faccia in giù",
  empty: "nessuna carta",
  amongThem: (cards) => `tra cui ${cards}`,
  axes: (down, across) => `${down} in verticale, ${across} in orizzontale`,
  markIs: (mark, who) => `${mark} è ${who}`,

  commands: { undo: "annulla", save: "salva", log: "diario", table: "tavolo", help: "aiuto", quit: "esci" },
  help: {
    undo: "ritira l'ultima decisione presa da una persona",
    save: "salva la partita; con il nome di un file, d'ora in poi la salva lì",
    log: "tutto quello che hai visto finora, nei dettagli",
    table: "disegna di nuovo il tavolo",
    help: "questo elenco",
    quit: "salva la partita e smetti",
  },
  helpOpening: "Scrivi il numero o il nome di un'opzione, oppure uno di questi comandi:",
  helpClosing: "Se un'opzione si chiama come un comando, metti una barra davanti al comando: /salva.",
  ambiguous: "Più opzioni hanno questo nome: scrivi il numero di quella che vuoi.",
  notAnOption: (typed, advice) => `\`${typed}\` non è un'opzione: ${advice}`,
  didYouMean: (word) => `intendevi \`${word}\`?`,
  typeANumber: (most) => `scrivi un numero da 1 a ${most}, oppure aiuto.`,
  typeAnOption: "scrivi una delle opzioni così come appare, oppure aiuto.",

  handOver: "Premi Invio per nascondere tutto e passare la mano.",
  passTo: (who) => `Passa la tastiera a ${who}.`,
  whenAlone: (who) => `${who}, premi Invio quando nessun altro guarda.`,
  firstLook: "Per cominciare, ognuno dà un'occhiata in privato.",
  lastLook: "La partita è finita. Ognuno dà un'ultima occhiata in privato.",
  goesRound: "La tastiera fa il giro di tutti, così nessuno capisce chi deve decidere.",
  pretend: "Non hai niente da decidere. Prenditi un momento, come se dovessi farlo.",

  takenBack: "Decisione ritirata.",
  nothingToTakeBack: "Non c'è niente da ritirare.",
  savedTo: (path) => `Partita salvata in ${path}, che d'ora in poi resta aggiornato.`,
  notSaved: (reason) => `Partita non salvata: ${reason}.`,
  toWatch: (command) => `La partita è salvata. Per rivederla: ${command}`,
  toGoOn: (command) => `La partita è salvata. Per continuarla: ${command}`,
};

/** What a game in the terminal says to its players. */
export const terminalPhrasesIn = phraseBook(ENGLISH, { it: ITALIAN });
