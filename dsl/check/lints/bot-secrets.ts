import type { Audience } from "../../model/game.ts";
import type { Expression, Local, Routine, Statement } from "../../model/program.ts";
import { blocksOf, formulasOf, partsOf } from "../../model/walk.ts";
import { placeOf, textOf } from "../../source/spans.ts";
import type { Checker } from "../context/checker.ts";

/** The locals that are sure to hold the bot's own player. */
type Mine = Set<Local>;

function firstOf<Item>(items: readonly Item[], find: (item: Item) => Expression | undefined): Expression | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
  return undefined;
}

/** Looks through a formula, and every definition that it uses, for a read of something that a seat cannot see. */
class SecretFinder {
  /** For each routine, which of its parameters were the bot's player each time it was gone through. */
  private readonly visited = new Map<Routine, Set<string>>();

  /** With `countsAsSeen`, a zone is no secret if the seat can count it, since it may then know some of the cards. */
  constructor(private readonly countsAsSeen = true) {}

  private isMine(expression: Expression | undefined, mine: Mine): boolean {
    return expression?.is === "local" && mine.has(expression.local) && !expression.local.changes;
  }

  private sees(audience: Audience, index: readonly Expression[], mine: Mine): boolean {
    return audience === "everyone" || (audience === "owner" && this.isMine(index[0], mine));
  }

  inExpression(expression: Expression, mine: Mine): Expression | undefined {
    const inside = (parts: readonly Expression[]): Expression | undefined =>
      firstOf(parts, (part) => this.inExpression(part, mine));
    const [list] = expression.is === "builtin" && expression.name === "count" ? expression.args : [];
    const [counted] = list?.is === "builtin" && list.name === "cards" ? list.args : [];
    if (counted?.is === "zone" && this.sees(counted.zone.countedBy, counted.index, mine)) return inside(counted.index);
    if (expression.is === "zone") {
      const { seenBy, countedBy } = expression.zone;
      const audiences = this.countsAsSeen ? [seenBy, countedBy] : [seenBy];
      if (!audiences.some((audience) => this.sees(audience, expression.index, mine))) return expression;
    }
    if (expression.is === "variable" && !this.sees(expression.variable.seenBy, expression.index, mine))
      return expression;
    return (
      inside(partsOf(expression)) ??
      (expression.is === "call" ? this.inCall(expression.routine, expression.args, mine) : undefined)
    );
  }

  private inCall(routine: Routine, args: readonly Expression[], mine: Mine): Expression | undefined {
    const own = args.map((arg) => this.isMine(arg, mine));
    const visits = this.visited.get(routine) ?? new Set<string>();
    if (visits.has(own.join())) return undefined;
    this.visited.set(routine, visits.add(own.join()));
    return this.inBlock(routine.body, new Set(routine.parameters.filter((_, index) => own[index])));
  }

  private inBlock(body: readonly Statement[], mine: Mine): Expression | undefined {
    return firstOf(body, (statement) => this.inStatement(statement, mine));
  }

  private inStatement(statement: Statement, mine: Mine): Expression | undefined {
    if (statement.is === "let" && this.isMine(statement.value, mine)) mine.add(statement.local);
    return (
      firstOf(formulasOf(statement), (formula) => this.inExpression(formula, mine)) ??
      this.inBlock(blocksOf(statement).flat(), mine)
    );
  }
}

/** The part of the bot's own line that leads to a secret: the secret itself, or the use of the definition that reads it. */
function culprit(expression: Expression, me: Local): [place: Expression, secret: Expression] | undefined {
  const secret = new SecretFinder().inExpression(expression, new Set([me]));
  if (!secret || secret === expression) return secret && [expression, secret];
  const part = partsOf(expression).find((each) => new SecretFinder().inExpression(each, new Set([me])) === secret);
  return part ? culprit(part, me) : [expression, secret];
}

/** Whether a formula asks more than the size of a zone whose faces the bot's seat may not see. */
export function namesHiddenCards(formula: Expression, me: Local): boolean {
  return new SecretFinder(false).inExpression(formula, new Set([me])) !== undefined;
}

export function reportSecretReads(checker: Checker, formula: Expression, me: Local): void {
  const [place, secret] = culprit(formula, me) ?? [];
  if (!place || !secret) return;
  const route = place === secret ? "" : `, which this reads at ${placeOf(secret.span)}`;
  checker.fail(
    place.span,
    `a bot's seat cannot see \`${textOf(secret.span)}\`${route}`,
    secret.is === "zone"
      ? "a bot may read a zone only if its seat can count the cards there: see that zone's `counted_by`"
      : "a bot may read what everyone sees, and its own secrets through `me`",
  );
}
