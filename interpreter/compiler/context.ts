import type { Kind } from "../../dsl/model/game.ts";
import type { Type } from "../../dsl/model/types.ts";
import { elementOf, isCard } from "../../dsl/model/types.ts";
import { LARGEST_NUMBER } from "../../dsl/source/limits.ts";
import { COPY_SHIFT, PHYSICAL } from "../ir/cards.ts";
import type { VariableLayout } from "../ir/layout.ts";
import type { Procedure, Program, Slot, Step, StepOf } from "../ir/lowered.ts";
import { stepsIn } from "../ir/walk.ts";
import { Effects, type Parts } from "./effects.ts";
import { SmallSets } from "./small-sets.ts";
import type { Exit, Flow } from "./ssa/flow.ts";
import { ANY, type Bounds, bounded, type Node, TRUTH } from "./ssa/nodes.ts";
import type { Routine } from "./ssa/statements.ts";
import { Interned } from "./ssa/values.ts";
import { type FaceCounts, faceCountsOf } from "./translate/face-counts.ts";
import type { ValueMask } from "./translate/value-masks.ts";

/** With `random`, every pick is drawn in place. With `directed`, each is asked of the host, and observations can be hashed. */
export type Mode = "random" | "directed";

/** The guesses that generated code must not make: those at these sites, or any. */
export type Cautions = ReadonlySet<number> | "all";

/** The site of the guess that cards in a pile that is chosen from bear no marks. */
export const UNMARKED_PILES = 0;

export const SMALL = bounded(1 - 2 ** 15, 2 ** 15 - 1);

/** A procedure as a function of its own. */
export interface Compiled {
  number: number;
  result: Bounds;
  mayHalt: boolean;
  cost: Cost;
}

/** Steps, counted generously: see budget.ts. */
export interface Cost {
  /** Those that the code round it has to be charged for. */
  own: number;
  /** The most that can have been charged in advance when a decision comes inside it. */
  prepaid: number;
  asks: boolean;
  /** Whether any of it is charged for on its own. */
  isCharged?: boolean;
}

/** What all the functions made for one program share. */
export class Specialising {
  readonly interned = new Interned();
  readonly routines: Routine[] = [];
  readonly compiled = new Map<string, Compiled>();
  readonly sets: SmallSets;
  readonly stocks: FaceCounts;
  readonly effects: Effects;
  readonly kinds: Map<Slot, Kind>;
  readonly variables: Map<Slot, VariableLayout>;

  readonly matches: ValueMask[] = [];
  readonly upkeep: ((kept: ValueMask[]) => void)[] = [];
  /** What each call of a definition cost, by the key under which its value is remembered. */
  readonly callCosts = new Map<string, Cost>();
  readonly callSites = new Map<Procedure, number>();
  /** Loops and calls that came out too long when they were written out. */
  readonly tooLong = new Set<Step | string>();
  /** What rules that call themselves can have been charged in advance, each time round. */
  prepaidInRecursion = 0;
  /** Once this many values have been made, nothing more is written out, so that the work stays in proportion to the rules. */
  readonly patience: number;
  readonly hasRecursion: boolean;
  private readonly startSmall: Set<VariableLayout>;

  constructor(
    readonly program: Program,
    readonly mode: Mode,
    private readonly cautions: Cautions,
    private readonly sites: Map<object, number>,
  ) {
    const { layout, procedures } = program;
    const steps = procedures.flatMap(({ body }) => stepsIn(body));
    for (const step of steps)
      if (step.is === "call") this.callSites.set(step.procedure, (this.callSites.get(step.procedure) ?? 0) + 1);
    this.hasRecursion = procedures.some(({ stack }) => stack);
    this.patience = 50_000 + 100 * steps.length;
    this.sets = new SmallSets(program, layout.marks.length > 0 && (cautions === "all" || cautions.has(UNMARKED_PILES)));
    this.stocks = faceCountsOf(program, this.sets);
    this.effects = new Effects(program);
    this.kinds = new Map([...layout.piles].map(([kind, base]) => [base, kind]));
    this.variables = new Map([...layout.variables.values()].map((each) => [each.slot, each]));
    const startsSmall = ({ variable: { type }, slot: { at, size } }: VariableLayout): boolean =>
      type.is === "number" &&
      !type.optional &&
      program.initial.subarray(at, at + size).every((value) => Math.abs(value) <= SMALL.high);
    this.startSmall = new Set([...layout.variables.values()].filter(startsSmall));
  }

  /** The number by which a check that is tested early is known, unless that has proved a bad guess. */
  siteOf(check: object): number | undefined {
    const site = this.sites.get(check) ?? this.sites.size + 1;
    this.sites.set(check, site);
    return this.cautions === "all" || this.cautions.has(site) ? undefined : site;
  }

  /** A number on the table is guessed to stay small, which is tested when it changes and spares testing its sums. */
  boundsOfVariable(layout: VariableLayout): Bounds {
    const { type } = layout.variable;
    const isSmall = this.startSmall.has(layout) && this.siteOf(layout) !== undefined;
    return isSmall ? SMALL : this.boundsOf(elementOf(type));
  }

  boundsInPile(kind: Kind): Bounds {
    return bounded(1 + (1 << COPY_SHIFT), PHYSICAL, PHYSICAL, kind.members.length);
  }

  boundsOf(type: Type | undefined): Bounds {
    switch (type?.is) {
      case "truth":
        return TRUTH;
      case "player":
        return bounded(0, this.program.players);
      case "item": {
        const faces = type.kind.members.length;
        return isCard(type) ? bounded(0, LARGEST_NUMBER, -1, faces) : bounded(0, faces);
      }
      case "zone":
        return bounded(0, this.program.layout.placeAddresses.length - 1);
      default:
        return ANY;
    }
  }
}

/** The function that is being made. */
export interface Unit {
  flow: Flow;
  /** How much has been written out in it. */
  size: number;
  cost: Cost;
  mayHalt: boolean;
}

/** Where a step is being specialised: in which function, and for which call of which procedure. */
export interface Context {
  shared: Specialising;
  unit: Unit;
  flow: Flow;
  procedure: Procedure;
  /** Whether the procedure is the function itself, so that its parameters and result are handed over in the state. */
  isWhole: boolean;
  /** By a loop's label. */
  exits: Map<number, Exit>;
  /** The item that each loop over a small set has come to. */
  items: Map<StepOf<"for">, Node>;
  /** The most turns of each loop that is being gone round. */
  turns: Map<Step, number>;
  leave(): void;
  run(steps: readonly Step[]): void;
}

export function forget({ flow }: Context, parts: Parts): void {
  if (parts === "all") flow.forget();
  else for (const part of parts) flow.forget(part);
}

/** Stops the game. Its status says why. */
export function halt({ flow, unit }: Context): void {
  unit.mayHalt = true;
  flow.finish(0);
}
