import { type Diagnostic, diagnostic } from "../source/diagnostic.ts";
import { beside, ruleFilesBeside, type Sources } from "../source/files.ts";
import { type Analysis, analyse } from "./analyse.ts";

const MOST_FILES_TO_TRY = 6;
/** A huge file that merely lies beside a game must not hold up its errors. */
const LONGEST_FILE_TO_TRY = 100_000;

/** A file that was left out of `include` shows as many unknown names. It is found by trying the files beside the game. */
export function forgottenInclude(sources: Sources, { layers }: Analysis): Diagnostic | undefined {
  const unread = ruleFilesBeside(sources.files, sources.game).filter(
    (name) => !layers.some((layer) => layer.paths.has(beside(sources.game, name))),
  );
  const isAllItLacks = (name: string): boolean => {
    const path = beside(sources.game, name);
    return (sources.files.read(path)?.length ?? 0) <= LONGEST_FILE_TO_TRY && analyse(sources, path).game !== undefined;
  };
  const name = unread.slice(0, MOST_FILES_TO_TRY).find(isAllItLacks);
  if (name === undefined) return undefined;
  const span = layers[0].documents[0]?.entries.get("include")?.key.span ?? layers[0].start;
  return diagnostic(
    "error",
    span,
    `the game needs \`${name}\`, and does not include it`,
    `list \`${name}\` under \`include\``,
  );
}
