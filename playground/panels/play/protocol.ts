import type { Diagnostic, RuleTexts } from "../../../dsl/source.ts";
import type { GameRecord } from "../../../interpreter/runtime.ts";
import type { Policy } from "../../../workshop/bots.ts";
import type { Frame, FrameOptions, SavedScenario, SavedSession, Viewpoint } from "../../../workshop/table.ts";

/** What the page asks of the table's worker. It asks one thing at a time. */
export type Request =
  /** Starts again from nothing. */
  | { is: "open"; rules: RuleTexts; language: string; saved: SavedSession; viewpoint: Viewpoint }
  | { is: "edit"; rules: RuleTexts; language: string; players: number }
  /** Shows a recording over the visitor's own game, or with none goes back to that. */
  | { is: "watch"; watched?: { rules: RuleTexts; record: GameRecord } }
  | { is: "deal"; record: GameRecord; seats?: string[] }
  | { is: "arrange"; seats?: string[]; viewpoint?: Viewpoint }
  /** What the levels play by. It is dropped if the table has gone on to another number of players. */
  | { is: "learn"; players: number; policy: Policy }
  | { is: "seek"; moment: number }
  | { is: "step"; moments: number }
  /** `moment` is the one that was on show at the click: a choice made for another is dropped. */
  | { is: "choose"; moment: number; seat: number; option: string }
  | { is: "scenario"; houseRule?: string }
  | { is: "go on"; from: "hand over" | "put down" }
  | { is: "record" | "branch" | "dismiss" | "redraw" };

export interface Message {
  request: Request;
  options: FrameOptions;
  /** For a new deal, should the request need one. */
  spareSeed: number;
}

/** Why a request was not carried out. */
export interface Problem {
  message: string;
  at?: Diagnostic;
}

/** Only `frame` and `problem` are ever drawn unasked. The rest holds every secret, and is for storing and downloading. */
export interface Reply {
  frame?: Frame;
  problem?: Problem;
  saved?: SavedSession;
  scenario?: SavedScenario;
  record?: GameRecord;
  /** The game that a change of seats took off the table. */
  spoilt?: GameRecord;
}
