import { phraseBook } from "../../../interpreter/view.ts";

const ENGLISH = {
  cover: "Cover",
  passTo: (who: string): string => `Pass the screen to ${who}`,
  lift: (who: string): string => `I am ${who}`,
  visits: {
    turn: "It is their turn. Everyone else, look away.",
    round: "The screen goes round, so that nobody can tell who has a decision.",
    "first look": "Before play starts, each of you has a private look.",
    "last look": "The game has ended. Each of you has a last private look.",
  },
  pretend: "There is nothing for you to decide. Wait a moment, as though there were.",
  putDown: "Hide and pass on",
  playAgain: "Play again",
  turningPoints: "Turning points",
  log: "Log",
  to: (who: string): string => `To ${who}:`,
  nothingYet: "Nothing has happened yet.",
  suspicions: "Suspicions",
  secret: "Secret",
  thinking: "Thinking it over…",
  estimated: "Estimated from what this seat has seen, as if the others played at random.",
  noSecrets: "Nobody has a role or a small hand to guess at just now.",
  noWorld: "No imagined game fits all that this seat has seen, so there is no estimate.",
};

const ITALIAN: typeof ENGLISH = {
  cover: "Copertura",
  passTo: (who) => `Passa lo schermo a ${who}`,
  lift: (who) => `Sono ${who}`,
  visits: {
    turn: "È il suo turno. Gli altri guardino altrove.",
    round: "Lo schermo fa il giro, così nessuno capisce chi deve decidere.",
    "first look": "Prima di cominciare, ognuno guarda in privato.",
    "last look": "La partita è conclusa. Ognuno guarda un'ultima volta in privato.",
  },
  pretend: "Non hai nulla da decidere. Aspetta un momento, come se dovessi farlo.",
  putDown: "Nascondi e passa",
  playAgain: "Gioca ancora",
  turningPoints: "Momenti decisivi",
  log: "Diario",
  to: (who) => `A ${who}:`,
  nothingYet: "Non è ancora successo niente.",
  suspicions: "Sospetti",
  secret: "Segreto",
  thinking: "Ci sto pensando…",
  estimated: "Stima basata su ciò che questo giocatore ha visto, come se gli altri giocassero a caso.",
  noSecrets: "Per ora nessuno ha un ruolo o poche carte da indovinare.",
  noWorld: "Nessuna partita immaginata concorda con tutto ciò che questo giocatore ha visto: non c'è una stima.",
};

/** What the page says to players, as against what it says to the designer. */
export const playPhrasesIn = phraseBook(ENGLISH, { it: ITALIAN });
