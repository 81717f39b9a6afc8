import { broken, call } from "../../model/builders.ts";
import type { Expression, Local } from "../../model/program.ts";
import { elementOf, NUMBER } from "../../model/types.ts";
import type { Name, Span } from "../../source/spans.ts";
import { counted } from "../../source/wording.ts";
import type { Phrase } from "../../syntax/tree.ts";
import type { RoutineEntry, Sheet } from "../context/checker.ts";
import { fit } from "../context/coercion.ts";
import type { Scope } from "../context/scope.ts";
import { infer } from "./expressions.ts";

/** Still to be checked, or checked already as what stood before a dot. */
export type Argument = Phrase | { value: Expression };

/** Checks a call's values against the parameters. The first call to give an `untyped` one a value settles its type. */
export function checkArguments(
  name: Name,
  parameters: readonly Local[],
  untyped: Set<Local>,
  args: readonly Argument[],
  scope: Scope,
  span: Span,
): Expression[] | undefined {
  const { checker } = scope;
  const values = args.map((arg, index) => {
    const parameter = parameters[index];
    return "is" in arg
      ? infer(arg, scope, parameter && !untyped.has(parameter) ? parameter.type : undefined)
      : arg.value;
  });
  if (args.length !== parameters.length) {
    // A bare name may have been given its meaning in a line that could not be read.
    if (args.length === 0 && checker.problems.isExcused(name.text)) return undefined;
    const usage =
      parameters.length > 0 ? `${name.text}(${parameters.map((parameter) => parameter.id).join(", ")})` : name.text;
    checker.fail(
      span,
      `\`${name.text}\` takes ${counted(parameters.length, "value")}, and is given ${args.length}`,
      `write \`${usage}\``,
    );
    return undefined;
  }
  return parameters.map((parameter, index) => {
    const value = values[index] as Expression;
    const { type } = value;
    if (untyped.has(parameter) && elementOf(type).is === "none") {
      untyped.delete(parameter);
      return checker.fail(
        parameter.span,
        `nothing says what sort of thing \`${parameter.id}\` is, because it is first given nothing`,
        `write its type, as in \`${parameter.id}: player\``,
      );
    }
    if (untyped.has(parameter) && type.is !== "unknown" && type.is !== "nothing") {
      untyped.delete(parameter);
      parameter.type = type.is === "number" ? NUMBER : type;
    }
    return fit(checker, value, parameter.type);
  });
}

export function checkCall(
  entry: RoutineEntry,
  name: Name,
  args: readonly Argument[],
  scope: Scope,
  span: Span,
): Expression {
  const { checker } = scope;
  const { routine } = entry;
  checker.mention(name, routine);
  checker.waivers.noteUse(entry.declaration);
  const values = checkArguments(name, routine.parameters, entry.untyped, args, scope, span);
  const permitted = routine.is !== "rule" || scope.permits("change", name.span, `run the rule \`${name.text}\``);
  entry.requireChecked();
  if (!values || !permitted) return broken(span);
  if (entry.status === "checking" && entry.givesValue && !entry.declaration.gives && routine.result.is === "nothing") {
    return checker.fail(
      name.span,
      `\`${name.text}\` uses itself before anything says what it gives`,
      `say so in its heading, as in \`${name.text}(…) gives player\` or \`gives list of number\``,
    );
  }
  return call(routine, values, span);
}

export function readColumn(
  sheet: Sheet,
  row: Expression,
  name: Name,
  args: Phrase[] | undefined,
  scope: Scope,
  span: Span,
): Expression {
  const { checker } = scope;
  const given = args && checkArguments(name, sheet.givens, sheet.untyped, args, scope, span);
  const column = sheet.columns.get(name.text)?.get();
  if (!column || (args && !given)) return broken(span);
  checker.mention(name, column);
  if ("cells" in column) return { is: "column", column, of: row, type: column.type, span };
  if (column.is === "rule" && !scope.permits("change", span, `run the effect \`${name.text}\``)) return broken(span);
  if (column.parameters.length === 1) return call(column, [row], span);
  const values = given ?? checkArguments(name, sheet.givens, sheet.untyped, [], scope, span);
  return values ? call(column, [row, ...values], span) : broken(span);
}
