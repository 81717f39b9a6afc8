import type { HookDeclaration, OptionDeclaration } from "../syntax/tree.ts";
import type { Layer } from "./layers.ts";
import { reviseTexts } from "./translations.ts";

type Hook = HookDeclaration | OptionDeclaration;

/** `after_eliminate`, or on a choice `instead_of_turn_card` or `forbid_turn_card`. A second of the same name gets `_2`. */
export function hookName(hook: Hook): string {
  return `${hook.is} ${("choice" in hook ? hook.choice : hook.name).text}`.replace(/[ .]/g, "_");
}

function hooksOf({ declarations }: Layer): Hook[] {
  return declarations.filter((each): each is Hook => !("replaces" in each) && each.is !== "remove");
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
