import { isMark, itemsAt } from "../../../dsl/model.ts";
import { counted } from "../../../dsl/source.ts";
import { Engine } from "../../../interpreter/engine.ts";
import { cardsOf, type Execution, FACE } from "../../../interpreter/runtime.ts";
import { rulePlace } from "../../../interpreter/view.ts";
import { percent } from "../../format/figures.ts";
import type { Ending } from "../../simulation/collectors/endings.ts";
import { Runner } from "../../simulation/runner/runner.ts";
import { rateOf } from "../../simulation/statistics/intervals.ts";
import { SHARES, withSpread } from "../../simulation/statistics/spread.ts";
import { WEIGHT } from "../report/section.ts";
import type { Sighting } from "./checks.ts";
import { type AuditContext, type CheckResult, cannotJudge, partsOf } from "./findings.ts";

const GAMES_LOOKED_AT = 9;
/** One turn of passing by each player is no stall. */
const FEWEST_REPEATS = { inAll: 6, each: 2 };
/** It takes this many games to tell a limit at which they all stop, or a tail of long ones, from a fluke. */
const FEWEST_ALIKE = 5;
/** As a share of the games. It is a hundred times what luck alone would give. */
const SMALLEST_TAIL = 0.001;

interface Position {
  /** The numbers that belong to the whole game, any of which may be a clock. */
  counters: number[];
  rest: string;
}

function positionOf(table: Execution): Position {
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
function courseOf(positions: readonly Position[], players: number): Course {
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
    repeated:
      repeats < Math.max(FEWEST_REPEATS.inAll, FEWEST_REPEATS.each * players) ? 0 : repeats / (positions.length - half),
    time: last.filter((_, at) => isClock[at]).join() || String(positions.length),
  };
}

function quantile(values: readonly number[], part: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * part)] ?? Infinity;
}

function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

/** Under one game in a thousand counts for nothing, and one in ten all but spoils the game. */
function weightOf(share: number): number {
  return share < SMALLEST_TAIL ? 0 : Math.min(WEIGHT.spoils, WEIGHT.blemish + 500 * share);
}

function lengthsOf(endings: readonly Ending[]): number[] {
  return endings.map(({ decisions }) => decisions);
}

/**
 * Where a game that has gone on is never less likely to end than a new one, as with any race or run of luck, at most
 * one in 10^5 lasts five times as long as nine in ten do, and at most one in 2^17 lasts 17 times the median.
 */
function longTail(endings: readonly Ending[]): Ending[] {
  const lengths = lengthsOf(endings);
  const longest = Math.min(5 * (quantile(lengths, 0.9) + 1), 17 * (median(lengths) + 1));
  const tail = endings.filter(({ decisions }) => decisions > longest);
  return tail.length >= Math.max(FEWEST_ALIKE, SMALLEST_TAIL * endings.length) ? tail : [];
}

/**
 * Games stall if they are longer than others and go round through the same positions. Those of one outcome must also be
 * ended by something other than play: they have no winner or no loser, or they all stop at the same count. Any others
 * must be far longer than luck alone makes games.
 */
export function stallsIn({ game, seating, scan }: AuditContext): CheckResult {
  const { endings, picks } = scan;
  const engine = new Engine(game.program(seating.players), "reference");
  const runner = new Runner({ ...seating, invariants: "never", picks, collect: {} }, { game });
  const follow = ({ index }: Ending): Course => {
    const positions: Position[] = [];
    runner.replay(engine, index, (_, option) => {
      positions.push(positionOf(engine));
      return option;
    });
    return courseOf(positions, seating.players);
  };
  const judged = (
    own: readonly Ending[],
    finding: Pick<Sighting, "subject" | "message" | "place">,
    isStall: (courses: Course[]) => boolean = () => true,
  ): Sighting[] => {
    const suspects = new Set(own);
    const length = median(lengthsOf(own));
    const usual = median(lengthsOf(endings.filter((ending) => !suspects.has(ending))));
    if (own.length === 0 || length < 1.5 * usual) return [];
    const courses = own.slice(0, GAMES_LOOKED_AT).map(follow);
    const repeated = median(courses.map((course) => course.repeated));
    if (repeated < 0.5 || !isStall(courses)) return [];
    const share = `${percent(own.length / endings.length)} of games (${own.length.toLocaleString("en-US")} of ${endings.length.toLocaleString("en-US")})`;
    return [
      {
        check: "stall",
        ...finding,
        evidence: `${share}. Such a game takes ${counted(length, "decision")}, against ${usual} for others, and ${Math.round(100 * repeated)}% of its second half repeats an earlier position.`,
        figure: withSpread(
          rateOf(own.length, endings.length),
          partsOf(scan, endings, (ending) => Number(suspects.has(ending))),
          SHARES,
        ),
        weight: weightOf(own.length / endings.length),
        example: own[courses.findIndex((course) => course.repeated === repeated)]?.index,
      },
    ];
  };
  const { outcomes } = game.rules;
  const findings = outcomes.flatMap(({ id, span }, outcome) => {
    const own = endings.filter((ending) => ending.outcome === outcome);
    const isUndecided = own.every(({ winners }) => winners === 0 || winners === 2 ** seating.players - 1);
    const isCutOff = (courses: Course[]): boolean =>
      courses.length >= FEWEST_ALIKE && new Set(courses.map(({ time }) => time)).size === 1;
    const message = `Some games stall: they go round in circles until \`${id}\` ends them.`;
    return judged(own, { subject: id, message, place: rulePlace(span) }, (courses) => isUndecided || isCutOff(courses));
  });
  const rest = endings.filter(({ outcome }) => !findings.some(({ subject }) => subject === outcomes[outcome]?.id));
  const message = "Some games drag on: they go round in circles, and last many times as long as the rest.";
  findings.push(...judged(longTail(rest), { subject: "", message }));
  if (findings.length > 0 || SMALLEST_TAIL * endings.length >= FEWEST_ALIKE) return { findings };
  const reason = `Stalls in under ${percent(Math.min(1, (2 * FEWEST_ALIKE) / endings.length))} of games might not show in ${counted(endings.length, "game")}.`;
  return cannotJudge(["stall"], reason);
}
