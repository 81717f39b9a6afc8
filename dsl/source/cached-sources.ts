import { type RuleTexts, type Sources, sourcesFrom } from "./files.ts";
import { ParseCache } from "./parse-cache.ts";

const memory = new ParseCache();

/** Sources whose unchanged files this thread does not parse again. */
export function cachedSources(rules: RuleTexts): Sources {
  const sources = sourcesFrom(rules);
  return { ...sources, files: { ...sources.files, memory } };
}
