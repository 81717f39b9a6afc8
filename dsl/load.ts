import { type Analysis, analyse, type Loaded } from "./loader/analyse.ts";
import { forgottenInclude } from "./loader/forgotten-include.ts";
import type { RuleTexts, Sources } from "./source/files.ts";

export { isForPeople } from "./check/declarations/text-columns.ts";
export { type Analysis, analyse, type Loaded };

/** From text to a checked game: read each layer, merge them in order, resolve names and types, and work out the counts. */
export function load(sources: Sources): Loaded {
  const first = analyse(sources);
  const { game, diagnostics, data, rules, index } = first;
  const forgotten = game ? undefined : forgottenInclude(sources, first);
  return { game, diagnostics: forgotten ? [forgotten] : diagnostics, data, rules, index };
}

/** Loads rules, and keeps the text of every file that they needed. */
export function loadKeepingTexts({ files, game, variants = [], set = [] }: Sources): {
  loaded: Loaded;
  rules: RuleTexts;
} {
  const texts = new Map<string, string>();
  const read = (path: string): string | undefined => {
    const text = files.read(path);
    if (text !== undefined) texts.set(path, text);
    return text;
  };
  const loaded = load({ files: { ...files, read }, game, variants, set });
  return { loaded, rules: { texts: Object.fromEntries(texts), game, variants: [...variants], set: [...set] } };
}
