import { load } from "../../../dsl/load.ts";
import { type RuleTexts, sourcesFrom } from "../../../dsl/source.ts";
import { type Change, changesBetween } from "../../../workshop/authoring.ts";
import { serve } from "../../workers/serve.ts";

export const tasks = serve({
  /** `after` is known to be sound. */
  compare(before: RuleTexts, after: RuleTexts): Change[] {
    const older = load(sourcesFrom(before));
    const error = older.diagnostics.find(({ severity }) => severity === "error");
    if (error) throw new Error(`the rules to compare with have an error in ${error.file}: ${error.message}`);
    return changesBetween(older, load(sourcesFrom(after)));
  },
});
