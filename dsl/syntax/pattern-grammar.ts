import type { IOrAlt, IToken } from "chevrotain";
import type { Name } from "../source/spans.ts";
import { keywordsIn, type PatternPart, type SlotKind } from "../steps/pattern.ts";
import { PATTERNS, type StepPattern } from "../steps/steps.ts";
import { PhraseGrammar } from "./phrase-grammar.ts";
import { Quoted, T, tokenFor } from "./tokens.ts";
import type { ParsedSlots, PatternSentence, Phrase, Sentence, Template } from "./tree.ts";

/** A formula would take these in, so in a pattern that has one, the formulas stop short of comparisons. */
const JOINING_WORDS = ["and", "or", "is", "in", "where", "by", "otherwise"];

/** The span of a heading stops before these. */
const PAST_THE_SPAN: readonly SlotKind[] = ["binder", "block", "loop"];

/** The steps that are declared with a pattern, and what their slots hold. */
export abstract class PatternGrammar extends PhraseGrammar {
  /** Texts that were read, with their holes still to be parsed. */
  texts: { template: Template; token: IToken }[] = [];

  abstract readonly sentence: () => Sentence;

  protected readonly text = this.RULE("text", (): Template => {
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

  protected readonly choiceName = this.RULE("choiceName", (): Name => {
    const first = this.LA(1);
    const parts: Name[] = [];
    this.AT_LEAST_ONE_SEP({ SEP: T["."], DEF: () => parts.push(this.SUBRULE(this.word)) });
    return { text: parts.map((part) => part.text).join("."), span: this.since(first) };
  });

  private readonly inBrackets = this.RULE(
    "inBrackets",
    (): Phrase[] => this.maybe(1, "(", () => this.closedBy(1, ")")) ?? [],
  );

  private slotRules(formula: () => Phrase): { [Kind in SlotKind]: () => ParsedSlots[Kind] } {
    return {
      formula,
      number: formula,
      count: formula,
      condition: formula,
      player: formula,
      zone: formula,
      cards: formula,
      formulas: this.phrases,
      arguments: this.inBrackets,
      name: this.word,
      choice: this.choiceName,
      type: this.typeName,
      text: this.text,
      binder: this.binder,
      block: this.block,
      loop: this.block,
    };
  }

  private stepRule({ keyword, is, parts }: StepPattern, index: number): () => Sentence {
    const isJoined = keywordsIn(parts).some((word) => JOINING_WORDS.includes(word));
    const rules = this.slotRules(isJoined ? this.range : this.phrase);
    return this.RULE(`step${index}`, (): Sentence => {
      const first = this.CONSUME(tokenFor(keyword));
      const node: Record<string, unknown> = { is };
      const read = (part: PatternPart, place: number): unknown => {
        if (part.is === "keyword") return this.consume(place, tokenFor(part.text));
        if (part.is === "optional") return this.option(place, () => part.parts.forEach(read));
        if (PAST_THE_SPAN.includes(part.kind)) node.span ??= this.since(first);
        return (node[part.field] = this.subrule<[], unknown>(place, rules[part.kind]));
      };
      parts.forEach(read);
      node.span ??= this.since(first);
      return node as PatternSentence;
    });
  }

  private readonly steps = PATTERNS.map((pattern, index): IOrAlt<Sentence> => {
    const rule = this.stepRule(pattern, index);
    return { ALT: () => this.SUBRULE(rule) };
  });

  protected readonly declaredStep = this.RULE("declaredStep", (): Sentence => this.OR(this.steps));
}
