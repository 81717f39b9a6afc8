import { emit } from "../../interpreter/compiler/emit/module.ts";
import type { Cautions } from "../../interpreter/compiler/translate/context.ts";
import { translateProgram } from "../../interpreter/compiler/translate/program.ts";

/** The code that plays a game from its start. */
export function generate(program, mode, cautions: Cautions = new Set()) {
  return emit(translateProgram(program, mode, cautions));
}
