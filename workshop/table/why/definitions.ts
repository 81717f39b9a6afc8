import type { ExpressionOf, Statement } from "../../../dsl/model.ts";
import { maskOf } from "../../../interpreter/runtime.ts";
import { type Formula, type Names, type Position, withName } from "./position.ts";

/** The `return` that a definition comes to, and the conditions of the `if` lines on the way. */
export interface Answer extends Formula {
  passed: (Formula & { held: boolean })[];
}

/** Looks inside a call of a definition or of a formula column. It gives up at a step that it cannot follow, such as an open loop. */
export function answerOf(position: Position, call: ExpressionOf<"call">, outer: Names): Answer | undefined {
  const passed: Answer["passed"] = [];
  let names: Names = () => ({ values: [] });

  const block = (body: readonly Statement[]): Answer | "lost" | undefined => {
    for (const statement of body) {
      const end = step(statement);
      if (end) return end;
    }
    return undefined;
  };

  const step = (statement: Statement): Answer | "lost" | undefined => {
    switch (statement.is) {
      case "note":
        return undefined;
      case "return":
        return statement.value ? { expression: statement.value, names, passed } : "lost";
      case "let":
      case "set": {
        const target = statement.is === "let" ? statement : statement.target;
        const values = position.values(statement.value, names);
        if (!values || !("local" in target)) return "lost";
        names = withName(names, target.local, values, { expression: statement.value, names });
        return undefined;
      }
      case "if": {
        const held = position.holds(statement.condition, names);
        if (held === undefined) return "lost";
        passed.push({ expression: statement.condition, names, held });
        return block(held ? statement.body : statement.otherwise);
      }
      case "cases": {
        const [on = 0] = position.values(statement.on, names) ?? [];
        return block(statement.cases.find(({ values }) => values.includes(on & maskOf(statement.on.type)))?.body ?? []);
      }
      case "for":
        for (const item of position.values(statement.source, names) ?? []) {
          names = withName(names, statement.local, [item]);
          const end = block(statement.body);
          if (end) return end;
        }
        return undefined;
      case "break":
      case "broken":
      case "choose":
      case "do":
      case "end":
      case "fail":
      case "move":
      case "say":
      case "show":
      case "shuffle":
      case "while":
        return "lost";
    }
  };

  for (const [index, expression] of call.args.entries()) {
    const [values, parameter] = [position.values(expression, outer), call.routine.parameters[index]];
    if (!values || !parameter) return undefined;
    names = withName(names, parameter, values, { expression, names: outer });
  }
  const end = block(call.routine.body);
  return end === "lost" ? undefined : end;
}
