import { groups } from "d3-array";
import type { Scenario } from "../../../dsl/model.ts";
import { type Diagnostic, RulesError, type RuleTexts, unlessAtFault } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { lower, type Program } from "../../../interpreter/runtime.ts";
import { type TraceLine, traceOf } from "../../../interpreter/view.ts";
import { ScenarioRun } from "./scenario-run.ts";
import { takeStep } from "./scenario-steps.ts";
import { Vocabulary } from "./vocabulary.ts";

export interface ScenarioResult {
  id: string;
  about: string;
  /** A scenario is skipped if the game, with its variants, is not for that many players, or lacks something that it mentions. */
  status: "passed" | "failed" | "skipped";
  /** Why it failed, or a warning about one that passed. */
  diagnostic?: Diagnostic;
  /** What happened in its last run. */
  trace: TraceLine[];
}

/** A scenario that leaves anything to chance must hold however it falls, so it is run this many times. */
const ATTEMPTS = 12;

function runScenario(scenario: Scenario, lowered: () => Program, seed: number): ScenarioResult {
  const { id, about, seats } = scenario;
  let run: ScenarioRun | undefined;
  const trace = (): TraceLine[] => (run ? traceOf(run.history, seats.length) : []);
  try {
    const program = lowered();
    for (let attempt = 0; attempt < ATTEMPTS && run?.draws !== 0; attempt++) {
      run = new ScenarioRun(program, scenario, seed, attempt);
      for (const step of scenario.steps) takeStep(run, step);
    }
    return { id, about, status: "passed", trace: trace() };
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return { id, about, status: "failed", diagnostic: error.diagnostics[0], trace: trace() };
  }
}

/**
 * Lowering takes longer than a scenario does, so those with as many seats share one program. One that cannot be lowered, or
 * that makes the state too large, must not fail the others: each then has its own.
 */
function programsFor({ rules }: Game, scenarios: readonly Scenario[]): (scenario: Scenario) => Program {
  const shared = new Map<number, Program | undefined>();
  for (const [seats, alike] of groups(scenarios, ({ seats }) => seats.length)) {
    const routines = alike.flatMap((each) => each.routines);
    shared.set(
      seats,
      unlessAtFault(() => lower(rules, seats, routines)),
    );
  }
  return ({ seats, routines }) => shared.get(seats.length) ?? lower(rules, seats.length, routines);
}

export interface ScenarioOptions {
  seed?: number;
  only?: (scenario: Scenario) => boolean;
  /** The game's files. Given those, a scenario that passes is also searched for a line that could never fail. */
  rules?: RuleTexts;
}

export function runScenarios(
  game: Game,
  { seed = 0, only = () => true, rules }: ScenarioOptions = {},
): ScenarioResult[] {
  const vocabulary = rules && new Vocabulary(game.rules, rules);
  const scenarios = game.rules.scenarios.filter(only);
  const canRun = ({ isMoot, seats }: Scenario): boolean => !isMoot && game.playerCounts.includes(seats.length);
  const programOf = programsFor(game, scenarios.filter(canRun));
  return scenarios.map((scenario) => {
    const { id, about } = scenario;
    if (!canRun(scenario)) return { id, about, status: "skipped", trace: [] };
    const result = runScenario(scenario, () => programOf(scenario), seed);
    const warning = result.status === "passed" && vocabulary?.warningFor(scenario);
    return warning ? { ...result, diagnostic: warning } : result;
  });
}
