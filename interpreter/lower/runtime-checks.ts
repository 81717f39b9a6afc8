import { type Expression, noneOf } from "../../dsl/model.ts";
import { LARGEST_NUMBER, type Span, textOf } from "../../dsl/source.ts";
import type { Slot } from "../ir/layout.ts";
import type { Fault, Term } from "../ir/lowered.ts";
import { literal } from "./terms.ts";

export function fault(span: Span, message: string, hint: string): Fault {
  return { span, explain: () => [message, hint] };
}

export function within(value: Term, low: number, high: Term, reason: Fault): Term {
  const isKnown = value.is === "constant" && high.is === "constant" && value.value >= low && value.value <= high.value;
  return isKnown ? value : { is: "within", value, low, high, fault: reason };
}

/** The value of `expression`, which must not be none. */
export function present(value: Term, expression: Expression): Term {
  const { span, type } = expression;
  const none = type.is === "player" ? "nobody" : "none";
  const explain = (): [string, string] => {
    const isTop = expression.is === "builtin" && ["top", "bottom"].includes(expression.name);
    if (isTop)
      return [
        `there is no ${textOf(span)}, because it is empty`,
        "test it with `is not empty` first, or give the game more cards",
      ];
    return [
      `\`${textOf(span)}\` is ${none} here`,
      `test for that first, with \`is not ${none}\`, or give it a fallback with \`otherwise\``,
    ];
  };
  return within(value, noneOf(type) + 1, literal(LARGEST_NUMBER), { span, explain });
}

export function tooLong(list: Slot, span: Span): Fault {
  return {
    span,
    explain: () => [
      `this list has outgrown its room for ${list.size - 1}`,
      "if it should be that long, raise `list` under `limits`",
    ],
  };
}
