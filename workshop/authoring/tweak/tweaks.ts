import { type Written, withChanges } from "../../../dsl/data.ts";
import { type CellValue, type GridCell, isFormula, sameValue, valueText } from "./grid.ts";
import type { FileChange } from "./revision.ts";

export interface Tweak {
  cell: GridCell;
  value: CellValue;
}

/**
 * A list with a word put in or taken out. Words that lie beneath, or in the base, go back to their old places,
 * so that ticking a box twice changes nothing.
 */
export function ticked(cell: GridCell, word: string, isOn: boolean): string[] {
  const list = Array.isArray(cell.value) ? cell.value : [];
  if (list.includes(word) === isOn) return list;
  if (!isOn) return list.filter((each) => each !== word);
  const old = [cell.beneath, cell.base].filter((each) => Array.isArray(each)).find((each) => each.includes(word));
  if (!old) return [...list, word];
  const before = old.slice(0, old.indexOf(word));
  return list.toSpliced(list.findLastIndex((each) => before.includes(each)) + 1, 0, word);
}

/** `add` and `remove` where some of the list stays, since that says what changed and stacks with other variants. */
function listChange(list: string[], beneath: string[]): Written {
  const kept = beneath.filter((word) => list.includes(word));
  const add = list.filter((word) => !beneath.includes(word));
  const remove = [...new Set(beneath.filter((word) => !list.includes(word)))];
  if (kept.length === 0 || !sameValue([...kept, ...add], list)) return list;
  return { ...(add.length > 0 && { add }), ...(remove.length > 0 && { remove }) };
}

export function writtenFor({ cell: { beneath, canPatch, type, wording }, value }: Tweak): Written | undefined {
  if (wording) {
    const texts = { ...(value !== beneath && { [wording.language]: valueText(value) }), ...wording.others };
    return Object.keys(texts).length > 0 ? texts : undefined;
  }
  if (sameValue(value, beneath)) return undefined;
  if (isFormula(value)) return value.formula || "none";
  const shared = "options" in type ? type.options.filter(({ inFull }) => inFull) : [];
  const spelt = (word: string): string => shared.find(({ id }) => id === word)?.inFull ?? word;
  if (typeof value === "string") return spelt(value);
  if (Array.isArray(value) && shared.length > 0) return value.map(spelt);
  const isPatch = type.is === "words" && canPatch && Array.isArray(value) && Array.isArray(beneath);
  return isPatch ? listChange(value, beneath) : value;
}

/** What a tweak writes. One that sets a cell to what lies beneath takes its entry out. */
export function changeFor(tweak: Tweak): FileChange {
  const { file, path, keeps } = tweak.cell;
  return { file, path, keeps, value: writtenFor(tweak) };
}

/** A house rule's text with the tweaks in it. Throws as `withChanges` does. */
export function withTweaks(text: string, tweaks: readonly Tweak[]): string {
  return withChanges(text, tweaks.map(changeFor));
}
