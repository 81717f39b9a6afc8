import { valueOf } from "../../model/builders.ts";
import type { Expression, Local, Routine, Statement, StatementOf } from "../../model/program.ts";
import type { Type } from "../../model/types.ts";
import type { Name, Span } from "../../source/spans.ts";
import type { Checker } from "./checker.ts";

/** What code may do: only read the game, also call on chance, or change the game. */
export type Power = "read" | "chance" | "change";

/** The rule, hook or cell whose text is being checked. */
export interface RoutineContext {
  /** The first part of the names of its choices and texts. */
  id: string;
  /** What it is, for saying why it may not do something: "a definition". */
  what: string;
  /** Whether it is a cell of a table, which knows only the names under `given`. */
  isCell?: boolean;
  /** The routine whose result `return` gives, where `return` is allowed. */
  gives?: Routine;
  returns: StatementOf<"return">[];
  /** In a hook that cannot hand changed values on: the names that it was given. */
  hookNames?: readonly Local[];
  /** In `instead of`: what `original` calls, and with what unless told otherwise. */
  original?: { routine: Routine; parameters: Local[] };
}

export class Scope {
  private readonly names = new Map<string, Expression>();
  private readonly lets = new Set<string>();
  /** Set on the block of an `at once`. */
  isAtOnce = false;
  private isLoop = false;

  private constructor(
    readonly checker: Checker,
    readonly frame: RoutineContext,
    readonly power: Power,
    /** What took power away, if not the frame itself. */
    readonly limiter: string,
    readonly inLoop: boolean,
    private readonly outer?: Scope,
  ) {}

  static of(
    checker: Checker,
    frame: Omit<RoutineContext, "returns">,
    power: Power,
    locals: readonly Local[] = [],
  ): Scope {
    const scope = new Scope(checker, { ...frame, returns: [] }, power, frame.what, false);
    for (const local of locals) scope.add(local);
    return scope;
  }

  /** A scope for a formula in YAML. */
  static formula(checker: Checker, id: string, locals: readonly Local[] = []): Scope {
    return Scope.of(checker, { id, what: "a formula" }, "read", locals);
  }

  inner(inLoop = this.inLoop): Scope {
    return new Scope(this.checker, this.frame, this.power, this.limiter, inLoop, this);
  }

  loop(): Scope {
    return Object.assign(this.inner(true), { isLoop: true });
  }

  limited(power: Exclude<Power, "change">, limiter: string): Scope {
    if (this.power === "read" || this.power === power) return this.inner();
    return new Scope(this.checker, this.frame, power, limiter, this.inLoop, this);
  }

  /** Reports, and says no, if this code lacks the power to do `deed`. */
  permits(power: Exclude<Power, "read">, span: Span, deed: string): boolean {
    if (this.power === "change" || this.power === power) return true;
    this.checker.problems.error(
      span,
      `${this.limiter} only works something out, so it cannot ${deed}`,
      "do this in a `rule`, and keep the result in a variable or with `let`",
    );
    return false;
  }

  add(local: Local): Local {
    this.bind(local.id, valueOf(local));
    const { id: text, span } = local;
    // Some names, such as `result`, are given by the language and written nowhere.
    if (span.end - span.start === text.length && span.file.text.startsWith(text, span.start))
      this.checker.mention({ text, span }, local);
    return local;
  }

  bind(name: string, value: Expression): void {
    this.names.set(name, value);
  }

  declare(name: Name, type: Type): Local {
    return this.add({ id: name.text, span: name.span, type });
  }

  declareLet(name: Name, type: Type): Local {
    this.lets.add(name.text);
    return this.declare(name, type);
  }

  isLet(name: string): boolean {
    return this.names.has(name) ? this.lets.has(name) : (this.outer?.isLet(name) ?? false);
  }

  /** Whether the name also has a meaning further out. */
  hides(name: string): boolean {
    return this.names.has(name) ? this.outer?.find(name) !== undefined : (this.outer?.hides(name) ?? false);
  }

  /** Whether a loop began after the name was given, so that text above this place may run again with it. */
  repeatsSince(name: string): boolean {
    return !this.names.has(name) && (this.isLoop || (this.outer?.repeatsSince(name) ?? false));
  }

  get inAtOnce(): boolean {
    return this.isAtOnce || (this.outer?.inAtOnce ?? false);
  }

  find(name: string): Expression | undefined {
    return this.names.get(name) ?? this.outer?.find(name);
  }

  visibleNames(): string[] {
    return [...this.names.keys(), ...(this.outer?.visibleNames() ?? [])];
  }
}

export function refuse(scope: Scope, span: Span, message: string, hint: string): Statement[] {
  scope.checker.fail(span, message, hint);
  return [{ is: "broken", span }];
}
