import { type Described, type Localised, type Measure, sidesOf } from "../../../dsl/model.ts";
import { botIds, writtenIds } from "../../bots/registry.ts";
import { LEARNED } from "../../bots/trainings.ts";
import { measureBounds, type ValueBounds } from "../statistics/bounds.ts";
import { type NamedSide, namedSides } from "../statistics/side-pairs.ts";
import { type Collector, oncePerSetup } from "./collector.ts";

export interface Named {
  id: string;
  name: Localised;
}

/** What the numbers of the other collectors stand for, as plain data for whoever has not loaded the rules. */
export interface Legend {
  outcomes: Named[];
  sides: NamedSide[];
  metrics: (Named & { bounds: ValueBounds })[];
  /** `values` are by what is stored, and are left out of a label that is a number. */
  labels: (Named & { values?: Named[] })[];
  /** A line's bounds are those of all the players together. */
  lines: (Named & { bounds: ValueBounds })[];
  /** The bounds of a seat's `aim`, if there is one. */
  aim?: ValueBounds;
  /** The bots that could play. */
  bots: string[];
  /** Those of them that are the game's own. */
  written: string[];
}

/** For more games in the same time, and for games too long to be searched at the usual strength. */
const QUICK_SEARCH = "search:50";

/** The usual training, a quick one for sweeps, and the longer one that is advised while play still improves. */
const LEARNERS = [LEARNED, `${LEARNED}:10`, `${LEARNED}:400`];

function named({ id, name }: Described): Named {
  return { id, name };
}

function plain(id: string): Named {
  return { id, name: new Map([["en", id]]) };
}

function valuesOf({ routine: { result } }: Measure, players: number): Named[] | undefined {
  if (result.is === "item") return [plain("none"), ...result.kind.members.map(named)];
  if (result.is === "player")
    return [plain("nobody"), ...Array.from({ length: players }, (_, seat) => plain(`Player ${seat + 1}`))];
  return result.is === "truth" ? [plain("no"), plain("yes")] : undefined;
}

const legendOf = oncePerSetup(({ game, program }): Legend => {
  const { outcomes, metrics, labels, scoring } = game.rules;
  const bounds = measureBounds(program);
  return {
    outcomes: outcomes.map(named),
    sides: namedSides(sidesOf(game.rules), outcomes),
    metrics: metrics.map((metric, at) => ({ ...named(metric), bounds: bounds[at]! })),
    labels: labels.map((label) => ({ ...named(label), values: valuesOf(label, program.players) })),
    lines: scoring.map((line, at) => ({ ...named(line), bounds: bounds[metrics.length + at]! })),
    aim: bounds[metrics.length + scoring.length],
    bots: [...new Set([...botIds(game), QUICK_SEARCH, ...LEARNERS])],
    written: writtenIds(game),
  };
});

/** It is the same whatever the games. */
export const legend: Collector<true, Legend> = {
  start: (setup) => ({ add() {}, result: () => legendOf(setup) }),
  merge() {},
};
