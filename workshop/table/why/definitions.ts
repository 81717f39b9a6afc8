import type { ExpressionOf, Statement } from "../../../dsl/model/program.ts";
import { maskOf } from "../../../interpreter/ir/layout.ts";
import { type Formula, type Names, type Position, withName } from "./position.ts";

/** The `return` that a definition comes to, and the conditions of the `if` lines on the way. */
export interface Answer extends Formula {
  passed: (Formula & { held: boolean })[];
}

/** One walk through a definition. It gives up at a step that it cannot follow, such as an open loop. */
class Walk {
  private readonly passed: Answer["passed"] = [];

  constructor(
    private readonly position: Position,
    private names: Names,
  ) {}

  block(body: readonly Statement[]): Answer | "lost" | undefined {
    for (const statement of body) {
      const end = this.step(statement);
      if (end) return end;
    }
    return undefined;
  }

  private step(statement: Statement): Answer | "lost" | undefined {
    const { position, names } = this;
    switch (statement.is) {
      case "note":
        return undefined;
      case "return":
        return statement.value ? { expression: statement.value, names, passed: this.passed } : "lost";
      case "let":
      case "set": {
        const target = statement.is === "let" ? statement : statement.target;
        const values = position.values(statement.value, names);
        if (!values || !("local" in target)) return "lost";
        this.names = withName(names, target.local, values, { expression: statement.value, names });
        return undefined;
      }
      case "if": {
        const held = position.holds(statement.condition, names);
        if (held === undefined) return "lost";
        this.passed.push({ expression: statement.condition, names, held });
        return this.block(held ? statement.body : statement.otherwise);
      }
      case "cases": {
        const [on = 0] = position.values(statement.on, names) ?? [];
        return this.block(
          statement.cases.find(({ values }) => values.includes(on & maskOf(statement.on.type)))?.body ?? [],
        );
      }
      case "for":
        for (const item of position.values(statement.source, names) ?? []) {
          this.names = withName(this.names, statement.local, [item]);
          const end = this.block(statement.body);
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
  }
}

/** Looks inside a call of a definition or of a formula column. */
export function answerOf(
  position: Position,
  { routine, args }: ExpressionOf<"call">,
  outer: Names,
): Answer | undefined {
  let names: Names = () => ({ values: [] });
  for (const [index, expression] of args.entries()) {
    const [values, parameter] = [position.values(expression, outer), routine.parameters[index]];
    if (!values || !parameter) return undefined;
    names = withName(names, parameter, values, { expression, names: outer });
  }
  const end = new Walk(position, names).block(routine.body);
  return end === "lost" ? undefined : end;
}
