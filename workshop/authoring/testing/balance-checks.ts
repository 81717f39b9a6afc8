import { least } from "d3-array";
import type { BalanceExpectation } from "../../../dsl/model.ts";
import { counted, type Diagnostic, diagnostic, RulesError, spaced, UsageError } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { botNamesFor } from "../../bots/registry.ts";
import { formatOf } from "../../format/figures.ts";
import { estimateFor } from "../../simulation/figures/figures.ts";
import type { Learning } from "../../simulation/figures/learning.ts";
import { intervalInWords, sideInWords, whyNoInterval } from "../../simulation/figures/wording.ts";
import { type Member, memberInWords, panelOf, panelStrength } from "../../simulation/panel/members.ts";
import { defaultGames, isSearch } from "../../simulation/runner/defaults.ts";
import { type SimulateOptions, type Simulation, simulate } from "../../simulation/simulate.ts";
import { canTell, type Estimate, FEWEST_GAMES } from "../../simulation/statistics/intervals.ts";

export interface BalanceResult {
  id: string;
  expectation: string;
  /**
   * It has `passed` if the whole 95% interval is in range, `failed` if none of it is, and is `unclear` between the two.
   * One that is out of range under a variant that it was not written for has only `moved`.
   */
  status: "passed" | "failed" | "unclear" | "moved" | "skipped";
  /** What was measured, in words. */
  finding?: string;
  games?: number;
  value?: number;
  low?: number;
  high?: number;
  diagnostic?: Diagnostic;
  /** Only if some bot is learnt. */
  learning?: Learning;
  /** Only for a panel: each member's own result. The figures above are then those of the one that fares worst. */
  panel?: (Member & Pick<BalanceResult, "status" | "games" | "value" | "low" | "high">)[];
}

/**
 * The size of the next run, after one that left the answer unclear. Games that were all alike have no interval, and
 * would hide the worst of breaks, so they are followed by enough to tell, whatever number was asked for.
 */
function nextRun(expectation: BalanceExpectation, bots: readonly string[], last: Simulation): number | undefined {
  const { games, isInherited, subject } = expectation;
  const most = 16 * defaultGames("sample");
  if (bots.some(isSearch) || last.games >= most) return undefined;
  if (last.games >= FEWEST_GAMES && !canTell(estimateFor(subject, last)))
    return Math.min(most, 4 * Math.max(last.games, defaultGames("sample") / 4));
  return games === undefined && !isInherited ? 4 * last.games : undefined;
}

type NamedEstimate = Estimate & { who: string };

function estimatesFor({ subject }: BalanceExpectation, run: Simulation): NamedEstimate[] {
  if (subject.is !== "seat") {
    const outcomes = subject.is === "side" ? (run.sides?.[subject.id]?.outcomes ?? []) : [];
    return [{ who: spaced(sideInWords(subject.id, outcomes)), ...estimateFor(subject, run) }];
  }
  const seats = subject.seat === undefined ? [...run.seats.keys()] : [subject.seat];
  return seats.map((seat) => ({ who: `player ${seat + 1}`, ...estimateFor({ is: "seat", seat }, run) }));
}

function judged(expectation: BalanceExpectation, run: Simulation): BalanceResult {
  const { id, text, subject, span, isInherited } = expectation;
  const gap = ({ low, high }: NamedEstimate): number => Math.max(expectation.low - high, low - expectation.high);
  const overhang = ({ low, high }: NamedEstimate): number => Math.max(expectation.low - low, high - expectation.high);
  const all = estimatesFor(expectation, run).toSorted((a, b) => overhang(b) - overhang(a));
  const worst = all.find((estimate) => gap(estimate) > 0) ?? all[0]!;
  const { who, value, low, high } = worst;
  const unit = formatOf(subject.is !== "metric");
  const interval = canTell(worst)
    ? `95% interval ${intervalInWords(worst, unit)}`
    : `no interval: ${whyNoInterval(run.games)}`;
  const finding = `${all.length > 1 || subject.is === "side" ? `${who}: ` : ""}${unit.value(value)} in ${counted(run.games, "game")}, ${interval}`;
  const result = {
    id,
    expectation: text,
    finding,
    games: run.games,
    value,
    low,
    high,
    ...(run.learning && { learning: run.learning }),
  };
  if (!canTell(worst)) return { ...result, status: "unclear" };
  if (gap(worst) <= 0) return { ...result, status: overhang(worst) > 0 ? "unclear" : "passed" };
  if (isInherited) return { ...result, status: "moved" };
  const message = `the figure for ${who} is ${unit.value(value)}, which is ${value < expectation.low ? "below" : "above"} this range by more than noise`;
  const hint = "`houserules diff` shows what changed; if the new balance is meant, change the range";
  return { ...result, status: "failed", diagnostic: diagnostic("error", span, message, hint) };
}

type Play = (games: number, bots: string[]) => Promise<Simulation>;

async function checkedWith(expectation: BalanceExpectation, bots: string[], play: Play): Promise<BalanceResult> {
  try {
    let run = await play(expectation.games ?? defaultGames("sample", bots), bots);
    for (;;) {
      const result = judged(expectation, run);
      const more = result.status === "unclear" ? nextRun(expectation, bots, run) : undefined;
      if (more === undefined) return result;
      run = await play(more, bots);
    }
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return { id: expectation.id, expectation: expectation.text, status: "failed", diagnostic: error.diagnostics[0] };
  }
}

const WORST_FIRST: BalanceResult["status"][] = ["failed", "moved", "unclear", "passed"];

/** It has to hold for every member. */
async function checkedOnPanel(expectation: BalanceExpectation, members: Member[], play: Play): Promise<BalanceResult> {
  const all: { member: Member; result: BalanceResult }[] = [];
  for (const member of members) all.push({ member, result: await checkedWith(expectation, [member.bot], play) });
  const { member, result } = least(all, (each) => WORST_FIRST.indexOf(each.result.status))!;
  const withMember = (text: string): string => `with ${memberInWords(member)}, ${text}`;
  const [{ finding, diagnostic: fault }, learning] = [
    result,
    all.find((each) => each.result.learning)?.result.learning,
  ];
  const unit = formatOf(expectation.subject.is !== "metric");
  const figures = all.map((each) => `${unit.value(each.result.value ?? 0)} with ${memberInWords(each.member)}`);
  return {
    ...result,
    finding: result.status === "passed" ? figures.join(", ") : finding && withMember(finding),
    diagnostic: fault && { ...fault, message: withMember(fault.message) },
    learning,
    panel: all.map(({ member: own, result: { status, games, value, low, high } }) => ({
      ...own,
      status,
      games,
      value,
      low,
      high,
    })),
  };
}

async function checked(game: Game, expectation: BalanceExpectation, play: Play): Promise<BalanceResult> {
  const { id, text, players, isInherited } = expectation;
  const skipped: BalanceResult = { id, expectation: text, status: "skipped" };
  if (expectation.isMoot) return skipped;
  const bots = expectation.bots.length > 0 ? expectation.bots.map((bot) => bot.text) : ["random"];
  let strength: number | undefined;
  try {
    strength = panelStrength(game, bots);
    if (strength === undefined) botNamesFor(game, bots, players);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const [message = "", hint = "leave them out for random bots"] = error.message.split(": ");
    const span = expectation.bots[0]?.span ?? expectation.span;
    return isInherited
      ? skipped
      : { ...skipped, status: "failed", diagnostic: diagnostic("error", span, message, hint) };
  }
  return strength ? checkedOnPanel(expectation, panelOf(game, strength), play) : checkedWith(expectation, bots, play);
}

interface BalanceOptions {
  seed?: number;
  only?: (expectation: BalanceExpectation) => boolean;
  /** Plays a run of this game, as `simulate` would, for those who have threads to play it on. */
  play?: (options: SimulateOptions) => Promise<Simulation>;
}

/** Tests a game's balance expectations. Those with the same players and bots share their games. */
export async function checkBalanceOf(
  game: Game,
  { seed = 0, only = () => true, play = async (options) => simulate(game, options) }: BalanceOptions = {},
): Promise<BalanceResult[]> {
  const runs = new Map<string, Promise<Simulation>>();
  const results: BalanceResult[] = [];
  for (const expectation of game.rules.balance.filter(only)) {
    const shared = (games: number, bots: string[]): Promise<Simulation> => {
      const options = { games, players: expectation.players, seed, bots };
      const run = runs.get(JSON.stringify(options)) ?? play(options);
      runs.set(JSON.stringify(options), run);
      return run;
    };
    results.push(await checked(game, expectation, shared));
  }
  return results;
}
