import { sidesShown } from "../../../dsl/model.ts";
import { UsageError } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { type Execution, HEAD, type Program } from "../../../interpreter/runtime.ts";
import { checkLimit, isHopeless, TreeTooLargeError } from "./tree-size.ts";
import { type Arrival, TreeWalk, type Visitor } from "./tree-walk.ts";

export interface ExploreOptions {
  players?: number;
  /** How many decisions deep; the whole tree by default. */
  depth?: number;
  /** The most positions to visit. */
  limit?: number;
  /** Called now and then with the share of the tree that is done, by probability. */
  onProgress?: (done: number) => void;
}

export interface Exploration {
  players: number;
  /** Histories that have ended. */
  terminals: number;
  /** Positions at which a player decides, short of the depth. */
  decisions: number;
  /** Distinct pairs of a seat and its observations, at those positions. */
  informationStates: number;
  /** Histories of exactly 1, 2, … decisions. */
  perft: number[];
  /** Probabilities under random play. With a depth, they and `unfinished` add up to 1. */
  outcomes: Record<string, number>;
  /** The same for each side, if one can win by more than one outcome. */
  sides?: Record<string, number>;
  unfinished: number;
  /** Expected values under random play. With a depth, a game that has not ended counts as 0. */
  metrics: Record<string, number>;
}

export const POSITION_LIMIT = 10_000_000;
const PROGRESS_EVERY = 4096;

/** Neumaier's sum, so that millions of tiny probabilities still add up to the last digit or so. */
class Sum {
  private total = 0;
  private lost = 0;

  add(term: number): void {
    const next = this.total + term;
    this.lost += Math.abs(this.total) >= Math.abs(term) ? this.total - next + term : term - next + this.total;
    this.total = next;
  }

  get value(): number {
    return this.total + this.lost;
  }
}

class Explorer implements Visitor<undefined> {
  private terminals = 0;
  private decisions = 0;
  private readonly perft: number[] = [];
  private readonly outcomes: Sum[];
  private readonly metrics: Sum[];
  private readonly unfinished = new Sum();

  constructor(private readonly program: Program) {
    this.outcomes = program.game.outcomes.map(() => new Sum());
    this.metrics = program.game.metrics.map(() => new Sum());
  }

  /** The probability of the histories that have been visited. */
  get done(): number {
    return this.outcomes.reduce((sum, each) => sum + each.value, this.unfinished.value);
  }

  decision({ depth }: Arrival<undefined>, _seat: number, options: number): undefined {
    this.decisions++;
    this.perft[depth] = (this.perft[depth] ?? 0) + options;
  }

  chance(): undefined {}

  end({ probability }: Arrival<undefined>, { state }: Execution): void {
    this.terminals++;
    this.outcomes[state[HEAD.outcome]!]?.add(probability);
    this.metrics.forEach((sum, index) => sum.add(probability * state[this.program.layout.metrics.at + index]!));
  }

  cut({ probability }: Arrival<undefined>): void {
    this.unfinished.add(probability);
  }

  findings(informationStates: number): Exploration {
    const { game, players } = this.program;
    const byId = (named: readonly { id: string }[], sums: Sum[]): Record<string, number> =>
      Object.fromEntries(named.map(({ id }, index) => [id, sums[index]!.value]));
    const { terminals, decisions, perft } = this;
    const sides = sidesShown(game).map(
      ({ id, outcomes }) => [id, outcomes.reduce((sum, at) => sum + this.outcomes[at]!.value, 0)] as const,
    );
    return {
      players,
      terminals,
      decisions,
      informationStates,
      perft,
      outcomes: byId(game.outcomes, this.outcomes),
      ...(sides.length > 0 && { sides: Object.fromEntries(sides) }),
      unfinished: this.unfinished.value,
      metrics: byId(game.metrics, this.metrics),
    };
  }
}

function tooLarge(limit: number, depth: number | undefined): TreeTooLargeError {
  const smaller = depth === undefined ? "--depth to look a few decisions ahead" : "a smaller --depth";
  return new TreeTooLargeError(
    `this game's tree has more than ${limit.toLocaleString("en-US")} positions: use ${smaller}, or \`simulate\` for estimates`,
  );
}

/** Visits every history. Throws TreeTooLargeError past the limit, and a RulesError if the rules go wrong in any, or break an invariant. */
export function explore(
  game: Game,
  { players, depth, limit = POSITION_LIMIT, onProgress }: ExploreOptions = {},
): Exploration {
  if (depth !== undefined && !(Number.isInteger(depth) && depth >= 0))
    throw new UsageError(`a depth is a whole number from 0, not ${depth}`);
  checkLimit(limit);
  const program = game.program(players);
  if (isHopeless(program, depth ?? Number.POSITIVE_INFINITY, limit)) throw tooLarge(limit, depth);
  const explorer = new Explorer(program);
  const walk = new TreeWalk(program, explorer, undefined, depth);
  while (!walk.isDone) {
    if (walk.positions >= limit) throw tooLarge(limit, depth);
    if (walk.positions > 0) onProgress?.(explorer.done);
    walk.visitUpTo(Math.min(limit, walk.positions + PROGRESS_EVERY));
  }
  return explorer.findings(walk.states.count);
}
