import { reviseTexts } from "./languages.ts";
import type { Layer } from "./layers.ts";
import type { HookDeclaration } from "./syntax/tree.ts";

/** `after_eliminate`, or `instead_of_turn_card` for a hook on a choice. A second of the same name gets `_2`. */
function hookName({ is, name }: HookDeclaration): string {
  return `${is} ${name.text}`.replace(/[ .]/g, "_");
}

function hooksOf({ declarations }: Layer): HookDeclaration[] {
  return declarations.filter(
    (each): each is HookDeclaration => each.is === "before" || each.is === "after" || each.is === "instead of",
  );
}

/**
 * A variant's `texts` name its hooks as if no other variant were there. Where one stacked earlier has hooked the same
 * rule, these are renumbered, so that `after_eliminate` goes on meaning the variant's own.
 */
export function renumberHookTexts(layers: readonly Layer[]): void {
  const earlier = new Map<string, number>();
  for (const layer of layers) {
    const [own, renamed] = [new Map<string, number>(), new Map<string, string>()];
    for (const name of hooksOf(layer).map(hookName)) {
      const nth = (count: number): string => (count > 1 ? `${name}_${count}` : name);
      own.set(name, (own.get(name) ?? 0) + 1);
      earlier.set(name, (earlier.get(name) ?? 0) + 1);
      renamed.set(nth(own.get(name) ?? 1), nth(earlier.get(name) ?? 1));
    }
    for (const document of layer.documents) {
      reviseTexts(document, (entry) => {
        const text = entry.key.text.replace(/^[^.]+/, (head) => renamed.get(head) ?? head);
        return { ...entry, key: { ...entry.key, text } };
      });
    }
  }
}
