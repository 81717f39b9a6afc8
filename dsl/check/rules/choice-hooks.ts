import { blank, call, constant, glueRule, run, unlistedSet, valueOf, when } from "../../model/builders.ts";
import type { ChooseStatement, Expression, ExpressionOf, Local, Routine, Statement } from "../../model/program.ts";
import { itemOf, NOTHING, orNone, TRUTH, type Type } from "../../model/types.ts";
import { type ChoiceSentence, type HookDeclaration, splitDescription } from "../../syntax/tree.ts";
import { hookName } from "../../variants/hook-texts.ts";
import type { OptionRule } from "../../variants/merge-rules.ts";
import type { Checker } from "../context/checker.ts";
import { Scope } from "../context/scope.ts";
import { expect } from "./expressions.ts";
import { checkHookBody } from "./hook-body.ts";
import { checkDescription } from "./texts.ts";

/** Holds the description of an `allow` or `forbid`. What the line does is worked into the choice itself. */
function amendment(checker: Checker, rule: OptionRule): Routine {
  const [id, { span }] = [checker.freshName(hookName(rule)), rule.choice];
  const [step] = rule.body ?? [];
  if (step && rule.is === "forbid" && step.is !== "broken" && rule.option)
    checker.problems.warning(
      step.span,
      "a `forbid` only takes options away, so this step never happens",
      "leave only a description, in quotes, under it",
    );
  const description = checkDescription(splitDescription(rule.written.body ?? []).description, checker, id, span);
  return glueRule(id, span, { description });
}

/** The hooks on one choice. Each becomes a rule that is handed every name known where the choice stands. */
export class ChoiceHooks {
  private readonly hooks: HookDeclaration[];
  private readonly known: Map<string, Expression>;
  private readonly before: Statement[];
  private readonly amendments: Routine[];

  /** Make it before the choice gives its own name a meaning. */
  constructor(
    private readonly sentence: ChoiceSentence,
    private readonly scope: Scope,
  ) {
    const { checker, frame } = scope;
    const name = `${frame.id}.${sentence.binder.name.text}`;
    this.hooks = checker.rules.hooksOn.get(name) ?? [];
    // A rule may have two choices of one name, and a line that amends both is told once.
    this.amendments = (checker.rules.optionsOf.get(name) ?? [])
      .filter((rule) => !checker.applied.has(rule))
      .map((rule) => amendment(checker, rule));
    this.known = this.namesInScope();
    for (const hook of this.hooks) checker.applied.add(hook);
    this.before = this.steps("before");
  }

  private namesInScope(): Map<string, Expression> {
    return new Map(
      this.hooks.length > 0 ? this.scope.visibleNames().map((name) => [name, this.scope.find(name) as Expression]) : [],
    );
  }

  /** The hook's condition, and a call of its body. */
  private check(
    hook: HookDeclaration,
    names: Map<string, Expression>,
    result: Type,
  ): [Expression | undefined, ExpressionOf<"call">] {
    const { checker } = this.scope;
    const { span } = hook.name;
    if (hook.parameters[0])
      checker.fail(
        hook.parameters[0].name.span,
        "a hook on a choice takes nothing in brackets",
        "it can use the names that are known where the choice stands",
      );
    const id = checker.freshName(hookName(hook));
    const outside = Scope.of(checker, { id, what: "the `when` of a hook" }, "chance");
    for (const [name, value] of names) outside.bind(name, value);
    const parameters = [...names].map(([name, { type }]): Local => ({ id: name, span, type }));
    const routine = glueRule(id, span, { parameters, result });
    routine.body = checkHookBody(
      hook,
      routine,
      Scope.of(
        checker,
        { id, what: "a hook", gives: result.is === "nothing" ? undefined : routine, hookNames: parameters },
        "change",
        parameters,
      ),
    );
    return [hook.when && expect(hook.when, outside, TRUTH), call(routine, [...names.values()], span)];
  }

  private steps(side: "before" | "after", names = this.namesInScope()): Statement[] {
    return this.hooks
      .filter((hook) => hook.is === side)
      .flatMap((hook) => {
        const [condition, body] = this.check(hook, names, NOTHING);
        return when(condition, [run(body)]);
      });
  }

  /** A menu's word may leave the rule, so its hooks run before its steps. To them, the menu's name is that word. */
  private after({ choice, words }: ChooseStatement): Statement[] {
    if (!this.sentence.menu) return this.steps("after");
    if (!this.hooks.some((hook) => hook.is === "after")) return [];
    const { text: id, span } = this.sentence.binder.name;
    const described = choice.words.map((word) => ({ ...word, about: new Map<string, string>() }));
    const local: Local = { id, span, type: itemOf(unlistedSet(id, span, described)) };
    const steps = this.steps("after", this.namesInScope().set(id, valueOf(local)));
    for (const [index, word] of words.entries())
      word.body = [{ is: "let", local, value: constant(index + 1, local.type, span), span }, ...steps, ...word.body];
    return [];
  }

  private refuse(hooks: HookDeclaration[], message: string, hint: string): void {
    for (const { name } of hooks) this.scope.checker.fail(name.span, message, hint);
  }

  private answered(statement: ChooseStatement, afterwards: Statement[]): Statement[] {
    const { binder, blindly, span } = this.sentence;
    const { values } = statement;
    const standIns = this.hooks.filter((hook) => hook.is === "instead of");
    if (!values || blindly)
      this.refuse(
        standIns,
        "only a choice among values that the chooser sees can be answered by a hook",
        "use `forbid` and `allow`, or hook the whole rule",
      );
    if (!values || blindly || standIns.length === 0) return [statement, ...afterwards];
    const type = orNone(values.local.type);
    const local = this.scope.declare(binder.name, type);
    local.changes = true;
    const set = (value: Expression): Statement => ({ is: "set", target: valueOf(local), value, span });
    const names = new Map([...this.known, ["options", values.options]]);
    const steps = standIns.reduce(
      (earlier, hook) => {
        const [condition, answer] = this.check(hook, names, type);
        return when(condition, [set(answer)], earlier);
      },
      [statement, set(valueOf(values.local))],
    );
    return [{ is: "let", local, value: blank(type, span), span }, ...steps];
  }

  around(statement: ChooseStatement, afterwards: Statement[]): Statement[] {
    statement.amendments = this.amendments;
    return [...this.before, ...this.answered(statement, afterwards), ...this.after(statement)];
  }

  afterChoosingAtOnce(statement: ChooseStatement): Statement[] {
    statement.amendments = this.amendments;
    this.refuse(
      this.hooks.filter((hook) => hook.is !== "after"),
      "a choice made at once can be hooked only with `after`",
      "hook the rule that it stands in",
    );
    return this.after(statement);
  }
}
