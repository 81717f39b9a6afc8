import type { Intrinsic } from "../../runtime/intrinsics.ts";
import { hoist, leavesIn, worthHoisting } from "./if-conversion.ts";
import type { Block, Instruction, Move, Spare } from "./instructions.ts";
import { liveIn } from "./liveness.ts";
import { splitLoopInvariant } from "./loop-invariants.ts";
import { type AddressSpace, ANY, type Bounds, isConstant, type Node, union } from "./nodes.ts";
import { Scope, type ScopeSize } from "./scope.ts";
import { tabulated } from "./tabulate.ts";
import { type Value, Values } from "./values.ts";

/** Each region of the state has a version, which changes when it is written. `all` stands for those that have none yet. */
interface Versions {
  all: number;
  regions: ReadonlyMap<object, number>;
}

/** One way of coming to a place in the code. */
export interface Way {
  locals: Map<object, Node>;
  versions: Versions;
}

/** The end of a block, with the ways that lead there. */
export interface Exit {
  block: Block;
  scope: Scope;
  /** What was known in the block when it could first be left, which holds after it too. */
  shared?: ScopeSize;
  ways: Map<Instruction, Way & { moves: Move[] }>;
}

/** Code that has been made but not yet put anywhere. It has no `way` if it never comes to its end. */
export interface Fragment {
  body: Instruction[];
  scope: Scope;
  way?: Way;
}

/** Makes structured code, keeping track of what each local holds, so that locals need no place in the state. */
export class Flow extends Values {
  locals = new Map<object, Node>();
  isReachable = true;
  private versions: Versions = { all: 0, regions: new Map() };

  private readonly lists = new Map<object, Node>();

  private get way(): Way {
    return { locals: this.locals, versions: this.versions };
  }

  set(local: object, value: Value): this {
    this.locals.set(local, this.of(value));
    return this;
  }

  /** With no `region`, the value is read afresh every time. */
  load(memory: AddressSpace, at: Value, bounds: Bounds, region?: object, isPinned = true): Node {
    const address = this.of(at);
    const key = region && `${memory === "state" ? "" : memory}${this.keyOf(region, address)}`;
    const known = key && this.scope.find(key);
    return known || this.bind({ is: "load", memory }, [address], bounds, { key, isPinned, region });
  }

  store(memory: AddressSpace, at: Value, stored: Value, region?: object): void {
    const [address, value] = [this.of(at), this.of(stored)];
    this.out.push({ is: "store", memory, address, value });
    if (!region) return;
    this.forget(region);
    this.rememberWhile(region, address, value);
  }

  /** Stands for the items of a list that no other function reads. */
  itemsOf(list: object): Node {
    const items = this.lists.get(list) ?? this.variable(ANY);
    this.lists.set(list, items);
    return items;
  }

  loadItem(at: Value, reads: Node | undefined, bounds = ANY): Node {
    return this.bind({ is: "load", memory: "state" }, [this.of(at)], bounds, { isPinned: true, reads });
  }

  storeItem(at: Value, value: Value, only: Node | undefined, spare?: Spare): void {
    this.out.push({ is: "store", memory: "state", address: this.of(at), value: this.of(value), only, spare });
  }

  /** Remembers a value for as long as a region of the state stays as it is. */
  rememberWhile(region: object, name: Node, value: Node): void {
    this.scope.remember(this.keyOf(region, name), value);
  }

  recall(region: object, name: Node): Node | undefined {
    return this.scope.find(this.keyOf(region, name));
  }

  /** Changes whenever any region of the state may have. */
  get moment(): number {
    return Math.max(this.versions.all, ...this.versions.regions.values());
  }

  private keyOf(region: object, address: Node): string {
    return `load ${this.versions.regions.get(region) ?? this.versions.all} ${address.id}`;
  }

  /** Takes note that a region of the state may have changed, or any. */
  forget(region?: object): void {
    const [{ all, regions }, version] = [this.versions, ++this.interned.made];
    this.versions = region
      ? { all, regions: new Map(regions).set(region, version) }
      : { all: version, regions: new Map() };
  }

  /** An intrinsic that may write, though only where nothing is remembered unless `forget` follows. */
  act(intrinsic: Intrinsic, args: readonly Value[], bounds = ANY, reads?: Node): Node {
    return this.ask(intrinsic, args, bounds, reads, true);
  }

  finish(value: Value): void {
    this.out.push({ is: "return", value: this.of(value) });
    this.isReachable = false;
  }

  /** Makes code on the side. Nothing changes unless it is then adopted. */
  fragment(build: () => void, body: Instruction[] = []): Fragment {
    const { out, scope, locals, versions } = this;
    [this.out, this.scope, this.locals] = [body, new Scope(scope), new Map(locals)];
    build();
    const fragment = { body, scope: this.scope, way: this.isReachable ? this.way : undefined };
    [this.out, this.scope, this.locals, this.versions, this.isReachable] = [out, scope, locals, versions, true];
    return fragment;
  }

  /** Leaves room here for code that is made when all the rest has been. */
  later(): (build: () => void) => void {
    const block: Block = { is: "block", label: this.interned.made++, body: [] };
    this.out.push(block);
    return (build) => {
      [this.out, this.scope, this.locals, this.isReachable] = [block.body, new Scope(), new Map<object, Node>(), true];
      build();
    };
  }

  adopt({ body, scope, way }: Fragment): void {
    for (const instruction of body) this.out.push(instruction);
    this.scope.absorb(scope);
    if (way) [this.locals, this.versions] = [way.locals, way.versions];
    this.isReachable = way !== undefined;
  }

  /** How much code a fragment will be. */
  sizeOf({ body, way }: Fragment): number {
    return liveIn(body, way?.locals.values()).instructions.size;
  }

  /** The locals that every way has, each with its values. */
  private gathered(ways: readonly Way[], keys: Iterable<object>): [object, Node[]][] {
    const all = [...keys].map((key): [object, (Node | undefined)[]] => [
      key,
      ways.map(({ locals }) => locals.get(key)),
    ]);
    return all.filter((entry): entry is [object, Node[]] => !entry[1].includes(undefined));
  }

  private join(ways: readonly (Way & { moves: Move[] })[], locals: [object, Node[]][]): void {
    this.locals = new Map();
    for (const [key, values] of locals) {
      const isSame = values.every((value) => value === values[0]);
      const joined = isSame ? (values[0] as Node) : this.variable(union(values));
      if (!isSame) ways.forEach(({ moves }, index) => moves.push([joined, values[index] as Node]));
      this.locals.set(key, joined);
    }
    const { all, regions } = this.versions;
    if (ways.some(({ versions }) => versions.all !== all)) return this.forget();
    for (const { versions } of ways)
      for (const [region, version] of versions.regions) if (regions.get(region) !== version) this.forget(region);
  }

  /** Does without branches, if the code only works things out and is short. Each way comes with when it is taken. */
  private ifConverted(body: Instruction[], locals: [object, Node[]][], conditions: () => Node[]): boolean {
    const results = locals.flatMap(([, values]) => values);
    const plain = worthHoisting(body, results, this.locals);
    if (!plain) return false;
    hoist(this, plain);
    const tests = conditions();
    const chosen = (values: Node[]): Node =>
      values.reduceRight((later, value, index) => this.select(tests[index] as Node, value, later));
    this.locals = new Map(
      locals.map(([key, values]) => [
        key,
        values.every((value) => value === values[0]) ? values[0]! : tabulated(this, chosen(values)),
      ]),
    );
    return true;
  }

  when(test: Value, yes: () => void, no?: () => void): void {
    const condition = this.truth(test);
    if (isConstant(condition)) return condition.low ? yes() : no?.();
    const opposite = this.not(condition);
    const arm = (holds: boolean, build?: () => void): Fragment =>
      this.fragment(() => {
        this.assume(condition, holds);
        build?.();
      });
    const [a, b] = [arm(true, yes), arm(false, no)];
    if (!a.way || !b.way) {
      const [ended, rest] = a.way ? [b, a] : [a, b];
      this.out.push({ is: "if", condition: a.way ? opposite : condition, body: ended.body, otherwise: [] });
      return this.adopt(rest);
    }
    const instruction: Instruction = { is: "if", condition, body: a.body, otherwise: b.body };
    const locals = this.gathered([a.way, b.way], a.way.locals.keys());
    if (this.ifConverted([instruction], locals, () => [condition])) return;
    const ways = [a.way, b.way].map((way) => ({ ...way, moves: [] }));
    this.join(ways, locals);
    ways.forEach(({ moves }, index) => (index === 0 ? a : b).body.push({ is: "move", moves }));
    this.out.push(instruction);
  }

  leave(exit: Exit): void {
    const { block, ways } = exit;
    exit.shared ??= exit.scope.size;
    const [moves, instruction]: [Move[], Instruction] = [[], { is: "leave", block }];
    ways.set(instruction, { locals: new Map(this.locals), versions: this.versions, moves });
    this.out.push({ is: "move", moves }, instruction);
    this.isReachable = false;
  }

  /** Code that can be left early. Of the locals that it sets for the first time, only `result` outlives it. */
  block(build: (exit: Exit) => void, result?: object): void {
    const block: Block = { is: "block", label: this.interned.made++, body: [] };
    const exit: Exit = { block, scope: this.scope, ways: new Map() };
    const keys = [...this.locals.keys(), ...(result ? [result] : [])];
    const fragment = this.fragment(() => {
      exit.scope = this.scope;
      build(exit);
      if (this.isReachable) this.leave(exit);
    }, block.body);
    const exits = leavesIn(block.body, block);
    const ways = exits.map(({ instruction }) => exit.ways.get(instruction) as Way & { moves: Move[] });
    const locals = this.gathered(ways, keys);
    if (exits.length === 0) return this.adopt(fragment);
    if (exits.length === 1 && exits[0]?.instruction === block.body.at(-1)) {
      const kept = new Map(locals.map(([key, [value]]) => [key, value as Node]));
      return this.adopt({ ...fragment, body: block.body.slice(0, -2), way: { ...(ways[0] as Way), locals: kept } });
    }
    const conditions = (): Node[] =>
      exits.map(({ tests }) =>
        tests.reduce((all, [test, holds]) => this.operate("&", all, holds ? test : this.not(test)), this.of(1)),
      );
    if (this.ifConverted([block], locals, conditions)) return;
    this.join(ways, locals);
    this.scope.absorb(fragment.scope, exit.shared);
    this.out.push(block);
  }

  /** Goes round until it is left. `carried` are the locals that a turn may change, with what they can come to.
   * `changes` are the only regions of the state that it may change, if that is known.
   * `rework` may change the finished turn, and add code before the loop. */
  loop(
    carried: ReadonlyMap<object, Bounds>,
    turn: () => void,
    changes?: ReadonlySet<object>,
    rework?: (body: Instruction[], variables: Map<object, Node>) => void,
  ): void {
    const variables = [...carried].flatMap(([key, bounds]) => {
      const start = this.locals.get(key);
      return start ? [{ key, start, variable: this.variable(union([start, bounds])) }] : [];
    });
    this.out.push({ is: "move", moves: variables.map(({ variable, start }) => [variable, start]) });
    const { body } = this.fragment(() => {
      for (const { key, variable } of variables) this.locals.set(key, variable);
      turn();
      const moves = variables.map(({ key, variable }): Move => [variable, this.locals.get(key) ?? variable]);
      if (this.isReachable) this.out.push({ is: "move", moves });
    });
    const [before, inside] = changes
      ? splitLoopInvariant(
          body,
          variables.map(({ variable }) => variable),
          changes,
        )
      : [[], body];
    this.out.push(...before);
    rework?.(inside, new Map(variables.map(({ key, variable }) => [key, variable])));
    this.out.push({ is: "loop", body: inside });
    this.isReachable = false;
  }

  cases(on: Node, cases: readonly { values: number[]; build: () => void }[]): void {
    this.block((exit) => {
      const arms = cases.map(({ values, build }) => {
        const { body } = this.fragment(() => {
          if (values.length === 1) this.scope.learn(this.scope.best(on), this.of(values[0] as number));
          build();
          if (this.isReachable) this.leave(exit);
        });
        return { values, body };
      });
      this.out.push({ is: "switch", on, cases: arms });
    });
  }
}
