import type { Expression, ExpressionOf } from "../../model/program.ts";
import { elementOf, isCard } from "../../model/types.ts";
import { Problems } from "../../source/problems.ts";

/** A place where the designer compares a card with another, or looks for it among others. */
export interface CardTest {
  node: ExpressionOf<"compare" | "builtin">;
  card: Expression;
  others: Expression;
}

/** Keeps the comparisons of cards until it is known where their copies can differ, and sees that `this_copy` is in one. */
export class CardTests {
  readonly all: CardTest[] = [];
  private readonly loose = new Set<Expression>();

  /** Notes that `this_copy` stood round a card. */
  single(card: Expression): Expression {
    const marked = { ...card };
    this.loose.add(marked);
    return marked;
  }

  noted(node: Expression, card: Expression, others: Expression): Expression {
    if ((node.is !== "compare" && node.is !== "builtin") || card.type.is === "zone" || !isCard(elementOf(card.type)))
      return node;
    const [one = card] = card.is === "list" && card.items[0]?.span === card.span ? card.items : [];
    if ([one, others].filter((side) => this.loose.delete(side)).length > 0) node.isExact = true;
    this.all.push({ node, card: one, others });
    return node;
  }

  report(problems: Problems): void {
    for (const { span } of problems.hasErrors ? [] : this.loose)
      problems.error(
        span,
        "`this_copy` says how to compare a card, and nothing is compared here",
        "leave it out: it belongs beside `is`, `in` or `-`, or in `position`, `next` or `previous`",
      );
  }
}
