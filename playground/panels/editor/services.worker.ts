import { completion } from "../../../dsl/editor/completion.ts";
import { definition } from "../../../dsl/editor/definition.ts";
import { forEditor } from "../../../dsl/editor/diagnostics.ts";
import { highlight } from "../../../dsl/editor/highlight.ts";
import { hover } from "../../../dsl/editor/hover.ts";
import { mainFileOf, sourcesApart } from "../../../dsl/editor/main-file.ts";
import type { Cursor } from "../../../dsl/editor/positions.ts";
import { load } from "../../../dsl/load.ts";
import { cachedSources } from "../../../dsl/source/cached-sources.ts";
import type { Diagnostic } from "../../../dsl/source/diagnostic.ts";
import type { RuleTexts, Sources } from "../../../dsl/source/files.ts";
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
  return { diagnostics: forEditor(sources.files, diagnostics), summary: game && summaryOf(game) };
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
