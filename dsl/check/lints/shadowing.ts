import { describe, type Type } from "../../model/types.ts";
import type { Name } from "../../source/spans.ts";
import type { Scope } from "../context/scope.ts";

/** A variable or zone that is used by its name alone. One that a later variant adds is unknown to the text at `name`. */
function isSharedName({ checker }: Scope, { text, span }: Name): boolean {
  const stored = (checker.variables.get(text) ?? checker.zones.get(text))?.get();
  return stored?.per.length === 0 && checker.layerOf(stored.span.file) <= checker.layerOf(span.file);
}

export function reportLetShadowing(name: Name, scope: Scope): void {
  if (!scope.find(name.text) && !isSharedName(scope, name)) return;
  scope.checker.fail(
    name.span,
    `there is already something called \`${name.text}\` here`,
    "to change it, leave out the `let`; otherwise pick another name",
  );
}

/** A loop or a choice makes a new name, though it reads as if it set the variable that has that name. */
export function reportStepShadowing(name: Name, scope: Scope): void {
  if (!scope.isLet(name.text) && (scope.find(name.text) || !isSharedName(scope, name))) return;
  const other = `new_${name.text}`;
  scope.checker.fail(
    name.span,
    `there is already something called \`${name.text}\` here, and this would not change it`,
    `use another name, such as \`${other}\`, and then write \`${name.text} = ${other}\``,
  );
}

/** `for each rose in hand` reads as if it took only the roses. */
export function reportMemberShadowing(name: Name, item: Type, scope: Scope): void {
  if (item.is !== "item" || !item.kind.byId.has(name.text) || item.kind.id === name.text) return;
  const { id, byId } = item.kind;
  const { checker } = scope;
  if (checker.layerOf((byId.get(name.text) ?? name).span.file) > checker.layerOf(name.span.file)) return;
  checker.fail(
    name.span,
    `\`${name.text}\` is already ${describe(item)}, so it cannot stand for any ${id} here`,
    `call it \`${id}\`; to take only that one, add \`where ${id} is ${name.text}\``,
  );
}
