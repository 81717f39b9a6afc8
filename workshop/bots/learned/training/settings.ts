/** One set for all games. Work is a count, of which a unit takes roughly a nanosecond. An aim is scaled to a spread of about ½. */
export const SETTINGS = {
  /** The usual budget of work is this, times the root of the decisions in a game. */
  budget: 1.25e9,
  mostBudget: 27e9,
  /** The decisions between two steps of the weights, unless the budget would then allow too few steps. */
  batch: 1000,
  fewestBatches: 200,
  rate: 0.09,
  /** While the weights are being averaged. */
  lateRate: 0.04,
  criticRate: 0.1,
  /** Keeps a weight that is seldom met from taking whole steps. */
  damping: 0.3,
  /**
   * Each step of a policy's weight is taken so many times over, and the excess fades by a share a step. So each side
   * learns against where the others are heading, which keeps bluffing and calling from going round in circles.
   */
  optimism: 4,
  fading: 0.015,
  /** Smaller nudges are saved up. */
  slightNudge: 0.02,
  /** How much mixed play is worth: a part that fades until the weights are being averaged, and one that stays. */
  firstEntropy: 0.08,
  lastEntropy: 0.026,
  /** From this share of the budget on, the weights are averaged. */
  averagedFrom: 0.65,
  /** A game is long if each seat has more decisions than this. Its critic is then given more of the work. */
  longGame: 20,
  /** How much of a turn's credit comes from beyond the next estimate. Any less, and what pays off late is never learnt. */
  lambda: 0.95,
  /**
   * Some seats play at random in this share of the games, so that the bot knows what to do after bad play. With two players
   * that stops early, since it would keep them from an equilibrium that is safe against anyone.
   */
  mixedGames: 0.25,
  mixedUntil: 0.2,

  /** The shares of the budget that one survey takes, and all of them. */
  surveyShare: 0.025,
  surveysShare: 0.2,
  mostSurveyWork: 300e6,
  /** The work of writing down samples, for each unit of play. */
  sampling: 2.5,
  /** Surveys take these by turns. One that trusts the critic sooner has less noise to find features in, but sees less far. */
  surveyLambdas: { short: [0.95, 0.95, 0.8, 0.8, 0.8, 0.8, 0.8, 0.8], long: [0.9, 0.4, 0.4, 0.4] },
  /** The share of the samples that are for the critic. In a long game, every other survey has none. */
  forCritic: { short: 0.15, long: 0.7 },
  /** A cell counts for half when it has so many rows. */
  surveyDamping: 30,
  /** A feature must gain so many of luck's standard deviations, and this much more. */
  significance: 2,
  leastGain: 3,
  /** What a gain is divided by if a fact needs a loop. */
  slowFact: 1.5,
  perSurvey: 3,
  /** For one choice. */
  mostFeatures: 10,
  /** The weights that one estimate may sum. */
  criticCells: { short: 20, long: 90 },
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
