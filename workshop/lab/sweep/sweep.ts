import { hasSeveralOutcomes, sidesOf } from "../../../dsl/model.ts";
import { counted, type Diagnostic, quotedList, UsageError } from "../../../dsl/source.ts";
import type { CellValue } from "../../authoring/tweak/grid.ts";
import { mayBeLearned } from "../../bots/trainings.ts";
import type { Figures } from "../../simulation/figures/figures.ts";
import { defaultGames, type SeatingOptions, seatingOf } from "../../simulation/runner/defaults.ts";
import { type NamedSide, namedSides } from "../../simulation/statistics/side-pairs.ts";
import { allKnobs, expanded, knobsNamed, rulesWith } from "../experiments/knobs.ts";
import { checkWork, type Lab, measureSome } from "../experiments/measure.ts";
import { combinations } from "./combinations.ts";

export interface SweepOptions extends Omit<SeatingOptions, "players"> {
  /** Up to two, each `PATH` or `PATH=VALUES`. */
  vary: readonly string[];
  /** `all`, or numbers and ranges. The game's usual number by default. */
  players?: string;
  /** For each cell. */
  games?: number;
}

export interface SweepAxis {
  /** A value's path, or `players`. */
  id: string;
  values: CellValue[];
  /** What it is in the rules as they stand. */
  now: CellValue;
}

/** A cell has either figures or an error. */
export interface SweepCell extends Partial<Figures> {
  /** By axis. */
  at: Record<string, CellValue>;
  error?: Diagnostic;
}

export interface Sweep {
  name: string;
  games: number;
  seed: number;
  bots: string[];
  /** The last is always `players`. */
  axes: SweepAxis[];
  /** Those that can win by more than one outcome. */
  sides: NamedSide[];
  outcomes: string[];
  metrics: string[];
  /** The last axis changes fastest. */
  cells: SweepCell[];
  interrupted?: true;
}

const MOST_CELLS = 500;
/** A thread keeps the engines of about this many cells. */
const CELLS_AT_ONCE = 16;
/** Ctrl-C loses the figures of the cells under way, and training makes each of them slow. */
const LEARNT_CELLS_AT_ONCE = 4;

function playerCounts({ game }: Lab, { players, vary }: SweepOptions): number[] {
  if (players === undefined) return vary.length > 0 ? [game.players.default] : game.playerCounts;
  if (players === "all") return game.playerCounts;
  return expanded(players).map((text) => {
    if (!/^\d+$/.test(text)) throw new UsageError(`\`${text}\` is not a number of players: write 4, 4..6 or all`);
    return game.program(Number(text)).players;
  });
}

/** Every cell plays the same seed, so neighbours differ by their values more than by their luck. */
export async function sweep(lab: Lab, options: SweepOptions): Promise<Sweep> {
  const { game, rules } = lab;
  const counts = playerCounts(lab, options);
  const { seed, bots } = seatingOf(game, { ...options, players: counts[0] });
  const { games = defaultGames("sample", bots) } = options;
  const knobs = knobsNamed(options.vary, allKnobs(rules, counts[0] ?? game.players.default));
  if (knobs.length > 2) {
    const ids = knobs.map(({ id }) => id);
    throw new UsageError(`a sweep varies one or two values, not ${quotedList(ids, "and")}: \`tune\` takes more`);
  }
  const size = knobs.reduce((product, { values }) => product * values.length, counts.length);
  if (size > MOST_CELLS)
    throw new UsageError(
      `this sweep has ${counted(size, "cell")}, and the limit is ${MOST_CELLS}: take larger steps, as in 10..50:5`,
    );
  for (const players of counts) checkWork(game, { players, bots }, size * games);
  const planned = combinations(knobs.map((knob) => knob.values.map((value) => ({ knob, value })))).flatMap(
    (settings) => {
      const varied = rulesWith(rules, settings);
      const at = Object.fromEntries(settings.map(({ knob, value }) => [knob.id, value]));
      return counts.map((players) => ({
        at: { ...at, players },
        experiment: { rules: varied, players, games, seed, bots },
      }));
    },
  );
  const result: Sweep = {
    name: game.name,
    games,
    seed,
    bots: [...bots],
    axes: [
      ...knobs.map(({ id, values, now }) => ({ id, values, now })),
      { id: "players", values: counts, now: game.players.default },
    ],
    sides: namedSides(sidesOf(game.rules).filter(hasSeveralOutcomes), game.rules.outcomes),
    outcomes: game.rules.outcomes.map(({ id }) => id),
    metrics: game.rules.metrics.map(({ id }) => id),
    cells: [],
  };
  const atOnce = bots.some(mayBeLearned) ? LEARNT_CELLS_AT_ONCE : CELLS_AT_ONCE;
  for (let done = 0; done < size && !lab.signal?.aborted; done += atOnce) {
    const group = planned.slice(done, done + atOnce);
    const experiments = group.map(({ experiment }) => experiment);
    const measured = await measureSome(lab, experiments, `Cells ${done + 1} to ${done + group.length} of ${size}`);
    for (const [place, cell] of measured.entries()) {
      if (!cell) break;
      result.cells.push({ at: group[place]!.at, ...(cell.figures ?? { error: cell.error }) });
    }
  }
  if (result.cells.length === 0) lab.signal?.throwIfAborted();
  if (result.cells.length < size) result.interrupted = true;
  return result;
}
