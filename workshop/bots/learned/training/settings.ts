/** One set for all games. Work is a count, of which a unit takes roughly a nanosecond. */
export const SETTINGS = {
  /** The usual budget is this, times the root of the decisions in a game. */
  budget: 1.4e9,
  mostBudget: 22e9,
  /** The decisions between two steps of the weights. */
  batch: 1000,
  rate: 0.1,
  /** Keeps a weight that is seldom met from taking whole steps. */
  damping: 1,
  /** How much mixed play is worth, at the start and at the end. */
  firstEntropy: 0.08,
  lastEntropy: 0.008,
  /** How much of the credit for a turn comes from what follows the next, and not from the estimate there. */
  lambda: 0.8,
  /** The share of the games in which some seats play at random, so that the bot knows what to do after bad play. */
  mixedGames: 0.1,
  /** From this share of the budget on, the weights are averaged. */
  averagedFrom: 0.7,
  surveyShare: 0.025,
  surveyLambda: 0.4,
  surveyDamping: 30,
  slowFact: 1.5,

  significance: 2,
  leastGain: 5,
  criticSampling: 0.5,
  actorSampling: 1,
  earlySurveys: 2,
  mixedUntil: 0.5,
  lateMixed: 0.1,
  slightNudge: 0.02,
  fewestBatches: 200,
  mostSurveyWork: 400e6,
  mostFeatures: 10,
  criticCells: 30,
  perSurvey: 3,
};

export const WORK = {
  game: 400,
  decision: 150,
  ruleStep: 1,
  option: 4,
  chance: 30,
  pick: 60,
  odds: 12,
  nudge: 3,
  step: 10,
};
