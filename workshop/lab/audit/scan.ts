import { Engine } from "../../../interpreter/engine.ts";
import type { Game } from "../../../interpreter/game.ts";
import { HEAD, maskOf } from "../../../interpreter/ir/layout.ts";
import { Machine } from "../../../interpreter/reference/machine.ts";
import { checkInvariants } from "../../../interpreter/reference/queries.ts";
import { type RulePlace, rulePlace } from "../../../interpreter/view/trace.ts";
import { type Seating } from "../../bots/seating.ts";
import { type CardUse, CardWatch } from "../../simulation/collectors/card-use.ts";
import { addHoldings, type Holding, Holdings } from "../../simulation/collectors/card-wins.ts";
import { type CoveragePoint, withCoverageFlags } from "../../simulation/collectors/coverage.ts";
import { Rerun } from "../rerun.ts";
import { type Attempts, addAttempts, attempt } from "./failures.ts";

export interface Ending {
  index: number;
  outcome: number;
  /** A bit for each seat. */
  winners: number;
  decisions: number;
  labels: number[];
}

/** All that the audit notes of some games. */
export interface Scan extends Attempts, CardUse {
  /** Of the games that ended soundly. */
  endings: Ending[];
  landmarks: { is: CoveragePoint["is"]; id: string; place: RulePlace; isReached: boolean }[];
  holdings: Holding[];
}

export class Scanner {
  private readonly rerun: Rerun;
  private readonly engine: Engine;
  private readonly landmarks: CoveragePoint[];

  /** `load` gives a new copy of the game each time. */
  constructor(load: () => Game, seating: Seating) {
    const { program, landmarks } = withCoverageFlags(load(), seating.players);
    this.rerun = new Rerun(load(), seating);
    this.engine = new Engine(program);
    this.landmarks = landmarks;
  }

  scan(from: number, to: number): Scan {
    const { engine } = this;
    const { program, state } = engine;
    const { game, layout } = program;
    const [holdings, cards] = [new Holdings(program), new CardWatch(program)];
    const ended = new Machine(program, undefined, state);
    const endings: Ending[] = [];
    let unreached = this.landmarks.map(({ flag }) => ({ flag, at: layout.variables.get(flag)!.slot.at }));
    const onlooker = (seat: number, option: number): number => {
      holdings.decision(engine, seat, option);
      cards.decision(engine, seat);
      return option;
    };
    const attempts = attempt(from, to, (index) => {
      holdings.start();
      try {
        engine.play(this.rerun.director(index, onlooker));
      } finally {
        unreached = unreached.filter(({ at }) => state[at] === 0);
      }
      cards.count(engine);
      checkInvariants(ended);
      holdings.end(engine, index);
      endings.push({
        index,
        outcome: state[HEAD.outcome]!,
        winners: state[HEAD.winners]!,
        decisions: state[HEAD.decisions]!,
        labels: game.labels.map(({ routine }, label) => state[layout.labels.at + label]! & maskOf(routine.result)),
      });
    });
    const missed = new Set(unreached.map(({ flag }) => flag));
    const landmarks = this.landmarks.map(({ is, id, span, flag }) => ({
      is,
      id,
      place: rulePlace(span),
      isReached: !missed.has(flag),
    }));
    return { ...attempts, ...cards.use(), endings, landmarks, holdings: holdings.counts };
  }
}

/** Of one scan or more. */
export function addScans(scans: readonly Scan[]): Scan {
  const { landmarks, wasOffered, fewest } = scans[0]!;
  const holdings: Holding[] = [];
  for (const scan of scans) addHoldings(holdings, scan.holdings);
  return {
    ...addAttempts(scans),
    endings: scans.flatMap(({ endings }) => endings),
    landmarks: landmarks.map((each, at) => ({
      ...each,
      isReached: scans.some((scan) => scan.landmarks[at]?.isReached),
    })),
    wasOffered: wasOffered.map((_, at) => scans.some((scan) => scan.wasOffered[at])),
    fewest: fewest.map((_, at) => scans.reduce((least, scan) => Math.min(least, scan.fewest[at]!), Infinity)),
    holdings,
  };
}
