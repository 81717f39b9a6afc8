import { RulesError } from "../../dsl/source.ts";
import { HEAD, STATUS } from "../ir/layout.ts";
import { GivenUp, type Host } from "../runtime/intrinsics.ts";
import { emit, type GeneratedFunction, instantiate, type Linked } from "./emit/module.ts";
import type { SsaProgram } from "./ssa/instructions.ts";
import type { Cautions, Mode } from "./translate/context.ts";
import { type Translation, translateProgram } from "./translate/program.ts";

const MOST_SECOND_THOUGHTS = 3;

/** Code made with one set of guesses. Each part is added when it is first needed. */
interface Code {
  /** Let go where nothing can be added. */
  translation?: Translation;
  linked: Linked;
  start?: GeneratedFunction;
  arrival?: GeneratedFunction;
  continuations: (GeneratedFunction | undefined)[];
}

function giveUp(): never {
  throw new GivenUp(undefined);
}

/** Runs a program's generated code for one host, and makes it again with more care if one of its guesses proves wrong. */
export class CompiledProgram {
  /** Why the reference interpreter has taken over for good, if it has. */
  notice?: string;
  /** How many games have been given up. */
  givenUp = 0;
  private code?: Code;
  private cautions: Cautions = new Set();
  private site?: number;

  constructor(
    private readonly host: Host,
    private readonly scratch: Int32Array,
    private readonly mode: Mode,
    isWanted: boolean,
  ) {
    if (isWanted) this.make();
  }

  /** False if the game is left to the reference interpreter, which must play it from the start. */
  run(index: number): boolean {
    const { code } = this;
    if (!code) return false;
    try {
      (code.start ??= this.link(code, (translation) => translation))(index | 0);
    } catch (error) {
      return this.abandon(error);
    }
    return this.hasHalted();
  }

  /**
   * Goes on from the position in the state. False if the game is left to the reference interpreter, which needs a copy of
   * that position. Only a rollout has a key and a number of picks.
   */
  resume(key = 0, mostPicks = 0): boolean {
    const { code } = this;
    if (!code) return false;
    const { state, program } = this.host;
    // The reference interpreter counts the steps that are left, and generated code those that are spent.
    state[HEAD.budget] = state[HEAD.status] === STATUS.chance ? program.game.limits.steps - state[HEAD.budget]! : 0;
    state[HEAD.status] = STATUS.idle;
    try {
      (code.arrival ??= this.link(code, (translation) => translation.arrival()))(key, mostPicks);
      for (let next = state[HEAD.point]!; next !== 0; )
        next = (code.continuations[next] ?? this.continuation(code, next))();
    } catch (error) {
      return this.abandon(error);
    }
    return this.hasHalted();
  }

  /** Call when the reference interpreter has found nothing wrong with a game that was given up. */
  reconsider(): void {
    const { site, cautions } = this;
    this.site = undefined;
    if (site === undefined || cautions === "all") return;
    this.cautions = cautions.size < MOST_SECOND_THOUGHTS ? new Set([...cautions, site]) : "all";
    this.make();
  }

  private make(): void {
    const { host, mode, cautions } = this;
    this.compiling(() => {
      const translation = translateProgram(host.program, mode, cautions);
      if (translation.allowance < 0)
        return this.takeOver("this game's `steps` under `limits` is too low for the fast engine");
      const code: Code = (this.code = { translation, linked: new Map(), continuations: [] });
      if (mode !== "random") return;
      code.start = this.link(code, (whole) => whole);
      code.translation = undefined;
    });
  }

  private continuation(code: Code, number: number): GeneratedFunction {
    while (code.continuations.length <= number) code.continuations.push(undefined);
    return (code.continuations[number] = this.link(code, (translation) => translation.continuation(number)));
  }

  private link(
    { translation, linked }: Code,
    add: (translation: Translation) => SsaProgram | undefined,
  ): GeneratedFunction {
    const made = this.compiling(() => {
      const added = translation && add(translation);
      return added && instantiate(emit(added, linked), this.host, this.scratch, linked);
    });
    return made ?? giveUp;
  }

  private compiling<Made>(make: () => Made): Made | undefined {
    try {
      return make();
    } catch (error) {
      if (error instanceof EvalError) this.takeOver("code generation is forbidden here");
      else if (error instanceof RangeError) this.takeOver("these rules are nested too deeply for the fast engine");
      else throw error;
      return undefined;
    }
  }

  private takeOver(reason: string): void {
    this.code = undefined;
    this.notice = `${reason}, so the reference interpreter plays: the figures are the same, but come more slowly`;
  }

  /** Rules that run out with no outcome are for the reference interpreter to judge. */
  private hasHalted(): boolean {
    return this.host.state[HEAD.status] !== STATUS.idle || this.abandon(new GivenUp(undefined));
  }

  private abandon(error: unknown): false {
    if (!(error instanceof GivenUp || error instanceof RulesError || error instanceof RangeError)) throw error;
    this.site = error instanceof GivenUp ? error.site : undefined;
    if (this.code) this.givenUp++;
    return false;
  }
}
