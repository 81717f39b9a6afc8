import { batch, computed } from "@preact/signals";
import { fileName } from "../../dsl/source.ts";
import { variantsAmong } from "./games.ts";
import { edited, houseRule, isReadOnly, openFile, original, setRules } from "./state.ts";

export const offeredVariants = computed(() => variantsAmong({ ...original.value, texts: edited.value.texts }));

/** The variants that had the pencil when they were switched off. */
const putAside = new Set<string>();

/** Whether tweaks may go into a variant unasked. One that came with the game is somebody else's work. */
function isHouseRule(path: string): boolean {
  const isNamedSo = /^house-rule(?:-\d+)?\.yaml$/.test(fileName(path));
  return !isReadOnly(path) && (isNamedSo || putAside.has(path) || !Object.hasOwn(original.peek().texts, path));
}

/** A variant goes on top of the stack, but under a house rule that is there, so that tweaks keep the last word. */
export function switchOn(path: string): void {
  const { texts, variants } = edited.peek();
  const isUnder = variants.length > 0 && variants.at(-1) === houseRule.peek();
  batch(() => {
    setRules(texts, variants.toSpliced(variants.length - Number(isUnder), 0, path));
    if (isHouseRule(path)) houseRule.value ??= path;
  });
}

export function switchOff(path: string): void {
  const { texts, variants } = edited.peek();
  if (path === houseRule.peek()) putAside.add(path);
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
