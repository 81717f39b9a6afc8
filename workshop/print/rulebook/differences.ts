import { lineInWords, type RulebookBlock } from "../text/blocks.ts";

/** One thing that reads differently in two rulebooks. With no `now` it is gone, and with no `was` it is new. */
export interface PrintDifference {
  key: string;
  /** The card or row, or the heading that a paragraph stands under. */
  subject: string;
  was?: string;
  now?: string;
}

interface Entry {
  subject: string;
  facts: string[];
}

function entriesOf(blocks: readonly RulebookBlock[]): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  let heading = "";
  for (const block of blocks) {
    if (block.is === "heading") heading = block.text;
    else if (block.is === "undescribed") continue;
    else if (block.is !== "table") entries.set(block.key, { subject: block.lead || heading, facts: [block.text] });
    else
      for (const { key, labels, lines, texts } of block.rows) {
        const facts = [...lines.map((line) => `${lineInWords(line).replace(/\.$/, "")}.`), ...texts];
        const subject = labels.map(({ text }) => text).join(", ") || heading;
        entries.set(key, { subject, facts });
      }
  }
  return entries;
}

/** Where one book sums up a pack in a sentence and the other lists its cards, the two are compared card by card. */
function alike(blocks: readonly RulebookBlock[], others: readonly RulebookBlock[]): RulebookBlock[] {
  const listed = new Set(others.flatMap((block) => (block.is === "table" ? block.rows.map(({ key }) => key) : [])));
  return blocks.map((block) =>
    block.is === "paragraph" && block.rows?.some(({ key }) => listed.has(key))
      ? { is: "table", rows: block.rows }
      : block,
  );
}

/** Of a card or row, only the statements that differ are given. */
export function differencesBetween(
  before: readonly RulebookBlock[],
  after: readonly RulebookBlock[],
): PrintDifference[] {
  const [old, current] = [entriesOf(alike(before, after)), entriesOf(alike(after, before))];
  return [...new Set([...current.keys(), ...old.keys()])].flatMap((key) => {
    const [a, b] = [old.get(key), current.get(key)];
    const isRenamed = a && b && !key.startsWith("rules.") && a.subject !== b.subject;
    const only = (entry?: Entry, other?: Entry): string | undefined =>
      entry &&
      [...(isRenamed ? [`${entry.subject}.`] : []), ...entry.facts.filter((text) => !other?.facts.includes(text))].join(
        " ",
      );
    const [was, now] = [only(a, b), only(b, a)];
    return was === now ? [] : [{ key, subject: (b ?? a)?.subject ?? "", was, now }];
  });
}

/** The new rulebook, with each paragraph that it has lost put back, to be struck out, after the one that it followed. */
export function withGoneParagraphs(before: readonly RulebookBlock[], after: readonly RulebookBlock[]): RulebookBlock[] {
  const keyOf = (block: RulebookBlock): string =>
    block.is === "heading" ? block.text : "key" in block ? block.key : "";
  const blocks = [...after];
  let place = 0;
  for (const block of before.filter(keyOf)) {
    const found = blocks.findIndex((each) => keyOf(each) === keyOf(block));
    if (found >= 0) place = found + 1;
    else if (block.is === "paragraph" && block.key.startsWith("rules."))
      blocks.splice(place++, 0, { ...block, isGone: true });
  }
  return blocks;
}
