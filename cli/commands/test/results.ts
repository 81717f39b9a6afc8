import type { BalanceExpectation, Declared } from "../../../dsl/model.ts";
import type { Diagnostic, RulesError, RuleTexts } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import {
  type BalanceResult,
  checkBalanceOf,
  runScenarios,
  type ScenarioResult,
  trial,
} from "../../../workshop/authoring.ts";
import { figuresOfRun, jobOf, playWhole, Run, simulationOf, trainedEstimator } from "../../../workshop/simulation.ts";
import { withWholeRuns } from "../common/many-games.ts";
import type { GameOptions } from "../common/options.ts";
import type { VariantFile } from "../common/variants.ts";

export interface TestOptions extends GameOptions {
  games: number;
  only?: string;
  trace?: boolean;
  verbose?: boolean;
  workers?: number;
}

/** What was left out because `--players` asked for another number says which number it is for. */
type ForPlayers<Result> = Result & { forPlayers?: number };

export interface Results {
  scenarios: ForPlayers<ScenarioResult>[];
  balance: ForPlayers<BalanceResult>[];
  /** The random games, at all numbers of players together. */
  games: number;
  failure?: RulesError;
}

/** It has no results if its files have errors. */
export interface VariantResults extends VariantFile {
  status: "passed" | "failed" | "skipped";
  diagnostics: Diagnostic[];
  results?: Results;
}

interface Selection {
  scenario?: (scenario: Declared) => boolean;
  expectation?: (expectation: BalanceExpectation) => boolean;
}

/** Gives nothing if Ctrl-C stops it. */
export async function testRules(
  game: Game,
  rules: RuleTexts,
  options: TestOptions,
  { scenario = () => true, expectation = () => true }: Selection = {},
): Promise<Results | undefined> {
  const { players, seed, only } = options;
  const isNamed = ({ id }: Declared): boolean => id.includes(only ?? "");
  const isWanted = (count: number): boolean => count === (players ?? count);
  const asked = game.rules.scenarios.filter((each) => isNamed(each) && scenario(each));
  const expected = game.rules.balance.filter((each) => isNamed(each) && expectation(each));
  const scenarios = runScenarios(game, {
    rules,
    seed,
    only: (each) => asked.includes(each) && isWanted(each.seats.length),
  });
  const balance = await withWholeRuns(options, (context) =>
    checkBalanceOf(game, {
      seed,
      only: (each) => expected.includes(each) && isWanted(each.players),
      play: async (wanted) => {
        const estimator = await trainedEstimator(context, simulationOf(game, wanted), { rules });
        const run = new Run(jobOf(estimator.runner, { rules }), wanted.games);
        await playWhole(context, [run], "checking the balance");
        return figuresOfRun(estimator, run);
      },
    }),
  );
  if (!balance) return undefined;
  const [games, playerCounts] = [only === undefined ? options.games : 0, game.playerCounts.filter(isWanted)];
  const status = "skipped" as const;
  return {
    scenarios: [
      ...scenarios,
      ...asked.flatMap(({ id, about, seats }) =>
        isWanted(seats.length) ? [] : { id, about, status, forPlayers: seats.length, trace: [] },
      ),
    ],
    balance: [
      ...balance,
      ...expected.flatMap(({ id, text, players: forPlayers }) =>
        isWanted(forPlayers) ? [] : { id, expectation: text, status, forPlayers },
      ),
    ],
    games: games * playerCounts.length,
    failure: trial(game, { games, playerCounts, seed }),
  };
}

export function tallyOf({ scenarios }: Results): Record<ScenarioResult["status"], number> {
  const count = (status: string): number => scenarios.filter((each) => each.status === status).length;
  return { passed: count("passed"), failed: count("failed"), skipped: count("skipped") };
}

export function hasFailed({ scenarios, balance, failure }: Results): boolean {
  return failure !== undefined || [...scenarios, ...balance].some(({ status }) => status === "failed");
}
