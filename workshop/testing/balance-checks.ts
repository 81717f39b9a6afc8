import { type Diagnostic, diagnostic, RulesError, UsageError } from "../../dsl/diagnostic.ts";
import type { BalanceExpectation } from "../../dsl/game.ts";
import { counted, spaced } from "../../dsl/wording.ts";
import type { Game } from "../../interpreter/game.ts";
import { botsFor } from "../bots.ts";
import type { Estimate } from "../intervals.ts";
import { isSearch, usualGames } from "../run-sizes.ts";
import { type SimulateOptions, type Simulation, simulate } from "../simulate.ts";
import { estimateFor } from "../tally.ts";
import { amount, percent } from "../wording.ts";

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
}

/** The sizes of the runs to play, each only if the one before left the answer unclear. */
function runsFor({ games, isInherited }: BalanceExpectation, bots: readonly string[]): number[] {
  const first = games ?? usualGames("sample", bots);
  return games !== undefined || isInherited || bots.some(isSearch) ? [first] : [first, 4 * first, 16 * first];
}

type Reading = Estimate & { who: string };

function readings({ subject }: BalanceExpectation, run: Simulation): Reading[] {
  if (subject.is !== "seat") return [{ who: spaced(subject.id), ...estimateFor(subject, run) }];
  const seats = subject.seat === undefined ? [...run.seats.keys()] : [subject.seat];
  return seats.map((seat) => ({ who: `player ${seat + 1}`, ...estimateFor({ is: "seat", seat }, run) }));
}

function judged(expectation: BalanceExpectation, run: Simulation): BalanceResult {
  const { id, text, subject, span, isInherited } = expectation;
  const gap = ({ low, high }: Reading): number => Math.max(expectation.low - high, low - expectation.high);
  const overhang = ({ low, high }: Reading): number => Math.max(expectation.low - low, high - expectation.high);
  const all = readings(expectation, run).toSorted((a, b) => overhang(b) - overhang(a));
  const worst = all.find((reading) => gap(reading) > 0) ?? all[0]!;
  const { who, value, low, high } = worst;
  const shown = subject.is === "metric" ? amount : percent;
  const finding = `${all.length > 1 ? `${who}: ` : ""}${shown(value)} in ${counted(run.games, "game")}, 95% interval ${shown(low)} to ${shown(high)}`;
  const result = { id, expectation: text, finding, games: run.games, value, low, high };
  if (gap(worst) <= 0) return { ...result, status: overhang(worst) > 0 ? "unclear" : "passed" };
  if (isInherited) return { ...result, status: "moved" };
  const message = `the figure for ${who} is ${shown(value)}, which is ${value < expectation.low ? "below" : "above"} this range by more than noise`;
  const hint = "`houserules diff` shows what changed; if the new balance is meant, change the range";
  return { ...result, status: "failed", diagnostic: diagnostic("error", span, message, hint) };
}

async function checked(
  game: Game,
  expectation: BalanceExpectation,
  play: (games: number, bots: string[]) => Promise<Simulation>,
): Promise<BalanceResult> {
  const { id, text, players, isInherited } = expectation;
  const skipped: BalanceResult = { id, expectation: text, status: "skipped" };
  if (expectation.isMoot) return skipped;
  const bots = expectation.bots.length > 0 ? expectation.bots.map((bot) => bot.text) : ["random"];
  try {
    botsFor(game, bots, players);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const [message = "", hint = "leave them out for random bots"] = error.message.split(": ");
    const span = expectation.bots[0]?.span ?? expectation.span;
    return isInherited
      ? skipped
      : { ...skipped, status: "failed", diagnostic: diagnostic("error", span, message, hint) };
  }
  let result = skipped;
  try {
    for (const count of runsFor(expectation, bots)) {
      result = judged(expectation, await play(count, bots));
      if (result.status !== "unclear") break;
    }
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return { ...skipped, status: "failed", diagnostic: error.diagnostics[0] };
  }
  return result;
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
