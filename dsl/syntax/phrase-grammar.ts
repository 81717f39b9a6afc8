import { EmbeddedActionsParser, type IOrAlt, type IParserErrorMessageProvider, type IToken } from "chevrotain";
import { type Name, type Snippet, type Span, spanIn, wholeFile } from "../source/spans.ts";
import { endOf } from "./keywords.ts";
import { ALL_TOKENS, Digits, type Fixed, Quoted, T, Word } from "./tokens.ts";
import type { Binder, Operator, Parameter, Phrase, TypeName } from "./tree.ts";

/** A parser error's message is only what was wanted next; syntax-errors.ts makes a sentence of it. */
const WANTED: IParserErrorMessageProvider = {
  buildMismatchTokenMessage: ({ expected }) => expected.LABEL ?? expected.name,
  buildNotAllInputParsedMessage: () => "End",
  buildNoViableAltMessage: ({ customUserDescription }) => customUserDescription ?? "Value",
  buildEarlyExitMessage: () => "Value",
};

const RELATIONS = ["is", "is not", "<", "<=", ">", ">=", "in", "is in", "not in", "is not in"] as const;

/** Formulas, from the loosest binding to the tightest. keywords.ts has settled every word, so one token of lookahead does. */
export class PhraseGrammar extends EmbeddedActionsParser {
  snippet: Snippet = wholeFile({ path: "", text: "" });

  constructor() {
    super(ALL_TOKENS, { maxLookahead: 1, skipValidations: true, errorMessageProvider: WANTED });
  }

  /** From `first` to the last token read. */
  protected since(first: IToken): Span {
    return this.ACTION(() => spanIn(this.snippet, first.startOffset, endOf(this.LA(0))));
  }

  /** Reads one of several fixed tokens, and says which. */
  protected oneOf<Choice extends Fixed>(index: number, choices: readonly Choice[]): Choice {
    return this.or(
      index,
      choices.map((choice) => this.after(choice, () => choice)),
    ) as Choice;
  }

  /** An alternative that starts with a fixed token. */
  protected after<Result>(token: Fixed, rest: () => Result): IOrAlt<Result> {
    return {
      ALT: () => {
        this.consume(99, T[token]);
        return rest();
      },
    };
  }

  /** Reads `rest` if the fixed token comes next. */
  protected maybe<Result>(index: number, token: Fixed, rest: () => Result): Result | undefined {
    return this.option(index, this.after(token, rest).ALT);
  }

  private chain(operators: readonly (Operator & Fixed)[], operand: () => Phrase): Phrase {
    const first = this.LA(1);
    let left = this.subrule(1, operand);
    this.MANY(() => {
      const operator = this.oneOf(1, operators);
      left = { is: "binary", operator, left, right: this.subrule(2, operand), span: this.since(first) };
    });
    return left;
  }

  readonly word = this.RULE("word", (): Name => {
    const token = this.CONSUME(Word);
    return { text: token.image, span: this.since(token) };
  });

  readonly typeName = this.RULE("typeName", (): TypeName => {
    const wrapper = this.OPTION(() => this.oneOf(1, ["list of", "optional"] as const));
    return { wrapper, name: this.SUBRULE(this.word) };
  });

  readonly parameter = this.RULE(
    "parameter",
    (): Parameter => ({
      name: this.SUBRULE(this.word),
      type: this.maybe(1, ":", () => this.SUBRULE(this.typeName)),
    }),
  );

  readonly binder = this.RULE(
    "binder",
    (): Binder => ({
      name: this.SUBRULE(this.word),
      source: this.maybe(1, "in", () => this.SUBRULE(this.conditional)),
      where: this.maybe(2, "where", () => this.SUBRULE2(this.conditional)),
    }),
  );

  readonly phrases = this.RULE("phrases", (): Phrase[] => {
    const items: Phrase[] = [];
    this.MANY_SEP({ SEP: T[","], DEF: () => items.push(this.SUBRULE(this.phrase)) });
    return items;
  });

  readonly phrase: () => Phrase = this.RULE("phrase", (): Phrase => {
    const first = this.LA(1);
    const subject = this.SUBRULE(this.conditional);
    const where = this.maybe(1, "where", () => this.SUBRULE2(this.conditional));
    const by: Phrase[] = [];
    this.maybe(2, "by", () =>
      this.AT_LEAST_ONE_SEP({ SEP: T.then, DEF: () => by.push(this.SUBRULE3(this.conditional)) }),
    );
    const value: Phrase =
      where || by.length > 0 ? { is: "selection", subject, where, by, span: this.since(first) } : subject;
    const binders: Binder[] = [];
    this.MANY(this.after("for each", () => binders.push(this.SUBRULE(this.binder))).ALT);
    return binders.length > 0 ? { is: "each", value, binders, span: this.since(first) } : value;
  });

  readonly conditional: () => Phrase = this.RULE("conditional", (): Phrase => {
    const first = this.LA(1);
    return this.OR<Phrase>([
      this.after("if", () => this.SUBRULE(this.branches, { ARGS: [first, this.SUBRULE(this.either)] })),
      {
        ALT: () => {
          const left = this.SUBRULE2(this.either);
          const right = this.maybe(1, "otherwise", () => this.SUBRULE(this.conditional));
          return right ? { is: "binary", operator: "otherwise", left, right, span: this.since(first) } : left;
        },
      },
    ]);
  });

  protected readonly branches = this.RULE("branches", (first: IToken, condition: Phrase): Phrase => {
    this.CONSUME(T.then);
    const yes = this.SUBRULE(this.conditional);
    this.CONSUME(T.else);
    return { is: "if", condition, yes, no: this.SUBRULE2(this.conditional), span: this.since(first) };
  });

  protected readonly either = this.RULE("either", (): Phrase => this.chain(["or"], this.both));
  private readonly both = this.RULE("both", (): Phrase => this.chain(["and"], this.negation));

  private readonly negation: () => Phrase = this.RULE("negation", (): Phrase => {
    const first = this.LA(1);
    return this.OR<Phrase>([
      this.after("not", () => ({ is: "not", of: this.SUBRULE(this.negation), span: this.since(first) })),
      { ALT: () => this.SUBRULE(this.relation) },
    ]);
  });

  private readonly relation = this.RULE("relation", (): Phrase => {
    const first = this.LA(1);
    const left = this.SUBRULE(this.range);
    const empty = (): Phrase => ({ is: "empty", of: left, span: this.since(first) });
    const related = this.OPTION(() =>
      this.OR<Phrase>([
        this.after("is empty", empty),
        this.after("is not empty", () => ({ is: "not", of: empty(), span: this.since(first) })),
        {
          ALT: () => {
            const written = this.oneOf(1, RELATIONS);
            const operator = written === "is in" ? "in" : written === "is not in" ? "not in" : written;
            return { is: "binary", operator, left, right: this.SUBRULE2(this.range), span: this.since(first) };
          },
        },
      ]),
    );
    return related ?? left;
  });

  protected readonly range = this.RULE(
    "range",
    (): Phrase => this.chain(["starting with", "starting after"], this.numbers),
  );
  private readonly numbers = this.RULE("numbers", (): Phrase => this.chain([".."], this.sum));
  private readonly sum = this.RULE("sum", (): Phrase => this.chain(["+", "-"], this.product));
  private readonly product = this.RULE("product", (): Phrase => this.chain(["*", "/", "mod"], this.prefixed));

  private readonly prefixed: () => Phrase = this.RULE("prefixed", (): Phrase => {
    const first = this.LA(1);
    return this.OR<Phrase>([
      this.after("-", () => ({ is: "negative", of: this.SUBRULE(this.prefixed), span: this.since(first) })),
      this.after("draw from", () => ({ is: "draw", of: this.SUBRULE(this.suffixed), span: this.since(first) })),
      this.after("every", () => ({ is: "every", name: this.SUBRULE(this.word), span: this.since(first) })),
      {
        ALT: () => {
          const is = this.oneOf(1, ["top", "bottom"] as const);
          const count = this.OPTION(() => this.SUBRULE2(this.suffixed));
          this.CONSUME(T.of);
          return { is, count, of: this.SUBRULE3(this.suffixed), span: this.since(first) };
        },
      },
      { ALT: () => this.SUBRULE4(this.suffixed) },
    ]);
  });

  private readonly suffixed = this.RULE("suffixed", (): Phrase => {
    const first = this.LA(1);
    let of = this.SUBRULE(this.atom);
    this.MANY(() => {
      of = this.OR<Phrase>([
        this.after(".", () => ({ is: "member", of, name: this.SUBRULE(this.word), span: this.since(first) })),
        this.after("(", () => ({ is: "call", callee: of, args: this.closedBy(1, ")"), span: this.since(first) })),
        this.after("[", () => ({ is: "index", of, args: this.closedBy(2, "]"), span: this.since(first) })),
      ]);
    });
    return of;
  });

  protected closedBy(index: number, closer: Fixed): Phrase[] {
    const items = this.subrule(index, this.phrases);
    this.consume(index, T[closer]);
    return items;
  }

  private readonly atom = this.RULE("atom", (): Phrase => {
    const first = this.LA(1);
    return this.OR<Phrase>([
      { ALT: () => ({ is: "name", name: this.SUBRULE(this.word), span: this.since(first) }) },
      { ALT: () => ({ is: "number", value: Number(this.CONSUME(Digits).image), span: this.since(first) }) },
      { ALT: () => ({ is: "text", span: this.since(this.CONSUME(Quoted)) }) },
      { ALT: () => ({ is: "truth", value: this.oneOf(1, ["true", "false"]) === "true", span: this.since(first) }) },
      { ALT: () => ({ is: this.oneOf(2, ["none", "nobody", "everyone"] as const), span: this.since(first) }) },
      this.after("[", () => ({ is: "list", items: this.closedBy(1, "]"), span: this.since(first) })),
      this.after("(", () => {
        const inner = this.SUBRULE(this.phrase);
        this.CONSUME(T[")"]);
        return this.ACTION(() => ({ ...inner, span: this.since(first) }));
      }),
    ]);
  });
}
