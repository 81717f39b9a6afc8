import { type RuleTexts, type Sources, sourcesFrom } from "../../dsl/files.ts";
import { ParseMemory } from "../../dsl/parse-memory.ts";

const memory = new ParseMemory();

/** Sources whose unchanged files this worker does not parse again. */
export function rememberedSources(rules: RuleTexts): Sources {
  const sources = sourcesFrom(rules);
  return { ...sources, files: { ...sources.files, memory } };
}
