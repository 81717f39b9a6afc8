import { isPicture, type RuleTexts } from "../../dsl/source.ts";
import { LruCache } from "../../workshop/simulation.ts";

/** Rules with a number by which workers know that they have them loaded already. */
export interface RulesSnapshot {
  number: number;
  rules: RuleTexts;
}

const snapshots = new LruCache<string, RulesSnapshot>(12);
let made = 0;

/** Rules with the same content as recent ones have the same snapshot. Pictures are no part of it. */
export function snapshotOf(rules: RuleTexts): RulesSnapshot {
  const { game, variants, set } = rules;
  const texts = Object.fromEntries(Object.entries(rules.texts).filter(([path]) => !isPicture(path)));
  return snapshots.get(JSON.stringify([game, variants, set, texts]), () => ({
    number: ++made,
    rules: { ...rules, texts },
  }));
}
