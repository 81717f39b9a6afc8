import { type Expression, isCard, noneOf } from "../../dsl/model.ts";
import { LARGEST_NUMBER, NO_NUMBER, type Span, textOf } from "../../dsl/source.ts";
import { canBeNegative } from "../ir/cards.ts";
import type { Layout, Slot } from "../ir/layout.ts";
import type { Fault, Term } from "../ir/lowered.ts";
import { literal, operate } from "./terms.ts";

export function fault(span: Span, message: string, hint: string): Fault {
  return { span, explain: () => [message, hint] };
}

export function within(value: Term, low: number, high: Term, reason: Fault): Term {
  const isKnown = value.is === "constant" && high.is === "constant" && value.value >= low && value.value <= high.value;
  return isKnown ? value : { is: "within", value, low, high, fault: reason };
}

/** The value of `expression`, which must not be none. */
export function present({ layout }: { layout: Layout }, value: Term, expression: Expression): Term {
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
  const above = (term: Term, least: number): Term =>
    within(term, least + 1, literal(LARGEST_NUMBER), { span, explain });
  if (!isCard(type) || !canBeNegative(layout.players)) return above(value, noneOf(type));
  // With the sign turned over, none is the least of all numbers.
  return operate("^", above(operate("^", value, NO_NUMBER), NO_NUMBER), NO_NUMBER);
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
