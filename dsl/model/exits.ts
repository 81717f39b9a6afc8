import type { Statement } from "./program.ts";
import { blocksOf } from "./walk.ts";

/** A `break` inside a further loop leaves only that one. */
function breaksOut(body: readonly Statement[]): boolean {
  return body.some(
    (step) => step.is === "break" || (step.is !== "for" && step.is !== "while" && blocksOf(step).some(breaksOut)),
  );
}

/** Whether no path runs off the end of the block. */
export function alwaysLeaves(body: readonly Statement[]): boolean {
  return body.some((statement) => {
    if (statement.is === "if") return alwaysLeaves(statement.body) && alwaysLeaves(statement.otherwise);
    if (statement.is === "while")
      return statement.condition.is === "constant" && statement.condition.value === 1 && !breaksOut(statement.body);
    if (statement.is === "choose")
      return !statement.values && !statement.together && statement.words.every((word) => alwaysLeaves(word.body));
    return ["return", "end", "broken"].includes(statement.is);
  });
}
