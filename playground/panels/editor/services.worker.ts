import {
  type Cursor,
  completion,
  definition,
  forEditor,
  highlight,
  hover,
  mainFileOf,
  sourcesApart,
} from "../../../dsl/editor.ts";
import { load } from "../../../dsl/load.ts";
import { cachedSources, type Diagnostic, type RuleTexts, type Sources } from "../../../dsl/source.ts";
import { findArt } from "../../../workshop/art.ts";
import { serve } from "../../workers/serve.ts";
import { type Summary, summaryOf } from "../../workspace/summary.ts";

function atCursor<Result>(service: (sources: Sources, cursor: Cursor) => Result) {
  return (rules: RuleTexts, cursor: Cursor): Result => {
    const sources = cachedSources(rules);
    return service(sourcesApart(sources, cursor.file) ?? sources, cursor);
  };
}

function check(rules: RuleTexts): { diagnostics: Diagnostic[]; summary?: Summary } {
  const sources = cachedSources(rules);
  const { game, diagnostics } = load(sources);
  const summary = game && summaryOf(game, findArt(game.hints.art, sources.files.pictures));
  return { diagnostics: forEditor(sources.files, [...diagnostics, ...(summary?.art.warnings ?? [])]), summary };
}

/** The problems in the variant that a file is part of, if that variant is switched off. */
function checkApart(rules: RuleTexts, path: string): Diagnostic[] {
  const sources = sourcesApart(cachedSources(rules), path);
  if (!sources) return [];
  const own = load(sources).diagnostics.filter(({ file }) => mainFileOf(sources.files, file) !== sources.game);
  return forEditor(sources.files, own);
}

export const tasks = serve({
  check,
  checkApart,
  highlight,
  completion: atCursor(completion),
  hover: atCursor(hover),
  definition: atCursor(definition),
});
