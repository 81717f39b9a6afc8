import { type RuleTexts, sourcesFrom } from "../../../dsl/source.ts";
import { type PrintOptions, type Printout, printoutOf } from "../../../workshop/print.ts";
import { serve } from "../../workers/serve.ts";

export const tasks = serve({
  /** The deck sheets come only with the other images, since they are as large as all the rest. */
  print(rules: RuleTexts, base: RuleTexts | undefined, options: Omit<PrintOptions, "base">): Printout {
    const printout = printoutOf(sourcesFrom(rules), { ...options, base: base && sourcesFrom(base) });
    return options.images ? printout : { ...printout, decks: [] };
  },
});
