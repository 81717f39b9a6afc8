import { batch, computed } from "@preact/signals";
import { variantsAmong } from "./games.ts";
import { edited, houseRule, isReadOnly, openFile, original, setRules } from "./state.ts";

export const offeredVariants = computed(() => variantsAmong({ ...original.value, texts: edited.value.texts }));

/** A variant goes on top of the stack, but under a house rule that is there, so that tweaks keep the last word. */
export function switchOn(path: string): void {
  const { texts, variants } = edited.peek();
  const isUnder = variants.length > 0 && variants.at(-1) === houseRule.peek();
  batch(() => {
    setRules(texts, variants.toSpliced(variants.length - Number(isUnder), 0, path));
    if (!Object.hasOwn(original.peek().texts, path)) houseRule.value ??= path;
  });
}

export function switchOff(path: string): void {
  const { texts, variants } = edited.peek();
  setRules(
    texts,
    variants.filter((each) => each !== path),
  );
}

export function moveVariant(path: string, by: -1 | 1): void {
  const { texts, variants } = edited.peek();
  const to = Math.max(0, variants.indexOf(path) + by);
  setRules(texts, variants.filter((each) => each !== path).toSpliced(to, 0, path));
}

/** Opens a variant that is on, and has tweaks go into it. */
export function workOn(path: string): void {
  batch(() => {
    openFile.value = path;
    if (!isReadOnly(path)) houseRule.value = path;
  });
}
