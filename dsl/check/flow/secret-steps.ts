import { alwaysLeaves } from "../../model/exits.ts";
import type { CheckedGame, Choice, Variable } from "../../model/game.ts";
import {
  type ChooseStatement,
  type Expression,
  type ExpressionOf,
  type Local,
  type Routine,
  type Statement,
  type StatementOf,
  zonesMeantBy,
} from "../../model/program.ts";
import { isCard } from "../../model/types.ts";
import { formulasOf, type Node, nodesIn } from "../../model/walk.ts";
import { Knowledge, reachedVia, type Taint, type Traced } from "./knowledge.ts";
import type { Leaks } from "./leaks.ts";
import { givenAwayBy, toldByTest } from "./secret-assignments.ts";
import { bindItem, PILE_ORDER, type TraceContext, takenWhole, testedForNone, trace } from "./secret-values.ts";

/** Something that everyone would see, unless its secrets are revealed anyway before the next decision. */
interface Exposure {
  secrets: Taint[];
  report(uncovered: Taint[]): void;
}

interface Branch {
  body: readonly Statement[];
  /** The secrets that it gives away by running. */
  guards?: Taint[];
  /** Runs first. */
  enter?: () => void;
}

/** Each call is followed afresh, with what it is given. Past these, a call gives every secret that it ever gave. */
const MOST_VISITS = 40;
const DEEPEST = 40;
const DEEPEST_REPEATED = 6;

function exitOf(body: readonly Statement[]): "return" | "break" | undefined {
  const last = body.at(-1)?.is;
  return last === "return" || last === "break" ? last : undefined;
}

function isToldInPrivate(node: Node): boolean {
  return (node.is === "say" || node.is === "show") && node.audience !== undefined;
}

/** Follows the rules in the order in which they run, and notes each secret that would reach the whole table. */
export class SecretWalk implements TraceContext {
  readonly knowledge = new Knowledge();
  locals = new Map<Local, Traced>();
  isOpening = true;
  private exposures: Exposure[] = [];
  /** The secrets that decide whether the steps being followed run at all. */
  private guards: Taint[] = [];
  private frame = { results: [] as Traced[], earlier: new Set<Exposure>(), isBranching: false, outerGuards: 0 };
  /** Those that decide whether the innermost loop goes on. */
  private loopGuards: Taint[] = [];
  /** The steps after the one being followed, to the end of its block. */
  private rest: () => Statement[] = () => [];
  private readonly running = new Set<Routine>();
  private readonly visits = new Map<Routine, { count: number; secrets: Taint[] }>();
  private readonly postponed: [Routine, Traced[]][] = [];
  /** The names that go through every player in turn, or through some that everyone can list. */
  private readonly loopNames = new Map<number, "all" | "some">();
  private loopDepth = 0;
  private decisions = 0;

  constructor(
    private readonly game: CheckedGame,
    private readonly leaks: Leaks,
    /** Whether everyone could tell that these steps ran, by an announcement, a card shown or an open choice. */
    private readonly isNoticed: (nodes: readonly Node[]) => boolean,
  ) {}

  run(): void {
    this.block(this.game.main);
    for (const [routine, args] of this.postponed) this.enter(routine, args);
    this.expose(() => true);
  }

  chanceIn(variable: Variable): Iterable<object> {
    return this.leaks.chanceIn(variable);
  }

  call({ routine }: ExpressionOf<"call">, args: Traced[]): Traced {
    const { count = 0, secrets = [] } = this.visits.get(routine) ?? {};
    const given = args.flatMap((arg) => arg.secrets);
    const most = MOST_VISITS * (given.length > 0 ? 2 : 1);
    if (this.running.size < DEEPEST && !this.running.has(routine) && count < most) return this.enter(routine, args);
    if (count === 0) this.postponed.push([routine, args]);
    if (count === 0) this.visits.set(routine, { count: 1, secrets });
    return this.knowledge.traced(this.knowledge.fresh(), [...given, ...secrets]);
  }

  private enter(routine: Routine, args: Traced[]): Traced {
    const { knowledge, locals, frame } = this;
    const count = (this.visits.get(routine)?.count ?? 0) + 1;
    this.visits.set(routine, { count, secrets: [] });
    this.running.add(routine);
    this.locals = new Map(routine.parameters.map((local, index) => [local, args[index] as Traced]));
    this.frame = { results: [], earlier: new Set(this.exposures), isBranching: false, outerGuards: this.guards.length };
    this.block(routine.body);
    const { results } = this.frame;
    [this.locals, this.frame] = [locals, frame];
    this.running.delete(routine);
    const secrets = results.flatMap((result) => result.secrets);
    const name = routine.is === "rule" ? knowledge.fresh() : knowledge.name(routine, ...args.map((arg) => arg.name));
    const result = results.length === 1 ? (results[0] as Traced) : knowledge.traced(name, secrets);
    this.visits.set(routine, { count, secrets: result.secrets });
    return result;
  }

  /** A step that may leave the block guards all that comes after it. */
  private block(body: readonly Statement[]): void {
    const { guards, rest } = this;
    for (const [index, statement] of body.entries()) {
      this.rest = () => body.slice(index + 1);
      this.step(statement);
    }
    [this.guards, this.rest] = [guards, rest];
  }

  /** Reports the secrets that are due and still uncovered. */
  private expose(isDue: (secret: Taint, exposure: Exposure) => boolean): void {
    for (const exposure of this.exposures) {
      const due = this.knowledge.uncovered(exposure.secrets).filter((secret) => isDue(secret, exposure));
      if (due.length > 0) exposure.report(due);
      exposure.secrets = exposure.secrets.filter((secret) => !due.includes(secret));
    }
    this.exposures = this.exposures.filter(({ secrets }) => secrets.length > 0);
  }

  private reveal(expression: Expression, value: Traced, audience?: Traced): void {
    const { knowledge } = this;
    if (audience) return knowledge.confide(value.name, audience.name);
    knowledge.reveal(value.name);
    const [read = expression] = expression.is === "builtin" && expression.name === "cards" ? expression.args : [];
    if (read.is !== "variable" && read.is !== "zone") return;
    const stored = read.is === "zone" ? read.zone : read.variable;
    for (const index of read.index) {
      const whom = this.loopNames.get(trace(this, index).name);
      if (whom) knowledge.reveal(knowledge.name(stored, whom));
    }
  }

  /** Exactly one of these runs. What all that go on have revealed stays revealed. */
  private branches(branches: readonly Branch[]): void {
    const { knowledge, frame, guards: outer } = this;
    const wasBranching = frame.isBranching;
    frame.isBranching = true;
    const [first = [], ...others] = branches.flatMap(({ body, guards = [], enter }) => {
      const earlier = new Set(this.exposures);
      const names = knowledge.branch(() => {
        this.guards = [...outer, ...guards];
        enter?.();
        this.block(body);
        for (const each of this.exposures) if (!earlier.has(each)) each.secrets = knowledge.uncovered(each.secrets);
      });
      return alwaysLeaves(body) || exitOf(body) ? [] : [names];
    });
    const exits = branches.filter(({ body }) => exitOf(body));
    const onward = exits.flatMap(({ guards = [] }) => this.unlessNoticed(guards, this.rest()));
    [this.guards, frame.isBranching] = [[...outer, ...onward], wasBranching];
    if (exits.some(({ body }) => exitOf(body) === "break")) this.loopGuards.push(...onward);
    for (const name of first) if (others.every((names) => names.includes(name))) knowledge.reveal(name);
  }

  private unlessNoticed(secrets: readonly Taint[], steps: readonly Statement[]): Taint[] {
    return secrets.length === 0 || this.isNoticed(steps) ? [] : reachedVia("selection", secrets);
  }

  private test({ condition, body, otherwise }: StatementOf<"if">): void {
    const alternatives = [...body, ...otherwise, ...(exitOf(body) || exitOf(otherwise) ? this.rest() : [])];
    const { secrets } = trace(this, condition);
    const isPrivateAnswer = secrets.length > 0 && nodesIn(alternatives).some(isToldInPrivate);
    const told = isPrivateAnswer ? secrets.map((secret) => ({ ...secret, isPrivateAnswer })) : toldByTest(secrets);
    const guards = this.unlessNoticed(told, alternatives);
    const tested = testedForNone(condition);
    // Where it is none, there is nothing to show.
    const enter = tested && ((): void => this.knowledge.reveal(trace(this, tested).name));
    const isNone = condition.is === "compare" && condition.operator === "is";
    this.branches([
      { body, guards, enter: isNone ? enter : undefined },
      { body: otherwise, guards, enter: isNone ? undefined : enter },
    ]);
  }

  /** `counting` are the secrets that say how often it goes round. One that ends it from inside is met on the way. */
  private loop(body: readonly Statement[], counting: readonly Taint[]): void {
    const { decisions, guards, loopGuards } = this;
    const depth = ++this.loopDepth;
    const follow = (secrets: readonly Taint[]): void => {
      [this.guards, this.loopGuards] = [[...guards, ...this.unlessNoticed(secrets, body)], []];
      this.block(body);
    };
    this.isOpening = false;
    follow(counting.filter(({ source }) => source !== "chance"));
    if (depth < DEEPEST_REPEATED && this.unlessNoticed(this.loopGuards, body).length > 0) follow(this.loopGuards);
    [this.guards, this.loopGuards, this.loopDepth] = [guards, loopGuards, depth - 1];
    this.expose(({ loopDepth }) => (loopDepth === undefined ? this.decisions > decisions : loopDepth >= depth));
  }

  private goThrough(local: Local, source: Expression): Traced {
    const whole = trace(this, source);
    const list = { ...whole, secrets: takenWhole(this, whole.secrets) };
    const { name } = bindItem(this, local, list);
    if (list.secrets.every((secret) => secret.source === "chance"))
      this.loopNames.set(name, source.is === "every" ? "all" : "some");
    return list;
  }

  private forEach({ local, source, body }: StatementOf<"for">): void {
    const { secrets } = this.goThrough(local, source);
    const [, first] = source.is === "builtin" && source.name.startsWith("starting") ? source.args : [];
    if (first && this.isNoticed(body)) this.knowledge.reveal(trace(this, first).name);
    this.loop(body, source.is === "range" ? secrets : secrets.filter(({ holder }) => holder === "each"));
  }

  private set(statement: StatementOf<"set">): void {
    const { knowledge } = this;
    const { target, value } = statement;
    if (target.is === "local") {
      const secrets = [...trace(this, target).secrets, ...trace(this, value).secrets, ...this.ownGuards()];
      this.locals.set(target.local, knowledge.traced(knowledge.fresh(), secrets));
      return;
    }
    const { secrets, owner } = givenAwayBy(this, target, value, this.guards);
    const isOwn = (secret: Taint): boolean => owner !== undefined && knowledge.isKnownTo(secret, owner);
    const report = (due: Taint[]): void => this.leaks.stored(statement, target.variable, due, due.every(isOwn));
    if (secrets.length > 0) this.exposures.push({ secrets, report });
  }

  /** The guards that have been met since the rule that is being followed began. */
  private ownGuards(): Taint[] {
    return this.guards.slice(this.frame.outerGuards);
  }

  private say({ text, audience }: StatementOf<"say">): void {
    const listener = audience && this.listener(audience);
    const holes = text.args.map((arg) => trace(this, arg));
    const told = this.knowledge.uncovered(holes.flatMap(({ secrets }) => secrets));
    // With nothing in it, the message is that this player got it.
    const isPlain = holes.every(({ name }) => name === listener?.name);
    if (listener) this.leaks.told(told, listener.name, isPlain ? [...listener.secrets, ...this.guards] : []);
    text.args.forEach((arg, index) => this.reveal(arg, holes[index] as Traced, listener));
  }

  private listener(audience: Expression): Traced {
    return trace(
      this,
      audience.is === "list" && audience.items.length === 1 ? (audience.items[0] as Expression) : audience,
    );
  }

  private move({ cards, from, to }: StatementOf<"move">): void {
    const { knowledge } = this;
    const source = from && trace(this, from);
    if (cards.is === "local" && source && isCard(cards.type) && source.zone?.seenBy === "everyone")
      knowledge.reveal(trace(this, cards).name);
    const [moved, target] = [trace(this, cards), to && trace(this, to)];
    const [owner] = to?.is === "zone" && to.zone.seenBy === "owner" ? to.index : [];
    if (target?.zone?.seenBy === "everyone") this.reveal(cards, moved);
    if (owner) this.reveal(cards, moved, trace(this, owner));
    for (const zone of to ? zonesMeantBy(to, this.game) : []) knowledge.changed(zone);
    knowledge.changed(PILE_ORDER);
    this.isOpening = false;
  }

  /**
   * A card that is chosen where others cannot see it stays a secret until the rules show it. That goes for one's own
   * hand even if it has been shown: the others then know what is in it, but not which card is taken.
   */
  private chosen(choice: Choice, chooser: Traced, source: Expression, options: Traced): Taint[] {
    const name = this.knowledge.fresh();
    const showsPresence = choice.words.every((word) => !word.secret);
    const own: Taint = { source: "choice", path: [name], via: "value", holder: chooser.name, showsPresence };
    const isHidden = ({ source, via }: Taint): boolean => source !== "chance" && (via === "value" || via === "pile");
    if (choice.secret) return [own];
    const isFromOwnHand = (): boolean =>
      this.knowledge
        .asIfNothingWereRevealed(() => trace(this, source).secrets)
        .some((secret) => secret.source === "card" && isHidden(secret) && secret.holder === chooser.name);
    if (!isCard(choice.type)) return [];
    if (!this.knowledge.uncovered(options.secrets).some(isHidden) && !isFromOwnHand()) return [];
    this.exposures.push({ secrets: [own], report: () => (choice.isFaceDown = true) });
    return [{ ...own, loopDepth: this.loopDepth }];
  }

  private ask(statement: ChooseStatement): void {
    const { knowledge } = this;
    const { choice, values, words, together } = statement;
    const chooser = trace(this, statement.chooser);
    const options = values && trace(this, values.options);
    const quoted = [...statement.prompt, ...(statement.label?.args ?? [])].flatMap((hole) => trace(this, hole).secrets);
    this.leaks.told(
      quoted.filter(({ holder }) => holder === chooser.name),
      chooser.name,
      [],
    );
    if (!choice.secret) this.leaks.askedOpenly(statement, chooser.secrets);
    if (!choice.secret) knowledge.reveal(chooser.name);
    this.decisions++;
    this.expose(({ loopDepth }) => loopDepth === undefined);
    const secrets = values && options ? this.chosen(choice, chooser, values.options, options) : [];
    if (values) this.locals.set(values.local, { name: secrets[0]?.path[0] ?? knowledge.fresh(), secrets });
    const picked: Taint = { source: "choice", path: [], via: "selection", holder: chooser.name };
    const menu = words.map(({ body }, at) => ({
      body,
      guards: this.unlessNoticed(choice.words[at]?.secret ? [picked] : [], body),
    }));
    if (words.some(({ body }) => body.length > 0)) this.branches([...menu, ...(values ? [{ body: [] }] : [])]);
    const { decisions } = this;
    if (together) this.block(together.rest);
    // The later players' cards would be named while an earlier player was still deciding.
    if (together && !choice.secret && secrets.length > 0 && this.decisions > decisions) choice.isFaceDown = true;
  }

  /** What follows an early exit may never run, and so cannot be counted on to reveal anything. */
  private leave(): void {
    const { isBranching, earlier } = this.frame;
    if (isBranching) this.expose(({ loopDepth }, exposure) => loopDepth === undefined && !earlier.has(exposure));
  }

  private step(statement: Statement): void {
    switch (statement.is) {
      case "let":
        this.locals.set(statement.local, trace(this, statement.value));
        return;
      case "set":
        return this.set(statement);
      case "if":
        return this.test(statement);
      case "cases": {
        const { secrets } = trace(this, statement.on);
        const arms = statement.cases.map(({ body }) => ({ body, guards: this.unlessNoticed(secrets, body) }));
        return this.branches([...arms, { body: [] }]);
      }
      case "for":
        return this.forEach(statement);
      case "while":
        return this.loop(statement.body, toldByTest(trace(this, statement.condition).secrets));
      case "return": {
        const value = statement.value && trace(this, statement.value);
        if (value) this.frame.results.push({ ...value, secrets: [...value.secrets, ...this.ownGuards()] });
        return this.leave();
      }
      case "break":
        return this.leave();
      case "move":
        return this.move(statement);
      case "shuffle":
        this.isOpening = false;
        for (const zone of zonesMeantBy(statement.zone, this.game)) this.knowledge.changed(zone);
        return;
      case "show": {
        const { cards, audience } = statement;
        return this.reveal(cards, trace(this, cards), audience && this.listener(audience));
      }
      case "say":
        return this.say(statement);
      case "choose":
        if (statement.together) this.goThrough(statement.together.local, statement.together.players);
        return this.ask(statement);
      case "do":
      case "end":
      case "broken":
      case "fail":
      case "note":
        for (const formula of formulasOf(statement)) trace(this, formula);
    }
  }
}
