import { type RuleTexts, type Sources, sourcesFrom } from "../../dsl/source/files.ts";
import { ParseCache } from "../../dsl/source/parse-cache.ts";

const memory = new ParseCache();

/** Sources whose unchanged files this worker does not parse again. */
export function rememberedSources(rules: RuleTexts): Sources {
  const sources = sourcesFrom(rules);
  return { ...sources, files: { ...sources.files, memory } };
}
