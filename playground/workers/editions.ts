import type { RuleTexts } from "../../dsl/source/files.ts";
import { LruCache } from "../../workshop/simulation/scheduler/lru-cache.ts";

/** Rules with a number by which workers know that they have them loaded already. */
export interface RulesSnapshot {
  number: number;
  rules: RuleTexts;
}

const editions = new LruCache<string, RulesSnapshot>(12);
let made = 0;

/** Rules with the same content as recent ones are the same edition. */
export function editionOf(rules: RuleTexts): RulesSnapshot {
  const { game, variants, set, texts } = rules;
  return editions.get(JSON.stringify([game, variants, set, texts]), () => ({ number: ++made, rules }));
}
