import type { Name, Span } from "../source/spans.ts";
import { SentenceGrammar } from "./sentence-grammar.ts";
import { T } from "./tokens.ts";
import type { Declaration, MenuOption, Parameter, Sentence } from "./tree.ts";

/** Any one line: to sentences it adds the headings of declarations, and the options of a menu. */
export class LineGrammar extends SentenceGrammar {
  constructor() {
    super();
    this.performSelfAnalysis();
  }

  private readonly parameters = this.RULE("parameters", (): Parameter[] => {
    const parameters: Parameter[] = [];
    this.maybe(1, "(", () => {
      this.MANY_SEP({ SEP: T[","], DEF: () => parameters.push(this.SUBRULE(this.parameter)) });
      this.CONSUME(T[")"]);
    });
    return parameters;
  });

  readonly declaration = this.RULE("declaration", (): Declaration => {
    const span = this.spanOf(this.LA(1));
    return this.OR<Declaration>({
      ERR_MSG: "Declaration",
      DEF: [
        { ALT: () => this.SUBRULE(this.routine, { ARGS: [span, false] }) },
        this.after("replace", () => this.SUBRULE2(this.routine, { ARGS: [span, true] })),
        this.after("remove", () => {
          const what = this.oneOf(1, ["rule", "define", "scenario", "bot"] as const);
          const names: Name[] = [];
          this.AT_LEAST_ONE_SEP({ SEP: T[","], DEF: () => names.push(this.SUBRULE(this.word)) });
          return { is: "remove", span, what, names };
        }),
        {
          ALT: () => ({
            is: this.oneOf(2, ["before", "after", "instead of"] as const),
            span,
            name: this.SUBRULE2(this.choiceName),
            parameters: this.SUBRULE(this.parameters),
            when: this.SUBRULE(this.when),
            body: this.SUBRULE(this.block),
          }),
        },
        {
          ALT: () => ({
            is: this.oneOf(3, ["allow", "forbid"] as const),
            span,
            choice: this.SUBRULE(this.choiceName),
            option: this.maybe(1, "to be", () => this.SUBRULE(this.phrase)),
            when: this.SUBRULE2(this.when),
            ifPossible: this.maybe(2, ",", this.after("if possible", () => true).ALT),
            body: this.OPTION(() => this.SUBRULE2(this.block)),
          }),
        },
      ],
    });
  });

  private readonly routine = this.RULE("routine", (span: Span, replaces: boolean): Declaration => {
    const is = this.oneOf(1, ["rule", "define", "scenario", "bot"] as const);
    const name = this.SUBRULE(this.word);
    const parameters = this.SUBRULE(this.parameters);
    const gives = this.maybe(1, "gives", () => this.SUBRULE(this.typeName));
    const body = this.OR<Sentence[]>({
      ERR_MSG: ":",
      DEF: [
        { ALT: () => this.SUBRULE(this.block) },
        this.after("=", () => {
          const first = this.LA(1);
          return [{ is: "return", value: this.SUBRULE(this.phrase), span: this.since(first) }];
        }),
      ],
    });
    return { is, span, name, parameters, gives, body, replaces };
  });

  readonly menuOption = this.RULE(
    "menuOption",
    (): MenuOption => ({
      name: this.SUBRULE(this.word),
      when: this.SUBRULE(this.when),
      body: this.OPTION(() => this.SUBRULE(this.block)) ?? [],
    }),
  );
}
