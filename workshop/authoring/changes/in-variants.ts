import { canonicalValue, field, readYaml } from "../../../dsl/data.ts";
import { Problems, sourceFile, textOf } from "../../../dsl/source.ts";
import { type Change, verbFor } from "./change.ts";

/** A variant as it stands on one side of a comparison. */
export interface VariantText {
  id: string;
  file: string;
  text: string;
}

/** What differs under a variant, less what differs in the same way without it. */
export function changesBeyond(underVariant: readonly Change[], inGame: readonly Change[]): Change[] {
  const keyOf = ({ path, words, lines }: Change): string => JSON.stringify([path, words, lines]);
  const known = new Set(inGame.map(keyOf));
  return underVariant.filter((change) => !known.has(keyOf(change)));
}

/** A variant's `name`, `about` and `by` are its own, and no part of the merged game. */
export function changesInHeading(before: VariantText, after: VariantText): Change[] {
  const [was, is] = [before, after].map(({ file, text }) => readYaml(sourceFile(file, text), new Problems()));
  return ["name", "about", "by"].flatMap((key): Change[] => {
    const [earlier, later] = [was, is].map((data) => field(data, key));
    if ((earlier && canonicalValue(earlier)) === (later && canonicalValue(later))) return [];
    const [old = null, now = null] = [earlier, later].map((data) => data && textOf(data.span));
    const words = `Variant ${after.id}: its ${key} is reworded`;
    return [{ path: `variants.${after.id}.${key}`, before: old, after: now, words, topic: "wording" }];
  });
}

/** One line for a whole variant, to stand among a game's own changes. `before` and `after` hold its file. */
export function changeOfVariant(
  before: VariantText | undefined,
  after: VariantText | undefined,
  topic: Change["topic"],
): Change {
  const { id = "" } = after ?? before ?? {};
  return {
    path: `variants.${id}`,
    before: before?.text ?? null,
    after: after?.text ?? null,
    words: `${verbFor(before, after)} variant: ${id}${before && before.id !== id ? `, which was called ${before.id}` : ""}`,
    topic,
    ...(after && { place: { file: after.file, line: 1 } }),
  };
}
