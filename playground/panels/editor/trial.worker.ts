import { type RuleTexts, sourcesFrom } from "../../../dsl/source.ts";
import { Game } from "../../../interpreter/game.ts";
import { type TrialProblem, trialProblems } from "../../../workshop/authoring.ts";
import { serve } from "../../workers/serve.ts";

const GAMES = 3;

export const tasks = serve({
  trial: (rules: RuleTexts): TrialProblem[] => trialProblems(Game.from(sourcesFrom(rules)), GAMES),
});
