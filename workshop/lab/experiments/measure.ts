import { counted, type Diagnostic, RulesError, type RuleTexts, UsageError } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { botNamesFor } from "../../bots/registry.ts";
import { type Seating } from "../../bots/seating.ts";
import type { Specs } from "../../simulation/collectors/registry.ts";
import { type Figures, figuresOfTable } from "../../simulation/figures/figures.ts";
import { type Collected, firstError } from "../../simulation/runner/collected.ts";
import { type BotSpeed, speedOf } from "../../simulation/runner/defaults.ts";
import type { Job } from "../../simulation/runner/job.ts";
import { Run } from "../../simulation/scheduler/run.ts";
import { playSome, type RunContext, unlessStopped } from "../../simulation/scheduler/scheduler.ts";
import { trainingsFor } from "../../simulation/scheduler/trainings.ts";

/** The rules under study, both loaded and as texts, and where their games are played. */
export interface Lab extends RunContext {
  game: Game;
  rules: RuleTexts;
}

export interface Experiment extends Seating, Pick<Job, "picks" | "trainings"> {
  /** They differ from the lab's in values only. */
  rules: RuleTexts;
  games: number;
}

export type Measurement = { figures: Figures; error?: undefined } | { figures?: undefined; error: Diagnostic };

const MOST_GAMES: Record<BotSpeed, number> = { "in place": 100_000_000, search: 100_000 };
/** A batch takes a second or so, so that few threads have to load each of the many rules that are tried. */
const BATCH_SIZES: Record<BotSpeed, number> = { "in place": 2_500, search: 4 };
const BATCH_TESTED_CLOSELY = 100;

/** Throws a UsageError for wrong players or bots, or for more games than could be played in a day. */
export function checkWork(game: Game, { players, bots }: Omit<Seating, "seed">, games: number): void {
  botNamesFor(game, bots, game.program(players).players);
  const most = MOST_GAMES[speedOf(bots)];
  if (games > most)
    throw new UsageError(
      `this would take ${counted(games, "game")}, and the limit with these bots is ${most.toLocaleString("en-US")}: ask for fewer games or values`,
    );
}

export function labRun<Wanted extends Specs>(
  job: Job<Wanted>,
  games: number,
  size = BATCH_SIZES[speedOf(job.bots)],
): Run<Job<Wanted>> {
  return new Run(job, games, job.invariants === "always" ? Math.min(size, BATCH_TESTED_CLOSELY) : size);
}

/** What a run that is over has collected. Throws whatever kept it from being played. */
export function collectedIn<Wanted extends Specs>({ error, collected }: Run<Job<Wanted>>): Collected<Wanted> {
  if (error) throw error;
  return collected!;
}

/**
 * The figures of each experiment, or the first thing that went wrong in it. One that the signal cut short has neither.
 * Learnt bots that come without trainings are first trained on the experiment's own rules.
 */
export async function measureSome(
  lab: Lab,
  experiments: readonly Experiment[],
  doing: string,
): Promise<(Measurement | undefined)[]> {
  const requests = experiments.map((each) => ({ ...each, bots: each.trainings ? [] : each.bots }));
  const trained = await unlessStopped(lab, trainingsFor(lab, requests, `${doing}: training`));
  if (!trained) return experiments.map(() => undefined);
  const runs = experiments.map(({ games, ...job }, at) => {
    const trainings = job.trainings ?? trained[at];
    return trainings instanceof RulesError ? trainings : labRun({ ...job, trainings, collect: { tally: true } }, games);
  });
  await playSome(
    lab,
    runs.filter((run) => run instanceof Run),
    doing,
  );
  return runs.map((run) => {
    if (run instanceof RulesError) return { error: firstError(run) };
    if (!run.isOver) return undefined;
    if (run.error instanceof RulesError) return { error: firstError(run.error) };
    const collected = collectedIn(run);
    if (collected.failures[0]) return { error: collected.failures[0].diagnostic };
    return { figures: figuresOfTable(lab.game.program(run.job.players), collected) };
  });
}

/** Throws the signal's reason once it is aborted. */
export async function measure(lab: Lab, experiments: readonly Experiment[], doing: string): Promise<Measurement[]> {
  const measured = await measureSome(lab, experiments, doing);
  lab.signal?.throwIfAborted();
  return measured.flatMap((each) => each ?? []);
}

/** Plays with every invariant tested at every decision, and notes only what goes wrong. */
export function invariantRun({ games, ...job }: Experiment): Run {
  return labRun<Specs>({ ...job, collect: {}, invariants: "always", onFailure: "count a few" }, games);
}
