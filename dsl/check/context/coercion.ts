import { broken, builtin, constant } from "../../model/builders.ts";
import type { Expression } from "../../model/program.ts";
import { canBeNone, describe, elementOf, isMany, join, listOf, NUMBER, noneOf, type Type } from "../../model/types.ts";
import { textOf } from "../../source/spans.ts";
import type { Checker } from "./checker.ts";

export function quoted(expression: Expression): string {
  const text = textOf(expression.span);
  return text.length > 50 ? "this" : `\`${text}\``;
}

/** A zone that must be there, which that of a card out of play is not. */
export function inPlay(value: Expression): Expression {
  const { type, span } = value;
  return type.is === "zone" && type.optional
    ? builtin("present", [value], { is: "zone", kind: type.kind }, span)
    : value;
}

/** The expression as a value of the wanted type, if it can be one. */
function converted(value: Expression, wanted: Type): Expression | undefined {
  const { type, span } = value;
  if (type.is === "unknown" || wanted.is === "unknown") return value;
  if (type.is === "none") return canBeNone(wanted) ? constant(noneOf(wanted), wanted, span) : undefined;
  if (type.is === "number" && wanted.is === "number")
    return type.optional && !wanted.optional ? builtin("present", [value], NUMBER, span) : value;
  if (type.is === "zone" && wanted.is === "zone" && type.kind === wanted.kind)
    return wanted.optional ? value : inPlay(value);
  if (wanted.is === "list" && isMany(type) && join(type, wanted)) {
    return type.is === "zone"
      ? builtin("cards", [inPlay(value)], wanted, span)
      : elementOf(type).is === "none"
        ? { ...value, type: wanted }
        : value;
  }
  return type.is === wanted.is && join(type, wanted) ? value : undefined;
}

function advice(value: Expression, wanted: Type): string {
  const text = textOf(value.span).length > 50 ? "…" : textOf(value.span);
  const { type } = value;
  if (type.is === "nothing") return "call it on a line of its own, or give it a `return`";
  if (value.is === "constant" && wanted.is === "truth" && type.is === "item")
    return `say what must be ${text}, as in \`${type.kind.id} is ${text}\``;
  if (value.is === "constant" && wanted.is === "truth") return "write `true` or `false`";
  if (value.is === "constant" && wanted.is === "number" && type.is === "truth") return "write a number, such as `1`";
  if (wanted.is === "truth" && isMany(type)) return `write \`${text} is not empty\``;
  if (wanted.is === "truth")
    return type.is === "number"
      ? `compare it with something, as in \`${text} > 0\``
      : `compare it with something, as in \`${text} is not none\``;
  if (wanted.is === "number" && isMany(type)) return `for how many there are, write \`count(${text})\``;
  if (wanted.is === "number" && type.is === "truth") return `write \`if ${text} then 1 else 0\``;
  if (wanted.is === "number" && type.is === "none") return "only an `optional number` can be none";
  if (wanted.is === "list" && !isMany(type) && join(type, wanted.of)) return `for a list of one, write \`[${text}]\``;
  if (isMany(type) && join(elementOf(type), wanted))
    return `pick one of them, as in \`first(${text})\`, or go through them with \`for each\``;
  if (wanted.is === "item" && wanted.kind.members[0])
    return `put ${describe(wanted)} here, such as \`${wanted.kind.members[0].id}\``;
  return `put ${describe(wanted)} here`;
}

export function fit(checker: Checker, value: Expression, wanted: Type): Expression {
  return (
    converted(value, wanted) ??
    checker.fail(
      value.span,
      value.is === "constant" && value.type.is === "truth"
        ? `${describe(wanted)} is needed here, not ${quoted(value)}`
        : `${quoted(value)} is ${describe(value.type)}, but ${describe(wanted)} is needed here`,
      advice(value, wanted),
    )
  );
}

/** A list or a zone, as a list. */
export function fitList(checker: Checker, value: Expression): Expression {
  if (value.type.is === "unknown") return broken(value.span);
  if (isMany(value.type)) return fit(checker, value, listOf(elementOf(value.type)));
  const hint =
    value.type.is === "number"
      ? `to count up to it, write \`1..${textOf(value.span)}\``
      : "put a zone, a list or a range here";
  return checker.fail(value.span, `${quoted(value)} is ${describe(value.type)}, but a list is needed here`, hint);
}

/** Words that no set lists are in the order of the rows that first use them, which sorting a sheet would change. */
export function reportUnordered(checker: Checker, { type, span }: Expression): void {
  const item = elementOf(type);
  if (item.is !== "item" || !checker.impliedSets.has(item.kind)) return;
  const { id, members } = item.kind;
  const example = `${id}: [${members
    .slice(0, 3)
    .map((member) => member.id)
    .join(", ")}${members.length > 3 ? ", …" : ""}]`;
  checker.fail(
    span,
    `nothing says which ${id} is the higher`,
    `list them under \`sets\`, lowest first: \`${example}\``,
  );
}

/** Something to rank by: a word, row, card, player or truth, and otherwise a number. */
export function fitOrdered(checker: Checker, value: Expression): Expression {
  reportUnordered(checker, value);
  return ["item", "player", "truth"].includes(value.type.is) ? value : fit(checker, value, NUMBER);
}

/** One value, or several, as a list. `none` is the empty list. */
export function fitSeveral(checker: Checker, value: Expression, item: Type): Expression {
  const type = listOf(item);
  if (isMany(value.type)) return fit(checker, value, type);
  const isNone =
    value.type.is === "none" ||
    (value.is === "constant" && item.is !== "number" && item.is !== "truth" && value.value === 0);
  return { is: "list", items: isNone ? [] : [fit(checker, value, item)], type, span: value.span };
}

/** The type that most of the values share, so that the odd one out is the one reported. */
export function commonType(types: readonly Type[]): Type | undefined {
  const groups: { type: Type; size: number }[] = [];
  const known = types.filter((type) => type.is !== "unknown");
  for (const type of known.filter((each) => each.is !== "none")) {
    const group = groups.find((each) => join(each.type, type));
    if (group) Object.assign(group, { type: join(group.type, type), size: group.size + 1 });
    else groups.push({ type, size: 1 });
  }
  const [best] = groups.toSorted((a, b) => b.size - a.size);
  const none = known.find((type) => type.is === "none");
  if (!best) return known.length < types.length ? { is: "unknown" } : none;
  return (none && join(best.type, none)) ?? best.type;
}
