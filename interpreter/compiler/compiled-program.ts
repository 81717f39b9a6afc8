import { RulesError } from "../../dsl/source.ts";
import { HEAD, STATUS } from "../ir/layout.ts";
import type { Program } from "../ir/lowered.ts";
import { GivenUp, type Host } from "../runtime/intrinsics.ts";
import { emit, type Generated, instantiate } from "./emit/module.ts";
import type { Cautions, Mode } from "./translate/context.ts";
import { translateProgram } from "./translate/program.ts";

const MOST_SECOND_THOUGHTS = 3;

export function generate(program: Program, mode: Mode, cautions: Cautions = new Set()): Generated {
  return emit(translateProgram(program, mode, cautions));
}

/** Runs a program's generated code for one host, and makes it again with more care if one of its guesses proves wrong. */
export class CompiledProgram {
  /** Why the reference interpreter has taken over for good, if it has. */
  notice?: string;
  /** How many games have been given up. */
  givenUp = 0;
  private code?: (index: number) => void;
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

  private make(): void {
    const { host, scratch, mode, cautions } = this;
    this.code = undefined;
    try {
      const generated = generate(host.program, mode, cautions);
      if (generated.allowance < 0) this.takeOver("this game's `steps` under `limits` is too low for the fast engine");
      else this.code = instantiate(generated, host, scratch);
    } catch (error) {
      if (error instanceof EvalError) this.takeOver("code generation is forbidden here");
      else if (error instanceof RangeError) this.takeOver("these rules are nested too deeply for the fast engine");
      else throw error;
    }
  }

  private takeOver(reason: string): void {
    this.notice = `${reason}, so the reference interpreter plays: the figures are the same, but come more slowly`;
  }

  /** False if the game is left to the reference interpreter, which must play it from the start. */
  run(index: number): boolean {
    if (!this.code) return false;
    try {
      this.code(index | 0);
      if (this.host.state[HEAD.status] !== STATUS.idle) return true;
      this.site = undefined;
    } catch (error) {
      if (!(error instanceof GivenUp || error instanceof RulesError || error instanceof RangeError)) throw error;
      this.site = error instanceof GivenUp ? error.site : undefined;
    }
    this.givenUp++;
    return false;
  }

  /** Call when the reference interpreter has found nothing wrong with a game that was given up. */
  reconsider(): void {
    const { site, cautions } = this;
    this.site = undefined;
    if (site === undefined || cautions === "all") return;
    this.cautions = cautions.size < MOST_SECOND_THOUGHTS ? new Set([...cautions, site]) : "all";
    this.make();
  }
}
