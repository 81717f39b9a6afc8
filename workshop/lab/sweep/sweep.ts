import { hasSeveralOutcomes, sidesOf } from "../../../dsl/model.ts";
import { counted, type Diagnostic, quotedList, UsageError } from "../../../dsl/source.ts";
import type { CellValue } from "../../authoring/tweak/grid.ts";
import { mayBeLearned } from "../../bots/trainings.ts";
import { endingsOf, outcomeColoursOf } from "../../simulation/figures/colours.ts";
import type { Figures } from "../../simulation/figures/figures.ts";
import { type Member, panelOf, panelStrength } from "../../simulation/panel/members.ts";
import { defaultGames, type SeatingOptions, seatingOf } from "../../simulation/runner/defaults.ts";
import { type NamedSide, namedSides } from "../../simulation/statistics/side-pairs.ts";
import { allKnobs, knobsNamed, rulesWith } from "../experiments/knobs.ts";
import { checkWork, type Lab, measureSome } from "../experiments/measure.ts";
import { playerCountsIn } from "../experiments/player-counts.ts";
import { combinations } from "./combinations.ts";
import { BOTS_AXIS } from "./tables.ts";

export interface SweepOptions extends Omit<SeatingOptions, "players"> {
  /** Up to two, each `PATH` or `PATH=VALUES`. */
  vary: readonly string[];
  /** `all`, or numbers and ranges. The game's usual number by default. */
  players?: string;
  /** For each cell. */
  games?: number;
}

export interface SweepAxis {
  /** A value's path, `players`, or `bots`. */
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
  /** Only on a panel. */
  member?: Member;
}

export interface Sweep {
  name: string;
  games: number;
  seed: number;
  bots: string[];
  /** The values that are varied, then `players`, and then `bots` if a panel plays. */
  axes: SweepAxis[];
  /** Those that can win by more than one outcome. */
  sides: NamedSide[];
  outcomes: string[];
  metrics: string[];
  hasAim: boolean;
  /** By outcome. */
  colours: Record<string, string>;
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
  return playerCountsIn(game, players);
}

/** Random bots go first and learnt ones last, since Ctrl-C keeps the cells that are known. */
const PLAYING_ORDER: Member["is"][] = ["random", "written", "learnt"];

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
  const strength = panelStrength(game, bots);
  const members = strength === undefined ? undefined : panelOf(game, strength);
  const tables = members?.map((member) => ({ member, bots: [member.bot] })) ?? [{ member: undefined, bots }];
  for (const players of counts) checkWork(game, { players, bots: tables[0]!.bots }, size * tables.length * games);
  const planned = combinations(knobs.map((knob) => knob.values.map((value) => ({ knob, value })))).flatMap(
    (settings) => {
      const varied = rulesWith(rules, settings);
      const at = Object.fromEntries(settings.map(({ knob, value }) => [knob.id, value]));
      return counts.flatMap((players) =>
        tables.map((table) => ({
          cell: {
            at: { ...at, players, ...(table.member && { [BOTS_AXIS]: table.member.bot }) },
            member: table.member,
          },
          experiment: { rules: varied, players, games, seed, bots: table.bots },
        })),
      );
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
      ...(members ? [{ id: BOTS_AXIS, values: members.map(({ bot }) => bot), now: "" }] : []),
    ],
    sides: namedSides(sidesOf(game.rules).filter(hasSeveralOutcomes), game.rules.outcomes),
    outcomes: game.rules.outcomes.map(({ id }) => id),
    metrics: game.rules.metrics.map(({ id }) => id),
    hasAim: game.rules.aim !== undefined,
    colours: outcomeColoursOf(endingsOf(game.rules)),
    cells: [],
  };
  const measured = new Map<SweepCell, SweepCell>();
  for (const kind of PLAYING_ORDER) {
    const due = planned.filter(({ cell }) => (cell.member?.is ?? "random") === kind);
    const atOnce = due[0]?.experiment.bots.some(mayBeLearned) ? LEARNT_CELLS_AT_ONCE : CELLS_AT_ONCE;
    for (let done = 0; done < due.length && !lab.signal?.aborted; done += atOnce) {
      const group = due.slice(done, done + atOnce);
      const doing = `Cells ${done + 1} to ${done + group.length} of ${due.length}${members ? `, ${kind} bots` : ""}`;
      const results = await measureSome(
        lab,
        group.map(({ experiment }) => experiment),
        doing,
      );
      for (const [place, { cell }] of group.entries()) {
        const found = results[place];
        if (!found) break;
        measured.set(cell, { ...cell, ...(found.figures ?? { error: found.error }) });
      }
    }
  }
  result.cells = planned.flatMap(({ cell }) => measured.get(cell) ?? []);
  if (result.cells.length === 0) lab.signal?.throwIfAborted();
  if (result.cells.length < planned.length) result.interrupted = true;
  return result;
}
