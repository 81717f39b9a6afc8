import type { Expression, Statement } from "../model/program.ts";
import type { Span } from "../source/spans.ts";
import type { FieldsOf, TypedSlotKind } from "./pattern.ts";

/** An example, and what it does in plain words. A link in it is to a page of the manual. */
export type HelpRow = readonly [example: string, about: string];

/** A step, filed under its keyword. The parser, the editor and the manual all learn of it from here. */
export interface StepDeclaration {
  /** The `is` of its syntax node, where that is not its keyword. */
  is?: string;
  /** Starts with the keyword. The few steps that no pattern can describe are in syntax/sentence-grammar.ts. */
  pattern?: string;
  /** What completion writes, where the pattern would not do. `<…>` is a place to fill in, and `$0` is the cursor's. */
  snippet?: string;
  /** Its rows in the manual. An editor shows the first. */
  help: readonly [HelpRow, ...HelpRow[]];
}

export type CheckedSlots = { [Kind in TypedSlotKind]: Kind extends "loop" ? Statement[] : Expression };

/** A step that is short for others. Any other step needs a case in check/rules/statements.ts, which the compiler asks for. */
export interface Shorthand<Pattern extends string = string> extends StepDeclaration {
  pattern: Pattern;
  /** What a definition is told that it cannot do, if the step changes the game. */
  deed?: string;
  /** A slot is worked out wherever it is put, so one that is used twice must be `held` first. */
  writeOut(slots: FieldsOf<Pattern, CheckedSlots>, span: Span): Statement[];
}

/** Gives `writeOut` the types of the pattern's slots. */
export function shorthand<Pattern extends string>(declaration: Shorthand<Pattern>): NoInfer<Shorthand<Pattern>> {
  return declaration;
}
