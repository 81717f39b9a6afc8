import type { Data, DataMap } from "../../data/yaml/data.ts";
import { broken, glueRule } from "../../model/builders.ts";
import type {
  CheckedGame,
  Column,
  Declared,
  Kind,
  Member,
  NumberRange,
  Param,
  Variable,
  Zone,
} from "../../model/game.ts";
import type { Expression, Local, Routine } from "../../model/program.ts";
import { NUMBER, type Type } from "../../model/types.ts";
import type { Hint } from "../../source/diagnostic.ts";
import { LIMITS } from "../../source/limits.ts";
import type { Problems } from "../../source/problems.ts";
import { type Name, placeOf, type SourceFile, type Span } from "../../source/spans.ts";
import { spellingHint } from "../../source/wording.ts";
import { Parser } from "../../syntax/parser.ts";
import type { Declaration, RoutineDeclaration } from "../../syntax/tree.ts";
import type { Layer } from "../../variants/layers.ts";
import type { MergedRules } from "../../variants/merge-rules.ts";
import { CardTests } from "./card-tests.ts";
import { Waivers } from "./waivers.ts";

/** Something that is declared, and so that a variant can refer to. */
export interface NamedSymbol extends Declared {
  what: string;
}

/** A name that nothing declares, with what is known where it stands. An editor completes from this. */
export interface Gap {
  name: Name;
  /** The local names. */
  known: Map<string, Type>;
  /** What would fit. */
  wanted?: Type;
  /** What stands before its dot. */
  receiver?: Type;
}

export interface SymbolIndex {
  symbols: NamedSymbol[];
  mentions: { span: Span; symbol: Declared }[];
  gaps: Gap[];
}

/** A declaration that is checked when first needed, so that files can be written in any order. */
export interface Pending<Checked> {
  name: Name;
  /** Undefined if it is broken, or needs itself. */
  get(): Checked | undefined;
}

export interface RoutineEntry {
  declaration: RoutineDeclaration;
  routine: Routine;
  /** The parameters whose type the next call will settle. */
  untyped: Set<Local>;
  givesValue: boolean;
  status: "uncalled" | "queued" | "checking" | "checked";
  /** Checks it now if a caller needs to know what it gives, and otherwise later, which keeps the stack shallow. */
  requireChecked(): void;
}

interface ColumnFacts {
  isInSheet?: boolean;
  /** Something has asked for its values. */
  isChecked?: boolean;
  /** Its default is `""`. */
  isDeclaredText?: boolean;
}

/** The cells of a kind, before any is checked. */
export interface Sheet {
  kind: Kind;
  /** By column, then by row. A row with no cell of its own has the default's, or none. */
  cells: Map<string, { name: Name; rows: (Data | undefined)[] } & ColumnFacts>;
  givens: Local[];
  untyped: Set<Local>;
  columns: Map<string, Pending<Column | Routine>>;
  /** The columns that its rows' names quote. */
  quoted: Set<string>;
  follow?: Routine;
}

/** Everything that is known while one game is checked. */
export class Checker {
  readonly kinds = new Map<string, Kind>();
  /** Sets that nobody declared: they are the words found in a column. */
  readonly impliedSets = new Set<Kind>();
  readonly members = new Map<string, Member[]>();
  readonly sheets = new Map<Kind, Sheet>();
  readonly ranges = new Map<string, Pending<NumberRange>>();
  readonly params = new Map<string, Pending<Param>>();
  readonly variables = new Map<string, Pending<Variable>>();
  readonly zones = new Map<string, Pending<Zone>>();
  readonly routines = new Map<string, RoutineEntry>();
  /** The option rules and hooks that have found their choice. */
  readonly applied = new Set<Declaration>();
  /** The names given to texts, choices and hooks, each with the last number that was put after it. */
  private readonly takenNames = new Map<string, number>();
  /** The names that have been looked for in `texts`. */
  readonly textNames = new Set<string>();
  /** The names that have been changed, and not read since. */
  readonly unreadChanges = new Map<Local, Span>();
  readonly cardTests = new CardTests();
  readonly waivers = new Waivers();
  readonly index: SymbolIndex = { symbols: [], mentions: [], gaps: [] };
  readonly parser: Parser;
  readonly checkOutcomes: Routine;
  readonly score: Routine;
  private readonly queue: (() => void)[] = [];
  private depth = 0;

  constructor(
    readonly game: CheckedGame,
    readonly data: DataMap,
    readonly rules: MergedRules,
    readonly problems: Problems,
    readonly layers: [Layer, ...Layer[]],
  ) {
    this.parser = new Parser(problems, new Set(layers.flatMap(({ columnsRead }) => columnsRead)));
    this.checkOutcomes = glueRule("outcomes", game.span);
    this.score = glueRule("score", game.span, { is: "definition", result: NUMBER });
  }

  /** 0 for a file of the game, 1 for one of its first variant, and so on. */
  layerOf({ path }: SourceFile): number {
    return path === "--set" ? this.layers.length : this.layers.findLastIndex(({ paths }) => paths.has(path));
  }

  fail(span: Span, message: string, hint: Hint): Expression {
    this.problems.error(span, message, hint);
    return broken(span);
  }

  unknown(name: Name, message: string, hint: () => Hint): Expression {
    if (!this.problems.wasRemoved(name.text) || !this.waivers.excuse()) this.problems.unknown(name, message, hint);
    return broken(name.span);
  }

  /** Reports that there is no `what` of this name, and suggests one of `candidates`. */
  noSuch(name: Name, what: string, candidates: Iterable<string | Declared>, otherwise?: string): Expression {
    const ids = (): string[] => [...candidates].map((each) => (typeof each === "string" ? each : each.id));
    return this.unknown(name, `there is no ${what} called \`${name.text}\``, () =>
      spellingHint(name.text, ids(), otherwise),
    );
  }

  /** Says whether a name is free, and reports it if not. `taken` is what has it already, and where. */
  isFree({ text, span }: Name, taken: [what: string, at: Span] | undefined, builtIn: readonly string[]): boolean {
    if (taken)
      this.fail(
        span,
        `there is already a ${taken[0]} called \`${text}\``,
        `it is at ${placeOf(taken[1])}; rename one of them`,
      );
    if (builtIn.includes(text))
      this.fail(span, `the language already has something called \`${text}\``, "pick another name");
    return !taken && !builtIn.includes(text);
  }

  declare(what: string, { text, span }: Name): void {
    this.index.symbols.push({ what, id: text, span });
  }

  mention({ span }: Name, symbol: Declared): void {
    this.index.mentions.push({ span, symbol });
  }

  /** `name`, or `name_2` if that is taken. */
  freshName(name: string): string {
    let fresh = name;
    let count = this.takenNames.get(name) ?? 1;
    while (this.takenNames.has(fresh)) fresh = `${name}_${++count}`;
    this.takenNames.set(fresh, 1).set(name, count);
    return fresh;
  }

  /** Files a declaration under its name, to be checked when it is first needed. */
  defer<Checked>(among: Map<string, Pending<Checked>>, name: Name, check: () => Checked | undefined): void {
    let status: "waiting" | "checking" | "checked" = "waiting";
    let checked: Checked | undefined;
    const get = (): Checked | undefined => {
      if (status === "checking")
        this.problems.error(
          name.span,
          `\`${name.text}\` is worked out from itself`,
          "give one of the things it depends on a plain value",
        );
      if (status !== "waiting") return checked;
      status = "checking";
      checked = this.nested(name, check);
      status = "checked";
      return checked;
    };
    among.set(name.text, { name, get });
  }

  /** Runs a check that another is waiting for. */
  nested<Checked>(name: Name, check: () => Checked): Checked | undefined {
    if (this.depth >= LIMITS.dependencyChain) {
      this.problems.error(
        name.span,
        `\`${name.text}\` is at the end of a chain of more than ${LIMITS.dependencyChain} things that each need the next`,
        "shorten the chain",
      );
      return undefined;
    }
    this.depth++;
    const checked = check();
    this.depth--;
    return checked;
  }

  later(work: () => void): void {
    this.queue.push(work);
  }

  finishQueue(): void {
    for (let next = 0; next < this.queue.length; next++) this.queue[next]?.();
    this.queue.length = 0;
  }
}
