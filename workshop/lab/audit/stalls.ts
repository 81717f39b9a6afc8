import { isMark } from "../../../dsl/game.ts";
import { counted } from "../../../dsl/wording.ts";
import { FACE } from "../../../interpreter/cards.ts";
import { Engine } from "../../../interpreter/engine.ts";
import { cardsOf } from "../../../interpreter/piles.ts";
import { itemsAt, type Table } from "../../../interpreter/table.ts";
import { rulePlace } from "../../../interpreter/trace.ts";
import { percent } from "../../wording.ts";
import { Retelling } from "../retelling.ts";
import type { Finding } from "./checks.ts";
import { type Case, figureOf, type Opinion } from "./findings.ts";
import type { Ending } from "./scan.ts";

const GAMES_LOOKED_AT = 9;
const FEWEST_REPEATS = 6;
/** To tell that games are cut off by a limit, this many must end at the very same count. */
const FEWEST_AT_A_LIMIT = 5;

interface Position {
  /** The numbers that belong to the whole game, any of which may be a clock. */
  counters: number[];
  rest: string;
}

function positionOf(table: Table): Position {
  const { program, state } = table;
  const [counters, rest]: [number[], unknown[]] = [[], []];
  for (const { variable, slot, stride, mask } of program.layout.variables.values()) {
    if (variable.type.is === "number" && variable.per.length === 0) counters.push(state[slot.at]!);
    else if (!isMark(variable))
      for (let at = slot.at; at < slot.at + slot.size; at += stride)
        rest.push(variable.type.is === "list" ? itemsAt(state, at).map((item) => item & mask) : state[at]! & mask);
  }
  program.layout.places.forEach((place) =>
    rest.push(
      cardsOf(table, place)
        .map((card) => card & FACE)
        .sort(),
    ),
  );
  return { counters, rest: rest.join(";") };
}

interface Course {
  /** The share of the decisions in its second half that came in a position already seen, clocks aside. */
  repeated: number;
  /** Where its clocks stood at the end, or without any, its length. */
  time: string;
}

/** A clock is a counter that only ever moves one way, and is still moving in the second half. */
function courseOf(positions: readonly Position[]): Course {
  const half = positions.length >> 1;
  const [middle = [], last = []] = [positions[half]?.counters, positions.at(-1)?.counters];
  const isClock = last.map((end, at) => {
    const way = Math.sign(end - middle[at]!);
    return (
      way !== 0 &&
      positions.every(
        ({ counters }, turn) => way * (counters[at]! - (positions[turn - 1]?.counters ?? counters)[at]!) >= 0,
      )
    );
  });
  const seen = new Set<string>();
  let repeats = 0;
  for (const [turn, { counters, rest }] of positions.entries()) {
    const key = `${counters.filter((_, at) => !isClock[at]).join()};${rest}`;
    if (turn >= half && seen.has(key)) repeats++;
    seen.add(key);
  }
  return {
    repeated: repeats < FEWEST_REPEATS ? 0 : repeats / (positions.length - half),
    time: last.filter((_, at) => isClock[at]).join() || String(positions.length),
  };
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Infinity;
}

/**
 * An outcome is a stall if its games are longer than others, go round through the same positions, and are ended by
 * something other than play: they have no winner or no loser, or they all stop at the same count.
 */
export function stallsIn({ game, seating, scan: { endings } }: Case): Opinion {
  const engine = new Engine(game.program(seating.players), "reference");
  const retelling = new Retelling(game, seating);
  const follow = ({ index }: Ending): Course => {
    const positions: Position[] = [];
    engine.play(
      retelling.director(index, (_, option) => {
        positions.push(positionOf(engine));
        return option;
      }),
    );
    return courseOf(positions);
  };
  const findings = game.rules.outcomes.flatMap(({ id, span }, outcome): Finding[] => {
    const own = endings.filter((ending) => ending.outcome === outcome);
    const length = median(own.map(({ decisions }) => decisions));
    const usual = median(endings.flatMap((ending) => (ending.outcome === outcome ? [] : [ending.decisions])));
    if (own.length === 0 || length < 1.5 * usual) return [];
    const courses = own.slice(0, GAMES_LOOKED_AT).map(follow);
    const isUndecided = own.every(({ winners }) => winners === 0 || winners === 2 ** seating.players - 1);
    const isCutOff = courses.length >= FEWEST_AT_A_LIMIT && new Set(courses.map(({ time }) => time)).size === 1;
    const repeated = median(courses.map((course) => course.repeated));
    if (repeated < 0.5 || !(isUndecided || isCutOff)) return [];
    const share = `${percent(own.length / endings.length)} of games (${own.length.toLocaleString("en-US")} of ${endings.length.toLocaleString("en-US")})`;
    return [
      {
        check: "stall",
        subject: id,
        message: `Some games stall: they go round in circles until \`${id}\` ends them.`,
        evidence: `${share}. Such a game takes ${counted(length, "decision")}, against ${usual} for others, and ${Math.round(100 * repeated)}% of its second half repeats an earlier position.`,
        figure: figureOf(own.length, endings.length),
        place: rulePlace(span),
        example: own[courses.findIndex((course) => course.repeated === repeated)]?.index,
      },
    ];
  });
  return { findings };
}
