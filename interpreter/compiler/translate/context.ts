import { elementOf, isCard, type Kind, type Type } from "../../../dsl/model.ts";
import { LARGEST_NUMBER, NO_NUMBER } from "../../../dsl/source.ts";
import { COPY_SHIFT, canBeNegative, PHYSICAL } from "../../ir/cards.ts";
import { PILE, type Place, type Slot, type VariableLayout } from "../../ir/layout.ts";
import type { Procedure, Program, Step, StepOf } from "../../ir/lowered.ts";
import { stepsIn } from "../../ir/walk.ts";
import { FACE_COUNTS, SCRATCH } from "../../runtime/scratch.ts";
import type { Exit, Flow } from "../ssa/flow.ts";
import type { Instruction, SsaFunction } from "../ssa/instructions.ts";
import { ANY, type Bounds, bounded, type Node, ZERO_OR_ONE } from "../ssa/nodes.ts";
import { Interned } from "../ssa/values.ts";
import { Effects, type Regions } from "./effects.ts";
import type { Entrance } from "./entrances.ts";
import { SmallSets } from "./small-sets.ts";

/**
 * With `random`, every pick is drawn in place. With `directed`, each is asked of the host, observations can be hashed, and a
 * game can be stopped and resumed. A `rollout` goes on from a position, with only so many picks, drawn in place.
 */
export type Mode = "random" | "directed" | "rollout";

/** The guesses that generated code must not make: those at these sites, or any. */
export type Cautions = ReadonlySet<number> | "all";

/** The site of the guess that cards in a pile that is chosen from bear no marks. */
export const UNMARKED_PILES = 0;

export const SMALL = bounded(1 - 2 ** 15, 2 ** 15 - 1);

/** A procedure as a function of its own. */
export interface CompiledFunction {
  number: number;
  result: Bounds;
  mayHalt: boolean;
  cost: Cost;
}

/** Steps, counted generously: see step-costs.ts. */
export interface Cost {
  /** Those that the code round it has to be charged for. */
  own: number;
  /** The most that can have been charged in advance when a decision comes inside it. */
  prepaid: number;
  asks: boolean;
  /** Whether any of it is charged for on its own. */
  isCharged?: boolean;
}

/** Which entries of a variable are one value, kept as bits in the scratch: see value-masks.ts. */
export interface ValueMask {
  layout: VariableLayout;
  value: number;
  at: number;
  reads: Node[];
}

/** Which entries of a variable are each value from `low` to `high`, as bits along some lines: see line-masks.ts. */
export interface LineMask {
  key: string;
  layout: VariableLayout;
  low: number;
  high: number;
  /** By entry. */
  bits: Int32Array;
  /** Each value has this many, and they all lie from `at` up to `end`. */
  words: number;
  at: number;
  end: number;
  reads: Node[];
}

/** Where in the scratch each pile has its counts: see face-counts.ts. */
type FaceCounts = Map<Place, number>;

const FEWEST_CARDS_COUNTED = 12;

function faceCountsOf({ layout, initial }: Program, { unmarked }: SmallSets): FaceCounts {
  const large = layout.places.filter(
    ({ zone, at }) => unmarked.has(zone) && initial[at + PILE.size]! >= FEWEST_CARDS_COUNTED,
  );
  return new Map(
    large.slice(0, FACE_COUNTS.most).map((place, index) => [place, SCRATCH.faceCounts + index * FACE_COUNTS.size]),
  );
}

/** What all the functions made for one program share. */
export class Compilation {
  readonly interned = new Interned();
  readonly functions: SsaFunction[] = [];
  readonly compiled = new Map<string, CompiledFunction>();
  readonly sets: SmallSets;
  readonly faceCounts: FaceCounts;
  readonly effects: Effects;
  readonly kinds: Map<Slot, Kind>;
  readonly variables: Map<Slot, VariableLayout>;

  valueMasks: ValueMask[] = [];
  lineMasks: LineMask[] = [];
  /** Whether it is too late for another, because code that would have to keep it up has been finished. */
  areMasksSettled = false;
  readonly upkeep: (() => void)[] = [];
  /** What each call of a definition cost, by the key under which its value is remembered. */
  readonly callCosts = new Map<string, Cost>();
  readonly callSites = new Map<Procedure, number>();
  /** Loops and calls that came out too long when they were written out. */
  readonly tooLong = new Set<Step | string>();
  /** What each local can be where the rules pause. */
  readonly boundsAtPauses = new Map<Slot, Bounds>();
  /** Where one continuation hands over to another: see continuations.ts. */
  readonly entrances: Entrance[] = [];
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
    this.effects = new Effects(program);
    const mayBeMarked = layout.marks.length > 0 && (cautions === "all" || cautions.has(UNMARKED_PILES));
    this.sets = new SmallSets(program, this.effects, mayBeMarked);
    this.faceCounts = faceCountsOf(program, this.sets);
    this.kinds = new Map([...layout.piles].map(([kind, base]) => [base, kind]));
    this.variables = new Map([...layout.variables.values()].map((each) => [each.slot, each]));
    const startsSmall = ({ variable: { type }, slot: { at, size } }: VariableLayout): boolean =>
      type.is === "number" &&
      !type.optional &&
      program.initial.subarray(at, at + size).every((value) => Math.abs(value) <= SMALL.high);
    this.startSmall = new Set([...layout.variables.values()].filter(startsSmall));
  }

  /** Gives the function's number. */
  addFunction(parameters: Node[], body: Instruction[]): number {
    return this.functions.push({ number: this.functions.length, parameters, body }) - 1;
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
        return ZERO_OR_ONE;
      case "player":
        return bounded(0, this.program.players);
      case "item": {
        const faces = type.kind.members.length;
        if (!isCard(type)) return bounded(0, faces);
        return bounded(canBeNegative(this.program.players) ? NO_NUMBER : 0, LARGEST_NUMBER, -1, faces);
      }
      case "zone":
        return bounded(0, this.program.layout.placeAddresses.length - 1);
      case "number":
      case "list":
      case "none":
      case "nothing":
      case "unknown":
      case undefined:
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

/** Where a step is being translated: in which function, and for which call of which procedure. */
export interface Context {
  shared: Compilation;
  unit: Unit;
  flow: Flow;
  procedure: Procedure;
  /** Whether the procedure is the function itself, so that its parameters and result are handed over in the state. */
  isWhole: boolean;
  /** If the procedure is written out in place, the call that it stands for. */
  caller?: { context: Context; step: StepOf<"call"> };
  /** If it can call itself and can be stopped, how many calls of it are running, with this one. */
  depth?: Node;
  /** The step that is being translated. */
  step?: Step;
  /** By a loop's label. */
  exits: Map<number, Exit>;
  /** The item that each loop over a small set has come to. */
  items: Map<StepOf<"for">, Node>;
  /** The most turns of each loop that is being gone round. */
  turns: Map<Step, number>;
  leave(): void;
  run(steps: readonly Step[]): void;
}

export function forget({ flow }: Context, regions: Regions): void {
  if (regions === "all") flow.forget();
  else for (const region of regions) flow.forget(region);
}

/** Stops the game. Its status says why. */
export function halt({ flow, unit }: Context): void {
  unit.mayHalt = true;
  flow.finish(0);
}
