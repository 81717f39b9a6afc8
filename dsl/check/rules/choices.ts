import { blank, both, builtin, constant, not, number, same, truth, valueOf } from "../../model/builders.ts";
import type { Choice } from "../../model/game.ts";
import type { ChooseStatement, Expression, Local, Statement } from "../../model/program.ts";
import { elementOf, listOf, NOTHING, NUMBER, noneOf, orNone, PLAYER, TRUTH } from "../../model/types.ts";
import { LIMITS } from "../../source/limits.ts";
import { type Name, textOf } from "../../source/spans.ts";
import { spellingHint } from "../../source/wording.ts";
import type { ChoiceSentence, MenuOption, OptionDeclaration, Phrase, SentenceOf } from "../../syntax/tree.ts";
import type { Checker } from "../context/checker.ts";
import { fit } from "../context/coercion.ts";
import { refuse, type Scope } from "../context/scope.ts";
import { reportStepShadowing } from "../lints/shadowing.ts";
import { ChoiceHooks } from "./choice-hooks.ts";
import { expect, expectSeveral, expectZone } from "./expressions.ts";
import { filtered, sourceOf } from "./lists.ts";
import { checkBlock } from "./statements.ts";
import { checkPrompt, wordName } from "./texts.ts";

/** `passes` is the option `pass`, and `goes_on` is `go_on`. */
function plainVerb(verb: string): string {
  return verb.replace(
    /^([^_]+?)(?:(?<=ss|sh|ch|x|z|o)es|(?<=[^aeiou_]{2})(ies)|(?<!s)s)(?=_|$)/,
    (_, stem: string, ies?: string) => (ies ? `${stem}y` : stem),
  );
}

/** One choice while it is put together from its own sentence and the `allow` and `forbid` lines that name it. */
class ChoiceBuilder {
  readonly statement: ChooseStatement;
  /** Runs once the choice is made. */
  readonly afterwards: Statement[] = [];
  private readonly choice: Choice;
  private readonly reading: Scope;
  private readonly rules: OptionDeclaration[];

  constructor(
    private readonly sentence: ChoiceSentence,
    private readonly scope: Scope,
  ) {
    const { checker } = scope;
    const { span, binder, secretly, blindly, menu, decline } = sentence;
    const name = `${scope.frame.id}.${binder.name.text}`;
    this.reading = scope.limited("read", "the list of a choice's options");
    this.rules = checker.rules.optionsOf.get(name) ?? [];
    this.choice = {
      id: checker.freshName(name),
      span,
      noun: binder.name.text,
      type: NOTHING,
      secret: secretly || sentence.seenBy !== undefined,
      blind: blindly,
      words: [],
      told: [],
    };
    const prompt = checkPrompt(sentence.prompt, this.reading, this.choice.id, span);
    this.choice.prompt = prompt?.message;
    this.choice.told = (prompt?.args ?? []).map((arg) =>
      arg.is === "local" && arg.type.is !== "list" ? arg.local.id : undefined,
    );
    const seenBy = sentence.seenBy && expectSeveral(sentence.seenBy, this.reading, PLAYER);
    this.statement = {
      is: "choose",
      span,
      choice: this.choice,
      chooser: expect(sentence.chooser, this.reading, PLAYER),
      words: [],
      bans: [],
      prompt: prompt?.args ?? [],
      seenBy,
    };
    checker.game.choices.push(this.choice);
    checker.declare("choice", { text: this.choice.id, span });
    for (const rule of this.rules) checker.applied.add(rule);

    if (menu && (binder.source || binder.where || blindly))
      checker.fail(
        span,
        "a choice with `from` or `where` has no options indented under it",
        "delete the colon, and put what follows on the next line",
      );
    if (sentence.label && (menu || blindly))
      checker.fail(
        sentence.label.span,
        "only values that the chooser sees can be `labelled`",
        "to reword a menu's options, use `texts`",
      );
    for (const option of menu ?? []) this.addWord(option);
    if (decline) {
      const secret = decline.manner ? decline.manner === "secretly" : this.choice.secret;
      this.addWord(
        { name: { text: plainVerb(decline.verb.text), span: decline.verb.span }, body: [] },
        decline.verb.text,
        secret,
      );
    }
    for (const rule of this.rules) this.applyToWords(rule);
    if (menu) return;
    reportStepShadowing(binder.name, scope);
    this.addValues();
  }

  private condition(phrase: Phrase | undefined, scope = this.reading): Expression {
    return phrase ? expect(phrase, scope, TRUTH) : truth(true, this.sentence.span);
  }

  private ban(rule: OptionDeclaration, condition: Expression): Expression {
    const ban = not(condition, { ...rule.span, end: (rule.when ?? rule.option ?? rule.choice).span.end });
    this.statement.bans.push(ban);
    return ban;
  }

  private addWord({ name, when, body }: MenuOption, verb?: string, secret = this.choice.secret): void {
    const { words } = this.choice;
    if (words.some((word) => word.id === name.text))
      this.scope.checker.fail(
        name.span,
        `\`${name.text}\` is already an option of this choice`,
        "give each option its own name",
      );
    if (words.length === LIMITS.menuOptions)
      this.scope.checker.fail(
        name.span,
        `a choice can list at most ${LIMITS.menuOptions} options`,
        "put them in a set, and choose `from` it",
      );
    words.push({
      id: name.text,
      span: name.span,
      verb,
      secret,
      name: wordName(this.scope.checker, this.choice.id, name.text),
    });
    this.statement.words.push({ when: this.condition(when), body: checkBlock(body, this.scope) });
  }

  private wordOf({ option }: OptionDeclaration): { name: Name; index: number } | undefined {
    return option?.is === "name"
      ? { name: option.name, index: this.choice.words.findIndex((word) => word.id === option.name.text) }
      : undefined;
  }

  private isAboutWord(rule: OptionDeclaration): boolean {
    return this.sentence.menu !== undefined || rule.body !== undefined || (this.wordOf(rule)?.index ?? -1) >= 0;
  }

  private applyToWords(rule: OptionDeclaration): void {
    if (!this.isAboutWord(rule)) return;
    const { checker } = this.scope;
    if (rule.ifPossible)
      checker.fail(
        rule.span,
        "`if possible` is for a choice's values, not its words",
        "say when the word is forbidden, with `when`",
      );
    const found = this.wordOf(rule);
    const word = found && this.statement.words[found.index];
    if (!found) {
      checker.fail(
        rule.choice.span,
        "this does not name one of the choice's options",
        `write \`${rule.is} ${rule.choice.text} to be\` and the option's name`,
      );
    } else if (rule.is === "allow" && (!word || rule.body)) {
      this.addWord({ name: found.name, when: rule.when, body: rule.body ?? [] });
    } else if (!word) {
      checker.unknown(found.name, `\`${rule.choice.text}\` has no option called \`${found.name.text}\``, () =>
        spellingHint(
          found.name.text,
          this.choice.words.map((each) => each.id),
        ),
      );
    } else if (rule.is === "allow") {
      word.when = { is: "or", left: word.when, right: this.condition(rule.when), type: TRUTH, span: rule.span };
    } else {
      word.when = both(word.when, this.ban(rule, this.condition(rule.when)));
    }
  }

  private addValues(): void {
    const { binder, blindly, span } = this.sentence;
    if (blindly) return this.addPlaces();
    const source = sourceOf(binder, this.reading, "from");
    const type = elementOf(source.type);
    const inside = this.reading.inner();
    const candidate = inside.declare(binder.name, type);
    let options = binder.where
      ? filtered({ local: candidate, source, where: expect(binder.where, inside, TRUTH) }, span)
      : source;
    for (const rule of this.rules.filter((each) => !this.isAboutWord(each))) {
      if (!rule.option && (rule.is === "allow" || !rule.when)) {
        this.scope.checker.fail(
          rule.choice.span,
          "this does not say which options are meant",
          `write \`${rule.is} ${rule.choice.text} to be …\``,
        );
      } else if (rule.option && rule.is === "allow") {
        const extra = expectSeveral(rule.option, this.reading, type);
        const allowed = filtered(
          { local: candidate, source: extra, where: this.condition(rule.when, inside) },
          rule.span,
        );
        options = builtin("join", [options, allowed], source.type, span);
      } else {
        const [banned, each] = [rule.option && expectSeveral(rule.option, this.reading, type), valueOf(candidate)];
        const listed =
          banned &&
          this.scope.checker.cardTests.noted(builtin("contains", [banned, each], TRUTH, rule.span), banned, each);
        const allowed = filtered(
          { local: candidate, source: options, where: this.ban(rule, both(listed, this.condition(rule.when, inside))) },
          span,
        );
        const isBare = same(builtin("count", [allowed], NUMBER, span), number(0, span), span);
        options = rule.ifPossible
          ? { is: "if", condition: isBare, yes: options, no: allowed, type: allowed.type, span }
          : allowed;
        if (!rule.ifPossible) this.choice.forbiddenAt = rule.span;
      }
    }
    this.choice.type = type;
    this.addLabel(candidate, inside);
    const local = this.scope.declare(binder.name, this.choice.words.length > 0 ? orNone(type) : type);
    this.statement.values = { options, local };
  }

  private addLabel(local: Local, inside: Scope): void {
    const label = checkPrompt(this.sentence.label, inside, `${this.choice.id}.label`, this.sentence.span);
    const list = label?.args.find((arg) => arg.type.is === "list");
    if (list) inside.checker.fail(list.span, "a label cannot quote a list", "quote its `count`, or one of its items");
    this.choice.label = label?.message;
    this.statement.label = label && { local, args: label.args };
  }

  /** A blind choice is a choice of a place in the pile; the card is read from there afterwards. */
  private addPlaces(): void {
    const { checker } = this.scope;
    const { binder, span } = this.sentence;
    const other = binder.where?.span ?? this.rules.find((rule) => !this.isAboutWord(rule))?.choice.span;
    if (other)
      checker.fail(
        other,
        "a blind choice cannot depend on the cards' faces",
        "leave out `blindly`, or leave out this condition",
      );
    const zone = binder.source
      ? expectZone(binder.source, this.reading)
      : checker.fail(span, "a blind choice needs a zone", "write `from` and the zone");
    const card = elementOf(zone.type);
    const size = builtin("count", [fit(checker, zone, listOf(card))], NUMBER, span);
    const place: Local = { id: "place", span, type: orNone(NUMBER) };
    this.choice.type = NUMBER;
    this.statement.values = {
      options: { is: "range", low: number(1, span), high: size, type: listOf(NUMBER), span },
      local: place,
    };
    const declined = same(valueOf(place), constant(noneOf(NUMBER), NUMBER, span), span);
    const value: Expression = {
      is: "if",
      condition: declined,
      yes: blank(card, span),
      no: builtin("at", [zone, valueOf(place)], card, span),
      type: card,
      span,
    };
    this.afterwards.push({ is: "let", local: this.scope.declare(binder.name, card), value, span });
  }
}

export function checkChoice(sentence: ChoiceSentence, scope: Scope): Statement[] {
  const permitted = scope.permits("change", sentence.span, "ask a player");
  const hooks = new ChoiceHooks(sentence, scope);
  const { statement, afterwards } = new ChoiceBuilder(sentence, scope);
  const steps = hooks.around(statement, afterwards);
  return permitted ? steps : [];
}

export function checkAtOnce({ binder, body, span }: SentenceOf<"at once">, scope: Scope): Statement[] {
  const { checker } = scope;
  const [first, ...rest] = body;
  const source = fit(checker, sourceOf(binder, scope, "in"), listOf(PLAYER));
  reportStepShadowing(binder.name, scope);
  const inside = scope.inner(false);
  inside.isAtOnce = true;
  const local = inside.declare(binder.name, PLAYER);
  const where = binder.where && expect(binder.where, inside.limited("read", "this condition"), TRUTH);
  if (first?.is !== "choose" || textOf(first.chooser.span) !== binder.name.text) {
    checkBlock(body, inside);
    if (!first || first.is === "broken") return [{ is: "broken", span }];
    return refuse(
      scope,
      first.span,
      `what happens at once must start with a choice by \`${binder.name.text}\``,
      `start with \`${binder.name.text} chooses …\`, and do the rest before or after it`,
    );
  }
  const hooks = new ChoiceHooks(first, inside);
  const { statement, afterwards } = new ChoiceBuilder(first, inside);
  statement.together = {
    local,
    players: filtered({ local, source, where }, span),
    rest: [...afterwards, ...hooks.afterChoosingAtOnce(statement), ...checkBlock(rest, inside)],
  };
  return scope.permits("change", span, "ask a player") ? [statement] : [];
}

export function reportUnknownChoice(checker: Checker, choice: Name): void {
  if (checker.problems.isExcused(choice.text.split(".").at(-1) ?? "")) return;
  const ids = checker.game.choices.map((each) => each.id);
  const inRule = ids.filter((id) => id.startsWith(`${choice.text.split(".")[0]}.`));
  checker.noSuch(choice, "choice", inRule.length > 0 ? inRule : ids);
}

export function reportUnknownChoices(checker: Checker): void {
  for (const rule of checker.rules.options) if (!checker.applied.has(rule)) reportUnknownChoice(checker, rule.choice);
  for (const hook of checker.rules.hooks)
    if (hook.name.text.includes(".") && !checker.applied.has(hook)) reportUnknownChoice(checker, hook.name);
}
