import type { Problems } from "../../source/problems.ts";
import { type Data, type DataMap, field, itemsOf, wordOf, wordsOf } from "../yaml/data.ts";

/** A list after a variant's row of ticks. A tick says how things are to be, so it may repeat what is already so. */
export function withTicks(old: Data | undefined, patch: DataMap, problems: Problems): Data {
  const texts = (data: Data | undefined): Set<string | undefined> => new Set(wordsOf(data).map(({ text }) => text));
  const [present, removed] = [texts(old), texts(field(patch, "remove"))];
  for (const { text, span } of patch.unmarked ?? [])
    if (present.has(text))
      problems.warning(
        span,
        `this cell is empty, so \`${text}\` stays`,
        "write `no` to take it away, or `x` to keep it",
      );
  const kept = itemsOf(old).filter((item) => !removed.has(wordOf(item)?.text));
  const added = itemsOf(field(patch, "add")).filter((item) => !present.has(wordOf(item)?.text));
  if (old && added.length === 0 && kept.length === itemsOf(old).length) return old;
  return { is: "list", items: [...kept, ...added], span: patch.span, replaces: old };
}
