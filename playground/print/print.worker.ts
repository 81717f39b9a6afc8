import { RulesError } from "../../dsl/diagnostic.ts";
import { type RuleTexts, sourcesFrom } from "../../dsl/files.ts";
import { type PrintOptions, type Printout, printoutOf } from "../../workshop/print/printout.ts";
import { serve } from "../editor/errands.ts";

const jobs = {
  /** The deck sheets are left out, since only the command can photograph them. */
  print(rules: RuleTexts, base: RuleTexts | undefined, options: Omit<PrintOptions, "base">): Printout {
    try {
      return { ...printoutOf(sourcesFrom(rules), { ...options, base: base && sourcesFrom(base) }), decks: [] };
    } catch (error) {
      const [first] = error instanceof RulesError ? error.diagnostics : [];
      throw first ? new Error(`${first.message} (${first.file}, line ${first.line})`) : error;
    }
  },
};

export type PrintJobs = typeof jobs;

serve(jobs);
