import type { Kind } from "../../../dsl/model.ts";
import type { Slot } from "../../ir/layout.ts";
import type { Procedure, Program, Step, Term } from "../../ir/lowered.ts";
import { stepsIn } from "../../ir/walk.ts";

/** The variables, and the kinds' piles, that something may change. Where a pile's bag lies is never remembered. */
export type Regions = ReadonlySet<Slot> | "all";

const MOST_REGIONS = 64;

/** Whether calling it changes nothing, and never waits. */
export function isPure({ routine, pauses }: Procedure): boolean {
  return routine.is === "definition" && !pauses;
}

/** Works out what steps may change, through all the rules that they call. */
export class Effects {
  private readonly procedures = new Map<Procedure, Regions>();

  constructor(private readonly program: Program) {}

  ofProcedure(procedure: Procedure): Regions {
    const known = this.procedures.get(procedure);
    if (known) return known;
    this.procedures.set(procedure, isPure(procedure) ? new Set() : "all");
    const regions = this.of(procedure.body);
    this.procedures.set(procedure, regions);
    return regions;
  }

  of(steps: readonly Step[]): Regions {
    const regions = new Set<Slot>();
    for (const step of stepsIn(steps)) {
      const own = this.ofStep(step) ?? [];
      if (own === "all" || regions.size > MOST_REGIONS) return "all";
      for (const region of own) regions.add(region);
    }
    return regions;
  }

  /** Whether a step, not counting those inside it, may change a variable or a pile. */
  changesGame(step: Step): boolean {
    return step.is === "call" ? !isPure(step.procedure) : this.ofStep(step) !== undefined;
  }

  /** Undefined for a step that changes nothing on the table. */
  private ofStep(step: Step): Iterable<Slot> | "all" | undefined {
    const { game, layout, chanceSites } = this.program;
    const pilesOf = (kind: Kind | undefined): Slot[] => (kind ? [layout.piles.get(kind) as Slot] : []);
    switch (step.is) {
      case "assign":
        return [step.variable.slot];
      case "move":
        return [...pilesOf(game.kinds[step.kind]), ...layout.marks.map(({ slot }) => slot)];
      case "fix": {
        const type = chanceSites[step.site]?.type;
        return pilesOf(type?.is === "item" ? type.kind : undefined);
      }
      case "call":
        return this.ofProcedure(step.procedure);
      case "shuffle":
        return [];
      case "set":
      case "push":
      case "copy":
      case "reverse":
      case "rotate":
      case "put":
      case "distinct":
      case "take out":
      case "rank":
      case "if":
      case "cases":
      case "for":
      case "loop":
      case "break":
      case "return":
      case "chance":
      case "show":
      case "say":
      case "offer":
      case "wait":
      case "report":
      case "end":
      case "fail":
      case "note":
        return undefined;
    }
  }
}

/** Whether a term surely means the same before and after steps that write these locals and these regions of the state. */
export function isLoopInvariant(term: Term, written: ReadonlySet<Slot>, regions: Regions): boolean {
  const isInvariant = (inner: Term): boolean => isLoopInvariant(inner, written, regions);
  switch (term.is) {
    case "constant":
      return true;
    case "slot":
      return !written.has(term.slot);
    case "read":
      return regions !== "all" && !regions.has(term.base) && !written.has(term.base) && isInvariant(term.offset);
    case "operate":
      return isInvariant(term.left) && isInvariant(term.right);
    case "table":
    case "calculate":
    case "if":
    case "within":
    case "neighbour":
      return false;
  }
}
