import type { Texts } from "../../workshop/authoring.ts";
import { differences, withChanges } from "../workspace/texts.ts";
import { type Draft, editsBetween, readDraft, toJson, withEdits } from "./formats.ts";
import { cleanMerge } from "./merge.ts";

function mergedTexts(base: Texts, mine: Texts, theirs: Texts): Texts | undefined {
  const changes: [string, string | undefined][] = [];
  for (const path of differences(base, theirs)) {
    const [older, own, other] = [base[path], mine[path], theirs[path]];
    const isOneSided = own === older || own === other;
    const isMergeable = own !== undefined && other !== undefined;
    const text = isOneSided ? other : isMergeable ? cleanMerge(older ?? "", own, other) : undefined;
    if (!isOneSided && text === undefined) return undefined;
    changes.push([path, text]);
  }
  return withChanges(mine, changes);
}

function merged(base: Draft | undefined, mine: Draft, theirs: Draft): Draft | undefined {
  // A draft of a bundled game leaves the files out while it has no edits.
  const files = mine.files ?? theirs.files ?? base?.files ?? {};
  const textsOf = (draft: Draft | undefined): Texts => (draft ? withEdits(draft.files ?? files, draft) : files);
  const texts = mergedTexts(textsOf(base), textsOf(mine), textsOf(theirs));
  if (!texts) return undefined;
  const before = base?.variants ?? [];
  const variants = new Set([
    ...mine.variants.filter((path) => theirs.variants.includes(path) || !before.includes(path)),
    ...theirs.variants.filter((path) => !before.includes(path)),
  ]);
  return {
    game: mine.game,
    files: mine.files ?? theirs.files,
    edits: editsBetween(files, texts),
    variants: [...variants],
    houseRule: mine.houseRule ?? theirs.houseRule,
  };
}

/** Two stored drafts' changes since `base` in one. Undefined if they overlap, or if any cannot be read. */
export function mergedDrafts(base: string | undefined, mine: string, theirs: string): string | undefined {
  const read = (json: string): Draft => readDraft(json, "a draft");
  try {
    const draft = merged(base === undefined ? undefined : read(base), read(mine), read(theirs));
    return draft && toJson(draft);
  } catch {
    return undefined;
  }
}
