import { extent, mean, range } from "d3-array";
import { counted, inWords, quotedList, UsageError } from "../../../dsl/source.ts";
import { checkSeed, type Game } from "../../../interpreter/game.ts";
import type { Bot } from "../../bots/model/bot.ts";
import { botNamesFor, lineupsFor } from "../../bots/registry.ts";
import { type Trainings, verdictOnTraining } from "../../bots/trainings.ts";
import { exactAmount } from "../../format/figures.ts";
import { checkLimit } from "../explore/tree-size.ts";
import { learningNotes, learningOf } from "../figures/learning.ts";
import { type TrainNowOptions, trainNow } from "../scheduler/trainings.ts";
import { backwardInduction } from "./backward-induction.ts";
import { type Appraisal, appraise, oddsOfEnds, type Policy, planOf, ROUNDING } from "./best-response.ts";
import { asksIn, policyOfBots } from "./bot-policy.ts";
import { discountedCfr, type Found } from "./discounted-cfr.ts";
import { buildTree, type GameTree } from "./game-tree.ts";
import { describeSituations, type Situation } from "./situations.ts";
import { teamReplies } from "./team-replies.ts";
import type { Work } from "./work.ts";

export interface SolveOptions {
  players?: number;
  /** One for every seat, or one for each. They are measured, and no solution is looked for. */
  bots?: readonly (string | Bot)[];
  /** The luck of a bot that cannot give its odds, and of training. */
  seed?: number;
  /** The most to spend. By default, the larger the tree the fewer. */
  iterations?: number;
  /** The most positions that the tree may have. */
  limit?: number;
  /** How many to describe, the likeliest first. It may be infinite. */
  situations?: number;
  language?: string;
}

/** How one way to play fares. */
export type Measured = Appraisal & { outcomes: Record<string, number> };

export interface Solution extends Appraisal {
  players: number;
  /** Who was measured, by seat. Absent from a solution. */
  bots?: string[];
  /** Of a solution: whether the game is of a kind for which the method is sure to near the one true value. */
  guaranteed?: boolean;
  /** Of a solution: whether no best reply gains more than 0.001. */
  converged?: boolean;
  /** None for a game that is worked back from its ends, or for bots. */
  iterations: number;
  /** Of learnt bots: each training, measured by itself. The figures above are their averages, and `strategy` is the first one's. */
  trainings?: Measured[];
  /** What to bear in mind, in sentences. */
  notes: string[];
  outcomes: Record<string, number>;
  terminals: number;
  decisions: number;
  informationStates: number;
  /** How many there are to describe. */
  situations: number;
  strategy: Situation[];
}

export const SOLVE_LIMIT = 2_000_000;
export const DEFAULT_SITUATIONS = 1000;
/** The most that a best reply may gain from play that has converged, in units of the aim. A true value is no further off. */
const TOLERANCE = 1e-3;
/** Small aims get more digits: iterating goes on until the exploitability is also down to this share of their range. */
const SHARE_OF_RANGE = 1e-6;
/** `work` is iterations times seats times the size of the tree. Past `forDigits`, they are spent only to converge. */
const ITERATIONS = { work: 2e9, least: 100, forDigits: 100_000, most: 5_000_000 };

type Played = Found & Pick<Solution, "bots" | "guaranteed" | "converged" | "notes">;

/** Whether the aims at every end are all the same, and whether they always add up to the same. */
function interestsIn({ program: { players }, ends }: GameTree): { isShared: boolean; isConstantSum: boolean } {
  let [isShared, isConstantSum, firstSum] = [true, true, 0];
  for (let at = 0; at < ends.aim.length; at += players) {
    let sum = 0;
    for (let seat = 0; seat < players; seat++) {
      sum += ends.aim[at + seat]!;
      isShared &&= ends.aim[at + seat] === ends.aim[at];
    }
    if (at === 0) firstSum = sum;
    isConstantSum &&= Math.abs(sum - firstSum) < ROUNDING;
  }
  return { isShared, isConstantSum };
}

function whyNoGuarantee({ program: { players, game } }: GameTree, isShared: boolean, isOpen: boolean): string {
  if (isShared)
    return "There is no guarantee, since the players share their aim but not all that they know. This is the best way that was found for them to play together, and a better one may exist.";
  const why =
    players > 2
      ? "there are more than two players"
      : `one player's gain is not always the other's loss${game.aim ? "" : ": when both win, each has 1"}`;
  const caution = isOpen
    ? "Nobody can do better alone, but other ways to play may be as stable and give other values."
    : "A low exploitability still shows that nobody can gain much alone, but other ways to play may be as stable and give other values.";
  return `There is no guarantee, since ${why}. ${caution}`;
}

function notConverged(iterations: number, gain: number, guaranteed: boolean): string {
  const values = guaranteed ? "the values may be wrong by as much" : "this is no equilibrium";
  return `This has not converged. After ${counted(iterations, "iteration")}, a best reply still gains ${exactAmount(gain)}, so the play is rough and ${values}. More iterations may help.`;
}

function* equilibrium(tree: GameTree, iterations: number | undefined, signal?: AbortSignal): Work<Played> {
  const { players } = tree.program;
  const { isShared, isConstantSum } = interestsIn(tree);
  const isOpen = tree.decisions === tree.states.count;
  const [lowest = 0, highest = 0] = extent(tree.ends.aim);
  const affordable = Math.floor(ITERATIONS.work / (players * (players * tree.ends.count + tree.sequences)));
  const most = iterations ?? Math.max(ITERATIONS.least, Math.min(ITERATIONS.most, affordable));
  const goals = [
    { target: TOLERANCE / players, most },
    { target: SHARE_OF_RANGE * (highest - lowest), most: iterations ?? Math.min(most, ITERATIONS.forDigits) },
  ];
  let found: Found;
  if (isOpen) found = { policy: backwardInduction(tree, Math.max(-lowest, highest)), iterations: 0 };
  else if (isShared) found = yield* teamReplies(tree, most, highest, signal);
  else found = yield* discountedCfr(tree, goals, signal);
  const guaranteed = players === 1 || (players === 2 && isConstantSum) || (isShared && isOpen);
  const notes = guaranteed ? [] : [whyNoGuarantee(tree, isShared, isOpen)];
  if (lowest === highest)
    notes.push(
      "Every game is worth the same to everyone, so any way to play is as good as another. An `aim` would say what the players want.",
    );
  const gain = isOpen ? 0 : Math.max(...appraise(tree, found.policy).gain);
  const converged = gain <= TOLERANCE;
  if (!converged) notes.unshift(notConverged(found.iterations, gain, guaranteed));
  return { ...found, guaranteed, converged, notes };
}

function* playOfBots(tree: GameTree, bots: readonly Bot[], seed: number, signal?: AbortSignal): Work<Played> {
  const asked = [...new Set(bots.flatMap((bot) => (bot.odds ? [] : bot.id)))];
  const times = asksIn(tree) === 1 ? "once" : counted(asksIn(tree), "time");
  const note = `${quotedList(asked, "and")} cannot give exact odds, and was asked to choose ${times} in each situation, with the luck of seed ${seed}. The figures are exact for those answers. The fewer the answers, the easier a bot is to read, and so to exploit.`;
  return {
    policy: yield* policyOfBots(tree, bots, seed, signal),
    iterations: 0,
    bots: bots.map(({ id }) => id),
    notes: asked.length > 0 ? [note] : [],
  };
}

function outcomesUnder(tree: GameTree, policy: Policy): Solution["outcomes"] {
  const { outcomes } = tree.program.game;
  const shares = new Float64Array(outcomes.length);
  oddsOfEnds(tree, planOf(tree, policy)).forEach((odds, end) => (shares[tree.ends.outcome[end]!]! += odds));
  return Object.fromEntries(outcomes.map(({ id }, index) => [id, shares[index]!]));
}

function checkOptions({ seed = 0, iterations = 1, situations = 0 }: SolveOptions): void {
  checkSeed(seed);
  if (!(Number.isInteger(iterations) && iterations >= 1))
    throw new UsageError(`the iterations are a whole number from 1, not ${iterations}`);
  if (!(Math.floor(situations) === situations && situations >= 0))
    throw new UsageError(`the situations are a whole number from 0, not ${situations}`);
}

function measured(tree: GameTree, policy: Policy): Measured {
  return { ...appraise(tree, policy), outcomes: outcomesUnder(tree, policy) };
}

function averaged(each: readonly Measured[]): Measured {
  const average = (read: (own: Measured) => number | undefined): number => mean(each, read)!;
  const { value, outcomes } = each[0]!;
  return {
    value: value.map((_, seat) => average((own) => own.value[seat])),
    gain: value.map((_, seat) => average((own) => own.gain[seat])),
    exploitability: average((own) => own.exploitability),
    outcomes: Object.fromEntries(Object.keys(outcomes).map((id) => [id, average((own) => own.outcomes[id])])),
  };
}

function notesOnTrainings(trainings: Trainings, each: readonly Measured[]): string[] {
  const verdicts = range(each.length).map((at) => verdictOnTraining(trainings, at)!);
  const figures = each.map(({ exploitability }) => exactAmount(exploitability));
  return [
    `Each of ${counted(each.length, "training")} was measured by itself, and these are their averages. Their exploitabilities are ${inWords(figures, "and")}. Any situations shown are as the first one plays them.`,
    ...learningNotes(learningOf(verdicts)),
  ];
}

/**
 * The first half of `solving`, which refuses bad options and a game that is too large before any bot has been trained.
 * Throws the signal's reason once it is aborted.
 */
export function* treeToSolve(game: Game, options: SolveOptions, signal?: AbortSignal): Work<GameTree> {
  const { limit = SOLVE_LIMIT, bots } = options;
  checkOptions(options);
  checkLimit(limit);
  const program = game.program(options.players);
  if (bots) botNamesFor(game, bots, program.players);
  return yield* buildTree(program, limit, signal);
}

/** The second half, with the trainings of any learnt bots. */
export function* solvingTree(
  game: Game,
  tree: GameTree,
  options: SolveOptions & { trainings?: Trainings },
  signal?: AbortSignal,
): Work<Solution> {
  const { seed = 0, situations = DEFAULT_SITUATIONS, language = "en", bots, trainings } = options;
  const { players } = tree.program;
  const plays: Played[] = bots ? [] : [yield* equilibrium(tree, options.iterations, signal)];
  for (const lineup of bots ? lineupsFor(game, bots, players, undefined, trainings) : [])
    plays.push(yield* playOfBots(tree, lineup.bots, seed, signal));
  const each = plays.map((play) => measured(tree, play.policy));
  const { policy, ...played } = plays[0]!;
  const { outcomes, ...appraisal } = trainings ? averaged(each) : each[0]!;
  return {
    players,
    ...appraisal,
    ...played,
    ...(trainings && { trainings: each, notes: [...notesOnTrainings(trainings, each), ...played.notes] }),
    outcomes,
    terminals: tree.ends.count,
    decisions: tree.decisions,
    informationStates: tree.states.count,
    ...(yield* describeSituations(tree, policy, situations, language, signal)),
  };
}

/**
 * Finds equilibrium play, or measures bots, training any learnt ones on the calling thread. Throws a TreeTooLargeError for
 * a large or endless game, and a RulesError if the rules go wrong in any history. Once the signal is aborted it gives the
 * best play so far, or throws the reason if there is none.
 */
export function* solving(
  game: Game,
  options: SolveOptions & TrainNowOptions = {},
  signal?: AbortSignal,
): Work<Solution> {
  const { seed = 0, bots = [] } = options;
  const tree = yield* treeToSolve(game, options, signal);
  const seating = { players: tree.program.players, seed, bots: bots.filter((bot) => typeof bot === "string") };
  return yield* solvingTree(game, tree, { ...options, trainings: trainNow(game, seating, options) }, signal);
}
