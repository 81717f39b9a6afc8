import { type CheckedGame, type Choice, isMark, type Variable } from "../../game.ts";
import {
  type ChooseStatement,
  type Expression,
  type ExpressionOf,
  type Local,
  type Routine,
  type Statement,
  type StatementOf,
  zonesMeantBy,
} from "../../program.ts";
import { isCard } from "../../types.ts";
import { formulasOf, type Node } from "../../walk.ts";
import { alwaysLeaves } from "../routines.ts";
import type { Findings } from "./findings.ts";
import { Knowledge, reachedVia, type Secret, type Traced } from "./knowledge.ts";
import { bindItem, namesOf, PILE_ORDER, type Setting, takenWhole, testedForNone, trace } from "./secret-values.ts";

/** Something that everyone would see, unless its secrets are revealed anyway before the next decision. */
interface Exposure {
  secrets: Secret[];
  report(uncovered: Secret[]): void;
}

interface Branch {
  body: readonly Statement[];
  /** Runs first. */
  enter?: () => void;
}

/** Each call is followed afresh, with what it is given. Past these, a call gives every secret that it ever gave. */
const MOST_VISITS = 40;
const DEEPEST = 40;

/** Follows the rules in the order in which they run, and notes each secret that would reach the whole table. */
export class SecretWalk implements Setting {
  readonly knowledge = new Knowledge();
  locals = new Map<Local, Traced>();
  isOpening = true;
  private exposures: Exposure[] = [];
  /** The secrets that decide whether the steps being followed run at all. */
  private guards: Secret[] = [];
  private frame = { results: [] as Traced[], earlier: new Set<Exposure>(), isBranching: false };
  private readonly running = new Set<Routine>();
  private readonly visits = new Map<Routine, { count: number; secrets: Secret[] }>();
  private readonly postponed: [Routine, Traced[]][] = [];
  private readonly loopNames = new Set<number>();
  private loopDepth = 0;
  private decisions = 0;

  constructor(
    private readonly game: CheckedGame,
    private readonly findings: Findings,
    /** Whether everyone could tell that these steps ran, by an announcement, a card shown or an open choice. */
    private readonly isNoticed: (nodes: readonly Node[]) => boolean,
  ) {}

  run(): void {
    this.block(this.game.main);
    for (const [routine, args] of this.postponed) this.enter(routine, args);
    this.expose(() => true);
  }

  chanceIn(variable: Variable): Iterable<object> {
    return this.findings.chanceIn(variable);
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
    this.frame = { results: [], earlier: new Set(this.exposures), isBranching: false };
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

  private block(body: readonly Statement[]): void {
    for (const statement of body) this.step(statement);
  }

  /** Reports the secrets that are due and still uncovered. */
  private expose(isDue: (secret: Secret, exposure: Exposure) => boolean): void {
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
    // Shown for each player in turn, all are shown.
    const isOfEach = read.index.some((index) => this.loopNames.has(trace(this, index).name));
    if (isOfEach) knowledge.reveal(namesOf(this, read.is === "zone" ? read.zone : read.variable, [])[1]);
  }

  /** Exactly one of these runs. What all that go on have revealed stays revealed. */
  private branches(branches: readonly Branch[], guards: (body: readonly Statement[]) => Secret[]): void {
    const { knowledge, frame, guards: outer } = this;
    const wasBranching = frame.isBranching;
    frame.isBranching = true;
    const [first = [], ...others] = branches.flatMap(({ body, enter }) => {
      const earlier = new Set(this.exposures);
      const names = knowledge.branch(() => {
        this.guards = [...outer, ...guards(body)];
        enter?.();
        this.block(body);
        for (const each of this.exposures) if (!earlier.has(each)) each.secrets = knowledge.uncovered(each.secrets);
      });
      return alwaysLeaves(body) || body.at(-1)?.is === "break" ? [] : [names];
    });
    [this.guards, frame.isBranching] = [outer, wasBranching];
    for (const name of first) if (others.every((names) => names.includes(name))) knowledge.reveal(name);
  }

  private unlessNoticed(secrets: readonly Secret[], steps: readonly Statement[]): Secret[] {
    return secrets.length === 0 || this.isNoticed(steps) ? [] : reachedVia("selection", secrets);
  }

  private test({ condition, body, otherwise }: StatementOf<"if">): void {
    const guards = this.unlessNoticed(trace(this, condition).secrets, [...body, ...otherwise]);
    const tested = testedForNone(condition);
    // Where it is none, there is nothing to show.
    const enter = tested && ((): void => this.knowledge.reveal(trace(this, tested).name));
    const isNone = condition.is === "compare" && condition.operator === "is";
    const sides = [
      { body, enter: isNone ? enter : undefined },
      { body: otherwise, enter: isNone ? undefined : enter },
    ];
    this.branches(sides, () => guards);
  }

  private loop(follow: () => void): void {
    const { decisions } = this;
    const depth = ++this.loopDepth;
    this.isOpening = false;
    follow();
    this.loopDepth--;
    this.expose(({ loopDepth }) => (loopDepth === undefined ? this.decisions > decisions : loopDepth >= depth));
  }

  private set(statement: StatementOf<"set">): void {
    const { knowledge } = this;
    const { target } = statement;
    const value = trace(this, statement.value);
    if (target.is === "local") {
      const old = trace(this, target);
      const secrets = [...old.secrets, ...value.secrets, ...this.guards.filter(({ source }) => source === "choice")];
      this.locals.set(target.local, knowledge.traced(knowledge.fresh(), secrets));
      return;
    }
    const { variable } = target;
    const index = target.index.map((each) => trace(this, each));
    // What `points += 1` takes from the old value is no more than which value it is.
    const [old] = namesOf(this, variable, index);
    const added = value.secrets.filter(({ path }) => !path.includes(old));
    knowledge.changed(variable);
    const picking = knowledge.uncovered(index.flatMap(({ secrets }) => secrets));
    const isOnHiddenCard = isMark(variable) && picking.some(({ source }) => source !== "chance");
    if (!variable.isAudienceImplied || isOnHiddenCard) return;
    const owner = variable.per[0]?.is === "players" ? index[0]?.name : undefined;
    // Who won, or whether a guess was right, is a result. Only a choice, or the owner's own secret, is given away.
    const tells = ({ source, holder }: Secret): boolean =>
      source === "choice" || source === "chance" || holder === "each" || (holder !== undefined && holder === owner);
    const indirect = [
      ...picking.filter((secret) => secret.via !== "selection" || tells(secret)),
      ...this.guards.filter(tells),
    ];
    const { secrets } = knowledge.traced(knowledge.fresh(), [...added, ...indirect], ...namesOf(this, variable, index));
    const isOwn = (secret: Secret): boolean => owner !== undefined && knowledge.isKnownTo(secret, owner);
    this.exposures.push({ secrets, report: (due) => this.findings.stored(statement, variable, due, due.every(isOwn)) });
  }

  private say({ text, audience }: StatementOf<"say">): void {
    const listener = audience && this.listener(audience);
    const holes = text.args.map((arg) => trace(this, arg));
    const told = this.knowledge.uncovered(holes.flatMap(({ secrets }) => secrets));
    // With nothing in it, the message is that this player got it.
    const isPlain = holes.every(({ name }) => name === listener?.name);
    if (listener) this.findings.told(told, listener.name, isPlain ? [...listener.secrets, ...this.guards] : []);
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

  /** A card that is chosen where others cannot see it stays a secret until the rules show it. */
  private chosen(choice: Choice, chooser: Traced, options: Traced): Secret[] {
    const name = this.knowledge.fresh();
    const showsPresence = choice.words.every((word) => !word.secret);
    const own: Secret = { source: "choice", path: [name], via: "value", holder: chooser.name, showsPresence };
    const isHidden = ({ source, via }: Secret): boolean => source !== "chance" && (via === "value" || via === "pile");
    if (choice.secret) return [own];
    if (!isCard(choice.type) || !this.knowledge.uncovered(options.secrets).some(isHidden)) return [];
    this.exposures.push({ secrets: [own], report: () => (choice.isFaceDown = true) });
    return [{ ...own, loopDepth: this.loopDepth }];
  }

  private ask(statement: ChooseStatement): void {
    const { knowledge } = this;
    const { choice, values, words, together } = statement;
    const chooser = trace(this, statement.chooser);
    const options = values && trace(this, values.options);
    if (!choice.secret) this.findings.askedOpenly(statement, chooser.secrets);
    this.decisions++;
    this.expose(({ loopDepth }) => loopDepth === undefined);
    const secrets = options ? this.chosen(choice, chooser, options) : [];
    if (values) this.locals.set(values.local, { name: secrets[0]?.path[0] ?? knowledge.fresh(), secrets });
    const picked: Secret = { source: "choice", path: [], via: "selection", holder: chooser.name };
    const secretBodies = new Set<readonly Statement[]>(
      words.filter((_, at) => choice.words[at]?.secret).map(({ body }) => body),
    );
    if (words.some(({ body }) => body.length > 0))
      this.branches([...words, ...(values ? [{ body: [] }] : [])], (body) =>
        secretBodies.has(body) ? this.unlessNoticed([picked], body) : [],
      );
    const { decisions } = this;
    if (together) this.block(together.rest);
    // The later players' cards would be named while an earlier player was still deciding.
    if (together && !choice.secret && secrets.length > 0 && this.decisions > decisions) choice.isFaceDown = true;
  }

  private choose(statement: ChooseStatement): void {
    const { together } = statement;
    if (!together) return this.ask(statement);
    this.loopNames.add(bindItem(this, together.local, trace(this, together.players)).name);
    this.ask(statement);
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
        return this.branches([...statement.cases, { body: [] }], (body) => this.unlessNoticed(secrets, body));
      }
      case "for": {
        const whole = trace(this, statement.source);
        const list = { ...whole, secrets: takenWhole(this, whole.secrets) };
        return this.loop(() => {
          this.loopNames.add(bindItem(this, statement.local, list).name);
          this.block(statement.body);
        });
      }
      case "while":
        trace(this, statement.condition);
        return this.loop(() => this.block(statement.body));
      case "return":
        if (statement.value) this.frame.results.push(trace(this, statement.value));
        return this.leave();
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
        return this.choose(statement);
      case "do":
      case "end":
      case "broken":
      case "fail":
      case "note":
        for (const formula of formulasOf(statement)) trace(this, formula);
    }
  }
}
