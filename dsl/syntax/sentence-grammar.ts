import type { IToken } from "chevrotain";
import { type Name, type Span, spanIn } from "../source/spans.ts";
import { endOf } from "./keywords.ts";
import { PhraseGrammar } from "./phrase-grammar.ts";
import { Quoted, T } from "./tokens.ts";
import type { ChoiceSentence, Phrase, Sentence, Template } from "./tree.ts";

/**
 * One sentence. If it opens a block, its `body` holds the sentence that follows the colon, if any; parser.ts adds
 * the indented lines.
 */
export class SentenceGrammar extends PhraseGrammar {
  /** Texts that were read, with their holes still to be parsed. */
  texts: { template: Template; token: IToken }[] = [];

  private readonly text = this.RULE("text", (): Template => {
    const token = this.CONSUME(Quoted);
    const template = { pieces: [], holes: [], span: this.since(token) };
    this.ACTION(() => this.texts.push({ template, token }));
    return template;
  });

  protected readonly block = this.RULE("block", (): Sentence[] => {
    this.CONSUME(T[":"]);
    const inline = this.OPTION(() => this.SUBRULE(this.sentence));
    return inline ? [inline] : [];
  });

  protected readonly when = this.RULE("when", (): Phrase | undefined =>
    this.maybe(1, "when", () => this.SUBRULE(this.phrase)),
  );

  protected spanOf(token: IToken): Span {
    return this.ACTION(() => spanIn(this.snippet, token.startOffset, endOf(token)));
  }

  protected readonly choiceName = this.RULE("choiceName", (): Name => {
    const first = this.LA(1);
    const parts: Name[] = [];
    this.AT_LEAST_ONE_SEP({ SEP: T["."], DEF: () => parts.push(this.SUBRULE(this.word)) });
    return { text: parts.map((part) => part.text).join("."), span: this.since(first) };
  });

  readonly sentence: () => Sentence = this.RULE("sentence", (): Sentence => {
    const first = this.LA(1);
    return this.OR<Sentence>([
      { ALT: () => ({ is: "description", text: this.SUBRULE(this.text), span: this.since(first) }) },
      { ALT: () => this.SUBRULE(this.flow, { ARGS: [first] }) },
      { ALT: () => this.SUBRULE(this.command, { ARGS: [first] }) },
      { ALT: () => this.SUBRULE(this.tactic, { ARGS: [first] }) },
      { ALT: () => this.SUBRULE(this.expectation, { ARGS: [first] }) },
      { ALT: () => this.SUBRULE(this.subjectFirst, { ARGS: [first] }) },
    ]);
  });

  private readonly flow = this.RULE("flow", (first: IToken): Sentence => {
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
      this.after("for each", () => ({
        is: "for each",
        span,
        binder: this.SUBRULE(this.binder),
        body: this.SUBRULE4(this.block),
      })),
      this.after("at once for each", () => ({
        is: "at once",
        span,
        binder: this.SUBRULE2(this.binder),
        body: this.SUBRULE5(this.block),
      })),
      this.after("while", () => ({
        is: "while",
        condition: this.SUBRULE(this.phrase),
        span: this.since(first),
        body: this.SUBRULE6(this.block),
      })),
      this.after("repeat", () => {
        const times = this.OPTION(() => {
          const count = this.SUBRULE2(this.phrase);
          this.CONSUME(T.times);
          return count;
        });
        return { is: "repeat", times, span: this.since(first), body: this.SUBRULE7(this.block) };
      }),
      { ALT: () => ({ is: this.oneOf(1, ["stop", "stop repeating", "do nothing", "check outcomes"] as const), span }) },
      this.after("return", () => ({ is: "return", value: this.SUBRULE3(this.phrase), span: this.since(first) })),
      this.after("end with", () => ({
        is: "end with",
        outcome: this.SUBRULE(this.word),
        winners: this.SUBRULE(this.wonBy),
        span: this.since(first),
      })),
    ]);
  });

  private readonly wonBy = this.RULE("wonBy", (): Phrase | undefined =>
    this.maybe(1, "won by", () => this.SUBRULE(this.phrase)),
  );
  private readonly source = this.RULE(
    "source",
    (): Phrase => this.after("from", () => this.SUBRULE(this.phrase)).ALT(),
  );
  private readonly target = this.RULE("target", (): Phrase => this.after("to", () => this.SUBRULE(this.phrase)).ALT());
  private readonly named = this.RULE("named", (): Name | undefined =>
    this.maybe(1, "as", () => this.SUBRULE(this.word)),
  );

  private readonly command = this.RULE("command", (first: IToken): Sentence => {
    const phrase = (index: number): Phrase => this.subrule(index, this.phrase);
    return this.OR<Sentence>([
      this.after("let", () => {
        const declared = this.SUBRULE(this.parameter);
        this.CONSUME(T["="]);
        return { is: "let", name: declared.name, type: declared.type, value: phrase(1), span: this.since(first) };
      }),
      this.after("move", () => ({
        is: "move",
        cards: phrase(2),
        from: this.option(1, () => this.SUBRULE(this.source)),
        to: this.SUBRULE(this.target),
        depth: this.maybe(2, "at depth", () => phrase(3)),
        span: this.since(first),
      })),
      this.after("deal", () => ({
        is: "deal",
        count: this.option(3, () => phrase(4)),
        from: this.SUBRULE2(this.source),
        to: this.SUBRULE2(this.target),
        span: this.since(first),
      })),
      this.after("add", () => ({
        is: "add",
        value: phrase(5),
        target: this.SUBRULE3(this.target),
        span: this.since(first),
      })),
      this.after("remove", () => ({
        is: "remove",
        value: phrase(6),
        target: this.SUBRULE3(this.source),
        span: this.since(first),
      })),
      this.after("swap", () => ({
        is: "swap",
        one: phrase(10),
        other: this.after("with", () => phrase(11)).ALT(),
        span: this.since(first),
      })),
      this.after("shuffle", () => ({ is: "shuffle", zone: phrase(7), span: this.since(first) })),
      this.after("show", () => ({
        is: "show",
        cards: phrase(8),
        from: this.option(6, () => this.SUBRULE4(this.source)),
        to: this.option(4, () => this.SUBRULE4(this.target)),
        span: this.since(first),
      })),
      this.after("announce", () => ({
        is: "say",
        text: this.SUBRULE(this.text),
        name: this.SUBRULE(this.named),
        span: this.since(first),
      })),
      this.after("tell", () => ({
        is: "say",
        to: phrase(9),
        text: this.SUBRULE2(this.text),
        name: this.SUBRULE2(this.named),
        span: this.since(first),
      })),
      this.after("follow", () => ({
        is: "follow",
        table: this.SUBRULE(this.word),
        args: this.maybe(5, "(", () => this.closedBy(1, ")")) ?? [],
        span: this.since(first),
      })),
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

  private readonly tactic = this.RULE(
    "tactic",
    (first: IToken): Sentence =>
      this.OR<Sentence>([
        this.after("at", () => ({
          is: "at",
          choice: this.SUBRULE(this.choiceName),
          span: this.since(first),
          body: this.SUBRULE(this.block),
        })),
        {
          ALT: () => ({
            is: this.oneOf(1, ["pick", "prefer", "weigh"] as const),
            phrase: this.SUBRULE(this.phrase),
            when: this.SUBRULE(this.when),
            span: this.since(first),
          }),
        },
      ]),
  );

  private readonly expectation = this.RULE(
    "expectation",
    (first: IToken): Sentence =>
      this.OR<Sentence>([
        this.after("chance gives", () => ({
          is: "chance gives",
          results: this.SUBRULE(this.phrases),
          span: this.since(first),
        })),
        this.after("clear logs", () => ({ is: "clear logs", span: this.since(first) })),
        this.after("expect no outcome", () => ({ is: "expect outcome", span: this.since(first) })),
        this.after("expect outcome", () => ({
          is: "expect outcome",
          outcome: this.SUBRULE(this.word),
          winners: this.SUBRULE(this.wonBy),
          span: this.since(first),
        })),
        this.after("expect chance of", () => ({
          is: "expect chance",
          result: this.SUBRULE(this.range),
          ways: this.after("is", () => this.SUBRULE2(this.range)).ALT(),
          outOf: this.after("in", () => this.SUBRULE3(this.range)).ALT(),
          span: this.since(first),
        })),
        this.after("expect", () => {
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
        }),
      ]),
  );
}
