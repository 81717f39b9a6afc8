import { type DataMap, withChanges } from "../../../dsl/data.ts";
import { load } from "../../../dsl/load.ts";
import { cachedSources, counted, RulesError, UsageError } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { changesBetween } from "../../authoring/changes/changes.ts";
import type { CellValue } from "../../authoring/tweak/grid.ts";
import { learnedStrength } from "../../bots/trainings.ts";
import { type Member, panelOf, panelStrength } from "../../simulation/panel/members.ts";
import { defaultGames, type SeatingOptions, seatingOf } from "../../simulation/runner/defaults.ts";
import { unlessStopped } from "../../simulation/scheduler/scheduler.ts";
import { type Estimate } from "../../simulation/statistics/intervals.ts";
import { allKnobs, knobsNamed, rulesWith, withSettings } from "../experiments/knobs.ts";
import { checkWork, type Lab } from "../experiments/measure.ts";
import { playerCountsIn } from "../experiments/player-counts.ts";
import { type Candidate, Candidates, type Scored } from "./candidates.ts";
import { DEFAULT_TRIES } from "./defaults.ts";
import { type Goal, goalsOf, missOf } from "./goals.ts";
import { GoalReader, type Look, type Reading, type SeatedGoal } from "./readings.ts";
import { Vetting, type VettingDepth } from "./vetting.ts";

export interface TuneOptions extends Omit<SeatingOptions, "players"> {
  /** A number, a range or `all`, for goals that name none. The usual number by default, and all for a panel. */
  players?: number | string;
  /** Each `PATH` or `PATH=VALUES`. */
  vary: readonly string[];
  target: string;
  /** For each candidate. The finalists and the confirmation get five times as many. */
  games?: number;
  /** How many candidates may be tried. */
  tries?: number;
  mostChanges?: number;
}

export interface Tuning {
  /** `unclear`: a figure is outside its range, but by no more than noise. `stopped`: it is only the best so far. */
  status: "reached" | "unclear" | "out of reach" | "stopped";
  changes: { path: string; before: CellValue; after: CellValue }[];
  /** The same, as `diff` says them. */
  words: string[];
  /** The figures are from games that had no part in the choice, unless it was stopped. */
  goals: {
    text: string;
    players: number;
    member?: Member;
    isShare: boolean;
    before: Reading;
    after: Reading;
    isMet: boolean;
    /** How far outside its range it lies. Below 0, how far inside. */
    miss: number;
  }[];
  confirmation: { games: number; seed: number };
  bots: string[];
  tried: number;
  /** Of those tried, the ones whose rules went wrong, with any number of players. */
  failed: number;
  possible: number;
  /** The text of a variant, if anything is changed. */
  variant?: string;
}

interface Confirmed {
  chosen: Candidate;
  confirmation: Tuning["confirmation"];
  before: Estimate[];
  after: Estimate[];
}

export const MOST_TRIES = 5_000;
const MOST_LEARNT_TRIES = 500;
const CLOSER_LOOK = 5;
const ROUND = 6;
const FINALISTS = 4;
/** Rounds that find nothing better, before the search gives up. */
const PATIENCE = 4;
/** How often the search is taken up again, after what seemed to meet the target has turned out to be luck. */
const SECOND_TRIES = 2;

class Tuner {
  private readonly vetting: Vetting;
  private readonly reader: GoalReader;
  /** What each candidate gave when it was tried, by its JSON. */
  private readonly estimates = new Map<string, Estimate[]>();

  constructor(
    private readonly lab: Lab,
    private readonly goals: readonly SeatedGoal[],
    private readonly candidates: Candidates,
    seed: number,
  ) {
    this.vetting = new Vetting(lab);
    this.reader = new GoalReader(lab, goals, seed);
  }

  private read(list: readonly Candidate[], look: Look): Promise<(Estimate[] | RulesError)[]> {
    return this.reader.read(
      list.map((candidate) => this.candidates.settingsOf(candidate)),
      look,
    );
  }

  private note(candidate: Candidate, estimates: Estimate[]): void {
    this.estimates.set(JSON.stringify(candidate), estimates);
    this.candidates.note(
      candidate,
      estimates.map(({ value }) => value),
    );
  }

  /** For a search that was stopped. Throws the signal's reason if nothing was measured yet. */
  bestSoFar(games: number, seed: number): Confirmed {
    const { candidates } = this;
    const estimatesOf = (candidate: Candidate): Estimate[] | undefined => this.estimates.get(JSON.stringify(candidate));
    const best = candidates.ranked(candidates.measured).find(({ candidate }) => estimatesOf(candidate));
    const before = estimatesOf(candidates.unchanged);
    if (!best || !before) throw this.lab.signal?.reason;
    return { chosen: best.candidate, confirmation: { games, seed }, before, after: estimatesOf(best.candidate)! };
  }

  /** Strikes out those before it. */
  async firstSound(ranked: readonly Scored[], depth: VettingDepth): Promise<Candidate> {
    const { candidates } = this;
    for (const { candidate } of ranked) {
      if (!(await this.vetting.breaks(candidates.settingsOf(candidate), depth))) return candidate;
      candidates.strikeOut(candidate);
    }
    return candidates.unchanged;
  }

  async search(games: number, seed: number, tries: number): Promise<void> {
    const { candidates } = this;
    const isThorough = candidates.possible <= tries;
    const bestCost = (): number => Math.min(...candidates.measured.map((each) => candidates.costOf(each)));
    let hasProbed = false;
    const nextRound = (): Candidate[] => {
      const room = tries - candidates.tries;
      const probes =
        hasProbed || candidates.seemsReached ? [] : candidates.probes().filter((each) => !candidates.wasTried(each));
      hasProbed = true;
      return probes.length > 0
        ? probes.slice(0, room)
        : candidates.next(Math.max(0, Math.min(ROUND, room)), isThorough);
    };
    let [round, idle] = [candidates.tries === 0 ? [candidates.unchanged] : nextRound(), 0];
    while (round.length > 0 && (isThorough || idle < PATIENCE)) {
      const [before, done] = [bestCost(), candidates.tries];
      const doing = `Trying ${done + 1} to ${done + round.length} of at most ${Math.min(tries, candidates.possible)}`;
      for (const [at, result] of (await this.read(round, { games, seed, doing })).entries()) {
        if (result instanceof RulesError && done === 0) throw result;
        if (result instanceof RulesError) candidates.strikeOut(round[at]!);
        else this.note(round[at]!, result);
      }
      await this.firstSound(candidates.ranked(candidates.measured), "quick");
      idle = bestCost() < before ? 0 : idle + 1;
      round = nextRound();
    }
  }

  /** The best of many is partly the luckiest, so the first few play again, with some that lie more safely inside the target. */
  async finalists(games: number, seed: number): Promise<Scored[]> {
    const { candidates, goals } = this;
    const ranked = candidates.ranked(candidates.measured);
    const closest = ranked.toSorted((a, b) => missOf(goals, a.values) - missOf(goals, b.values));
    const noise = 1 / Math.sqrt(games / CLOSER_LOOK);
    const [best, safe] = [ranked[0], ranked.find(({ values }) => missOf(goals, values) < -noise) ?? closest[0]];
    const few = [...ranked.slice(0, FINALISTS), ...(safe ? [safe] : []), ...closest.slice(0, 2)].map(
      ({ candidate }) => candidate,
    );
    if (best && safe) few.push(...[0.25, 0.5].map((part) => candidates.between(best.candidate, safe.candidate, part)));
    const list = [...new Map(few.map((candidate) => [JSON.stringify(candidate), candidate])).values()].filter(
      (candidate) => !candidates.isStruckOut(candidate),
    );
    const results = await this.read(list, { games, seed, doing: "Playing the best few again" });
    for (const [at, result] of results.entries())
      if (result instanceof RulesError && candidates.settingsOf(list[at]!).length > 0) candidates.strikeOut(list[at]!);
    return candidates.ranked(
      results.flatMap((result, at) =>
        result instanceof RulesError ? [] : [{ candidate: list[at]!, values: result.map(({ value }) => value) }],
      ),
    );
  }

  /** Every round of it is confirmed on a seed that none before has used. */
  async confirmed(games: number, seed: number, tries: number, round = 0): Promise<Confirmed> {
    const { candidates, goals } = this;
    await this.search(games, seed, tries);
    const [leader] = candidates.ranked(candidates.measured);
    const finalists = await this.finalists(games * CLOSER_LOOK, seed + 1 + 2 * round);
    const chosen = await this.firstSound(finalists, "full");
    // What was passed over as no better than a broken leader may now be the best.
    if ([leader, finalists[0]].some((each) => each && candidates.isStruckOut(each.candidate)))
      return this.confirmed(games, seed, tries, round);
    const confirmation = { games: games * CLOSER_LOOK, seed: seed + 2 + 2 * round };
    const pair = [candidates.unchanged, chosen];
    const results = await this.read(pair, { ...confirmation, doing: "Confirming on a fresh seed", isFinal: true });
    if (results[1] instanceof RulesError && !(results[0] instanceof RulesError)) {
      candidates.strikeOut(chosen);
      return this.confirmed(games, seed, tries, round);
    }
    const [before, after] = [sound(results[0]), sound(results[1])];
    const values = after.map(({ value }) => value);
    const wasLuck = candidates.seemsReached && missOf(goals, values) > 0;
    if (!wasLuck || round === SECOND_TRIES || candidates.tries >= Math.min(tries, candidates.possible))
      return { chosen, confirmation, before, after };
    for (const each of [...finalists, { candidate: chosen, values }]) candidates.correct(each);
    return this.confirmed(games, seed, tries, round + 1);
  }
}

function sound(result: Estimate[] | RulesError | undefined): Estimate[] {
  if (result instanceof RulesError) throw result;
  return result ?? [];
}

/** On a panel, each goal is one for every member. Unless numbers of players are named, bots train only for the fewest, the usual and the most. */
function seatedGoals(game: Game, data: DataMap, options: TuneOptions, bots: readonly string[]): SeatedGoal[] {
  const strength = panelStrength(game, bots);
  const { min, max, default: usual } = game.players;
  const counts = playerCountsIn(game, String(options.players ?? (strength ? "all" : usual)));
  const goals = goalsOf(options.target, game.rules, data, counts);
  if (!strength) return goals.map((goal) => ({ ...goal, bots }));
  const isTrained = ({ players, namesPlayers }: Goal): boolean =>
    options.players !== undefined || namesPlayers || [min, usual, max].includes(players);
  return goals.flatMap((goal) =>
    panelOf(game, strength)
      .filter(({ is }) => is !== "learnt" || isTrained(goal))
      .map((member) => ({ ...goal, member, bots: [member.bot] })),
  );
}

/** Looks for the smallest change that meets a target, or else for the one that comes closest. */
export async function tune(lab: Lab, options: TuneOptions): Promise<Tuning> {
  const { game, rules } = lab;
  const { seed, bots } = seatingOf(game, { ...options, players: undefined });
  const { tries = DEFAULT_TRIES, games = defaultGames("sample", bots), target } = options;
  const loaded = load(cachedSources(rules));
  const goals = seatedGoals(game, loaded.data, options, bots);
  const players = Number(options.players) || game.players.default;
  const knobs = knobsNamed(options.vary, allKnobs(rules, players));
  const candidates = new Candidates(knobs, goals, options.mostChanges ?? knobs.length);
  const probes = candidates.probes().length;
  if (probes === 0)
    throw new UsageError(
      "there is nothing to change: name a value to vary, with a range that is more than what it is now",
    );
  if (probes >= tries)
    throw new UsageError(
      `it takes ${counted(probes + 1, "candidate")} to try each of these values once, and ${tries} tries are allowed: vary fewer, or allow more`,
    );
  const most = Math.min(tries, candidates.possible);
  for (const goal of goals) checkWork(game, goal, games * most);
  if (most > MOST_LEARNT_TRIES && goals.some((goal) => goal.bots.some((bot) => learnedStrength(game, bot))))
    throw new UsageError(
      `learnt bots are trained for each candidate, so at most ${MOST_LEARNT_TRIES} can be tried with them: allow fewer tries`,
    );
  const tuner = new Tuner(lab, goals, candidates, seed);
  const confirmed = await unlessStopped(lab, tuner.confirmed(games, seed, tries));
  const { chosen, confirmation, before, after } = confirmed ?? tuner.bestSoFar(games, seed);
  const figures = goals.map((goal, at) => ({
    text: goal.text,
    players: goal.players,
    member: goal.member,
    miss: missOf([goal], [after[at]!.value]),
    isShare: goal.subject.is !== "metric",
    before: before[at]!,
    after: after[at]!,
    isMet: after[at]!.value >= goal.low && after[at]!.value <= goal.high,
  }));
  const isNear = goals.every(({ low, high }, at) => after[at]!.high >= low && after[at]!.low <= high);
  const verdict = figures.every(({ isMet }) => isMet) ? "reached" : isNear ? "unclear" : "out of reach";
  const status = confirmed ? verdict : "stopped";
  const settings = candidates.settingsOf(chosen);
  // Braces in an `about` would be read as a formula.
  const aim = target
    .replace(/[{}]/g, "")
    .replace(/\s+/g, " ")
    .replace(/[. ]*$/, "")
    .trim();
  const heading = withChanges("name: Tuned\n", [
    {
      path: ["about"],
      value: `${status === "reached" ? "Tuned for" : "The closest that was found to"} this target: ${aim}.`,
    },
  ]);
  return {
    status,
    changes: settings.map(({ knob, value }) => ({ path: knob.id, before: knob.now, after: value })),
    words: changesBetween(loaded, load(cachedSources(rulesWith(rules, settings)))).map(({ words }) => words),
    goals: figures,
    confirmation,
    bots: [...bots],
    tried: candidates.tries,
    failed: candidates.failures,
    possible: candidates.possible,
    ...(confirmed && settings.length > 0 && { variant: withSettings(heading, settings) }),
  };
}
