import { type RuleTexts, sourcesFrom } from "../../../dsl/source.ts";
import { type PrintOptions, type Printout, printoutOf } from "../../../workshop/print.ts";
import { serve } from "../../workers/serve.ts";

export const tasks = serve({
  /** The deck sheets are left out, since only the command can photograph them. */
  print(rules: RuleTexts, base: RuleTexts | undefined, options: Omit<PrintOptions, "base">): Printout {
    return { ...printoutOf(sourcesFrom(rules), { ...options, base: base && sourcesFrom(base) }), decks: [] };
  },
});
