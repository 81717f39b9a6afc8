import { groups } from "d3-array";
import type { FaceLine, Label } from "../../table/scene/model.ts";

/** A mark on words that a change overrules: what made it, and what it says. */
export interface Caveat {
  name: string;
  said: string[];
}

/** `key` names the same row or paragraph in every version of a game. */
export interface Row {
  key: string;
  labels: Label[];
  lines: FaceLine[];
  texts: string[];
  caveats?: Caveat[];
}

export type RulebookBlock =
  | { is: "heading"; level: 2 | 3 | 4; text: string }
  | {
      is: "paragraph" | "code";
      key: string;
      lead?: string;
      /** The variant that it comes from, where a caveat nearby refers to it. */
      from?: string;
      text: string;
      isGone?: boolean;
      caveats?: Caveat[];
      /** The cards that it sums up. */
      rows?: Row[];
    }
  /** A change that no description tells, as it is written. */
  | { is: "undescribed"; lead: string; text: string }
  /** A table with no `heads` is a plain list of things. */
  | { is: "table"; heads?: [first: string, last: string]; rows: Row[] };

export function lineInWords({ heading, values }: FaceLine): string {
  return values.length > 0 ? `${heading.text}: ${values.map(({ text }) => text).join(", ")}` : heading.text;
}

function sectionWithoutRepeats(section: readonly RulebookBlock[]): RulebookBlock[] {
  const read = new Set(section.flatMap((block) => (block.is === "paragraph" ? block.text : [])));
  const cited = new Set<string>();
  const isFresh = (text: string): boolean => {
    const isRead = read.has(text);
    (isRead ? cited : read).add(text);
    return !isRead;
  };
  const merged = (caveats: Caveat[] = []): Caveat[] =>
    groups(caveats, ({ name }) => name).map(([name, same]) => ({
      name,
      said: same.flatMap(({ said }) => said).filter(isFresh),
    }));
  return section
    .map((block): RulebookBlock => {
      if (block.is === "table")
        return { ...block, rows: block.rows.map((row) => ({ ...row, caveats: merged(row.caveats) })) };
      return block.is === "paragraph" ? { ...block, caveats: merged(block.caveats) } : block;
    })
    .map((block) => (block.is === "paragraph" && !cited.has(block.text) ? { ...block, from: undefined } : block));
}

/** A caveat quotes a change only if that cannot be read under the same heading, where it then bears its variant's name. */
export function withoutRepeats(blocks: readonly RulebookBlock[]): RulebookBlock[] {
  const sections: RulebookBlock[][] = [[]];
  for (const block of blocks) {
    if (block.is === "heading") sections.push([]);
    sections.at(-1)?.push(block);
  }
  return sections.flatMap(sectionWithoutRepeats);
}
