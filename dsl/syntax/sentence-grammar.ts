import type { IToken } from "chevrotain";
import { type Span, spanIn } from "../source/spans.ts";
import { endOf } from "./keywords.ts";
import { PatternGrammar } from "./pattern-grammar.ts";
import { T } from "./tokens.ts";
import type { ChoiceSentence, Phrase, Sentence } from "./tree.ts";

/**
 * One sentence. If it opens a block, its `body` holds the sentence that follows the colon, if any; parser.ts adds
 * the indented lines.
 */
export class SentenceGrammar extends PatternGrammar {
  protected readonly when = this.RULE("when", (): Phrase | undefined =>
    this.maybe(1, "when", () => this.SUBRULE(this.phrase)),
  );

  protected spanOf(token: IToken): Span {
    return this.ACTION(() => spanIn(this.snippet, token.startOffset, endOf(token)));
  }

  readonly sentence: () => Sentence = this.RULE("sentence", (): Sentence => {
    const first = this.LA(1);
    return this.OR<Sentence>([
      { ALT: () => ({ is: "description", text: this.SUBRULE(this.text), span: this.since(first) }) },
      { ALT: () => this.SUBRULE(this.declaredStep) },
      { ALT: () => this.SUBRULE(this.branch, { ARGS: [first] }) },
      { ALT: () => this.SUBRULE(this.expectation, { ARGS: [first] }) },
      { ALT: () => this.SUBRULE(this.subjectFirst, { ARGS: [first] }) },
    ]);
  });

  private readonly branch = this.RULE("branch", (first: IToken): Sentence => {
    const span = this.spanOf(first);
    return this.OR<Sentence>([
      this.after("if", () => {
        const condition = this.SUBRULE(this.either);
        return this.OR2<Sentence>({
          ERR_MSG: ":",
          DEF: [
            { ALT: () => ({ is: "if", span, condition, body: this.SUBRULE(this.block), otherwise: [] }) },
            {
              ALT: () => ({
                is: "phrase",
                phrase: this.SUBRULE(this.branches, { ARGS: [first, condition] }),
                span: this.since(first),
              }),
            },
          ],
        });
      }),
      this.after("else if", () => ({
        is: "else",
        span,
        condition: this.SUBRULE2(this.either),
        body: this.SUBRULE2(this.block),
      })),
      this.after("else", () => ({ is: "else", span, body: this.SUBRULE3(this.block) })),
    ]);
  });

  private readonly subjectFirst = this.RULE("subjectFirst", (first: IToken): Sentence => {
    const subject = this.SUBRULE(this.phrase);
    const sentence = this.OPTION(() =>
      this.OR<Sentence>([
        {
          ALT: () => ({
            is: "assign",
            target: subject,
            operator: this.oneOf(1, ["=", "+=", "-="] as const),
            value: this.SUBRULE2(this.phrase),
            span: this.since(first),
          }),
        },
        this.after("picks", () => ({
          is: "picks",
          player: subject,
          options: this.SUBRULE(this.phrases),
          span: this.since(first),
        })),
        { ALT: () => this.SUBRULE(this.choice, { ARGS: [first, subject] }) },
      ]),
    );
    return sentence ?? { is: "phrase", phrase: subject, span: this.since(first) };
  });

  private readonly choice = this.RULE("choice", (first: IToken, chooser: Phrase): Sentence => {
    const secretly = this.maybe(1, "secretly", () => true) ?? false;
    const blindly = this.maybe(2, "blindly", () => true) ?? false;
    this.CONSUME(T.chooses);
    const name = this.SUBRULE(this.word);
    const span = this.since(first);
    const source = this.maybe(3, "from", () => this.SUBRULE(this.conditional));
    const where = this.maybe(4, "where", () => this.SUBRULE2(this.conditional));
    const choice: ChoiceSentence = { is: "choose", span, chooser, binder: { name, source, where }, secretly, blindly };
    this.MANY(() => {
      this.CONSUME(T[","]);
      this.OR<unknown>({
        ERR_MSG: "Clause",
        DEF: [
          this.after(
            "or",
            () =>
              (choice.decline = {
                manner: this.option(5, () => this.oneOf(1, ["openly", "secretly"] as const)),
                verb: this.SUBRULE2(this.word),
              }),
          ),
          this.after("seen by", () => (choice.seenBy = this.SUBRULE(this.phrase))),
          this.after("labelled", () => (choice.label = this.SUBRULE2(this.text))),
          this.after("asking", () => (choice.prompt = this.SUBRULE(this.text))),
        ],
      });
    });
    this.maybe(6, ":", () => (choice.menu = []));
    return choice;
  });

  private readonly expectation = this.RULE("expectation", (first: IToken): Sentence => {
    this.CONSUME(T.expect);
    const player = this.SUBRULE(this.phrase);
    const sentence = this.OPTION(() =>
      this.OR2<Sentence>([
        {
          ALT: () => ({
            is: "expect known",
            player,
            wanted: this.oneOf(5, ["knows", "does not know"]) === "knows",
            cards: this.SUBRULE3(this.phrase),
            span: this.since(first),
          }),
        },
        this.after("is offered", () => ({
          is: "expect offered",
          player,
          options: this.SUBRULE2(this.phrases),
          span: this.since(first),
        })),
        {
          ALT: () => ({
            is: "expect asked",
            player,
            wanted: this.oneOf(3, ["is asked", "is not asked"]) === "is asked",
            span: this.since(first),
          }),
        },
        {
          ALT: () => ({
            is: "expect told",
            player,
            wanted: this.oneOf(4, ["is told", "is not told"]) === "is told",
            text: this.SUBRULE(this.text),
            span: this.since(first),
          }),
        },
      ]),
    );
    return sentence ?? { is: "expect", condition: player, span: this.since(first) };
  });
}
