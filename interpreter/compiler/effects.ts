import type { Kind } from "../../dsl/model/game.ts";
import type { Procedure, Program, Slot, Step } from "../ir/lowered.ts";
import { stepsIn } from "../ir/walk.ts";

import { changesNothing } from "./survey.ts";

/** The variables, and the kinds' piles, that something may change. Where a pile's bag lies is never remembered. */
export type Parts = ReadonlySet<Slot> | "all";

const MOST_PARTS = 64;

/** Works out what steps may change, through all the rules that they call. */
export class Effects {
  private readonly procedures = new Map<Procedure, Parts>();

  constructor(private readonly program: Program) {}

  ofProcedure(procedure: Procedure): Parts {
    const known = this.procedures.get(procedure);
    if (known) return known;
    this.procedures.set(procedure, changesNothing(procedure) ? new Set() : "all");
    const parts = this.of(procedure.body);
    this.procedures.set(procedure, parts);
    return parts;
  }

  of(steps: readonly Step[]): Parts {
    const parts = new Set<Slot>();
    for (const step of stepsIn(steps)) {
      const own = this.ofStep(step);
      if (own === "all" || parts.size > MOST_PARTS) return "all";
      for (const part of own) parts.add(part);
    }
    return parts;
  }

  private ofStep(step: Step): Iterable<Slot> | "all" {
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
      default:
        return [];
    }
  }
}
