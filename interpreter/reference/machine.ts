import { RulesError, rulesError } from "../../dsl/source.ts";
import { HEAD, maskOf, STATUS } from "../ir/layout.ts";
import type { Procedure, Program } from "../ir/lowered.ts";
import { ALL_SEEING, type Sink } from "../ir/observations.ts";
import { chanceSite, chanceValue, firstLike } from "../runtime/chance.ts";
import { answer } from "../runtime/decisions.ts";
import type { Execution } from "../runtime/execution.ts";
import { Runaway } from "../runtime/runaway.ts";
import { countDecision, countDraw } from "../runtime/tallies.ts";
import { showOpening } from "../runtime/variables.ts";
import { withCallers } from "./callers.ts";
import { ErrorIn } from "./calls.ts";
import { type Code, HALT } from "./code.ts";
import { prepare } from "./steps.ts";

const prepared = new WeakMap<Program, Code[]>();
const STATUSES = Object.keys(STATUS) as (keyof typeof STATUS)[];

/**
 * The reference interpreter. It runs the rules until they need a player or chance, or end, and holds nothing but the
 * state: it draws no random numbers, and a copy of its state is a copy of the game.
 */
export class Machine implements Execution {
  private readonly bodies: Code[];

  constructor(
    readonly program: Program,
    readonly sink?: Sink,
    readonly state: Int32Array = program.initial.slice(),
  ) {
    this.bodies = prepared.get(program) ?? prepare(program);
    prepared.set(program, this.bodies);
  }

  get status(): keyof typeof STATUS {
    return STATUSES[this.state[HEAD.status]!] ?? "failed";
  }

  copy(sink?: Sink): Machine {
    return new Machine(this.program, sink, this.state.slice());
  }

  /** Puts everything back in the box, and shows those watching what they can see of it. */
  reset(): this {
    this.state.set(this.program.initial);
    if (this.sink) showOpening(this);
    return this;
  }

  /** Runs a procedure that has no parameters: the whole game, unless told otherwise. */
  start(procedure: Procedure = this.program.main): this {
    this.state[procedure.frame.at] = 0;
    this.advance(procedure, 0);
    return this;
  }

  /** `option` is a position among the seat's options, and must be one. */
  choose(seat: number, option: number): void {
    countDecision(this, seat);
    if (answer(this, seat, option)) this.resume();
  }

  /** `entry` must be below `chanceSize`. */
  settle(entry: number): void {
    countDraw(this);
    this.state[HEAD.chancePick] = firstLike(this, entry);
    if (this.sink) {
      const { type, span } = chanceSite(this);
      this.sink(
        { event: "chance", id: this.state[HEAD.chanceSite]!, args: [chanceValue(this, entry) & maskOf(type)] },
        ALL_SEEING,
        span,
      );
    }
    this.resume();
  }

  private resume(): void {
    const point = this.state[HEAD.point]!;
    this.advance(this.program.points[point] as Procedure, point);
  }

  /** Goes on in the innermost procedure, and then in each caller in turn, whose point is the first slot of its callee's frame. */
  private advance(innermost: Procedure, first: number): void {
    const { state, program } = this;
    let [procedure, point] = [innermost, first];
    state[HEAD.status] = STATUS.idle;
    try {
      do {
        const body = this.bodies[procedure.index] as Code;
        if ((point === 0 ? body.run(this) : body.resume(this, point)) === HALT) return;
        point = state[procedure.frame.at]!;
        procedure = program.points[point] as Procedure;
      } while (point !== 0);
    } catch (thrown) {
      state[HEAD.status] = STATUS.failed;
      const [running, error] = thrown instanceof ErrorIn ? [thrown.procedure, thrown.error] : [procedure, thrown];
      if (error instanceof RulesError && !(error instanceof Runaway)) throw withCallers(error, this, running);
      if (!(error instanceof RangeError)) throw error;
      throw rulesError(
        procedure.routine.span,
        "from here, rules call one another more deeply than can be followed",
        "use a loop in place of a rule that calls itself",
      );
    }
  }
}
