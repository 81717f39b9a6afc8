import type { Span } from "../source/spans.ts";
import type { Arithmetic, Comparison } from "./arithmetic.ts";
import type { Builtin } from "./builtins.ts";
import type {
  CheckedGame,
  Choice,
  Column,
  Declared,
  Described,
  Domain,
  Kind,
  Message,
  Param,
  Variable,
  Zone,
} from "./game.ts";
import type { Type } from "./types.ts";

/** The rules with every name resolved and every type known, and with hooks and shorthands written out. */
export interface Local extends Declared {
  type: Type;
  /** Given a new value after its first, so a list may outgrow the one it started as. */
  changes?: boolean;
  /** Belongs to a whole scenario rather than to one of its steps. */
  shared?: boolean;
}

export interface Routine extends Declared {
  /** Only a rule changes the game. */
  is: "rule" | "definition";
  /** Made by the language to hold the designer's code together, and left out of traces. */
  isGlue?: boolean;
  parameters: Local[];
  result: Type;
  body: Statement[];
  description?: Text;
}

export interface Text {
  message: Message;
  args: Expression[];
  /** In a text about one card, row or piece: what its holes call that one. */
  subject?: Local;
}

export type Expression = { type: Type; span: Span } & (
  | { is: "broken" }
  | { is: "constant"; value: number }
  | { is: "local"; local: Local }
  | { is: "param"; param: Param }
  | { is: "variable"; variable: Variable; index: Expression[] }
  | { is: "zone"; zone: Zone; index: Expression[] }
  | { is: "column"; column: Column; of: Expression }
  | { is: "row at"; kind: Kind; args: Expression[] }
  | { is: "call"; routine: Routine; args: Expression[] }
  /** With `isExact`, here and in a comparison, a card matches only itself, and not its copies. */
  | { is: "builtin"; name: Builtin; args: Expression[]; isExact?: boolean }
  /** With `isRoundedDown`, the designer has said that a division is meant to lose its fraction. */
  | { is: "arithmetic"; operator: Arithmetic; left: Expression; right: Expression; isRoundedDown?: boolean }
  | { is: "compare"; operator: Comparison; left: Expression; right: Expression; isExact?: boolean }
  | { is: "and" | "or" | "otherwise"; left: Expression; right: Expression }
  | { is: "not"; of: Expression }
  | { is: "if"; condition: Expression; yes: Expression; no: Expression }
  | { is: "list"; items: Expression[] }
  | { is: "range"; low: Expression; high: Expression }
  | { is: "every"; domain: Domain }
  /** A `value` that is a list has its items spliced in. */
  | { is: "each"; local: Local; source: Expression; where?: Expression; value: Expression }
  | { is: "ranked"; keep: "sorted" | "highest" | "lowest"; local: Local; source: Expression; key: Expression }
);

export type ExpressionOf<Is extends Expression["is"]> = Expression & { is: Is };

export interface ChooseStatement {
  is: "choose";
  span: Span;
  choice: Choice;
  chooser: Expression;
  /** The values on offer, and the local that gets the chosen one, or `none` if a word is chosen. */
  values?: { options: Expression; local: Local };
  /** One for each of the choice's words. */
  words: { when: Expression; body: Statement[] }[];
  /** The conditions among `values` and `words` that a `forbid` made. Each has that line's span. */
  bans: Expression[];
  /** The `allow` and `forbid` lines that name it, each as a rule with a description and no steps. Nothing runs them. */
  amendments?: Routine[];
  prompt: Expression[];
  /** The holes of the choice's label, for the value in `local`. */
  label?: { local: Local; args: Expression[] };
  seenBy?: Expression;
  /** All these players answer before anything is revealed; then `rest` runs for each. */
  together?: { local: Local; players: Expression; rest: Statement[] };
}

export type Statement =
  | ChooseStatement
  | ({ span: Span } & (
      | { is: "broken" | "break" }
      | { is: "let"; local: Local; value: Expression }
      | { is: "set"; target: ExpressionOf<"local" | "variable">; value: Expression }
      | { is: "do"; value: ExpressionOf<"call"> }
      | { is: "if"; condition: Expression; body: Statement[]; otherwise: Statement[] }
      | { is: "cases"; on: Expression; cases: { values: number[]; body: Statement[] }[] }
      | { is: "for"; local: Local; source: Expression; body: Statement[] }
      | { is: "while"; condition: Expression; body: Statement[] }
      | { is: "return"; value?: Expression }
      | { is: "end"; outcome: Described; winners: Expression }
      | { is: "fail"; message: (players: number) => string; hint: string }
      | { is: "move"; cards: Expression; from?: Expression; to?: Expression; place: "top" | "bottom" | Expression }
      | { is: "shuffle"; zone: Expression }
      /** With no audience, everyone. */
      | { is: "show"; cards: Expression; audience?: Expression }
      | { is: "say"; text: Text; audience?: Expression }
      /** Notes for the trace that a table's row applied. */
      | { is: "note"; id: string }
    ));

export type StatementOf<Is extends Statement["is"]> = Statement & { is: Is };

/** The zones that an expression may stand for. */
export function zonesMeantBy(expression: Expression, game: CheckedGame): Zone[] {
  const { type } = expression;
  return expression.is === "zone"
    ? [expression.zone]
    : game.zones.filter((zone) => type.is === "zone" && zone.holds === type.kind);
}
