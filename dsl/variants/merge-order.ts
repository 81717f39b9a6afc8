/** An entry that a variant puts `before` or `after` another. */
export interface Reordering {
  key: string;
  side: "before" | "after";
  anchor: string;
}

interface Link {
  key: string;
  before: Link;
  after: Link;
}

function insert(link: Link, before: Link, after: Link): void {
  Object.assign(link, { before, after });
  before.after = after.before = link;
}

/** The entries after each move in turn. They are linked in a ring, so that a thousand moves do not copy them a thousand times. */
export function reordered<Value>(entries: Map<string, Value>, moves: readonly Reordering[]): Map<string, Value> {
  const ends = { key: "" } as Link;
  insert(ends, ends, ends);
  const links = new Map([...entries.keys()].map((key) => [key, { ...ends, key }]));
  for (const link of links.values()) insert(link, ends.before, ends);
  for (const { key, side, anchor } of moves) {
    const [link, at] = [links.get(key), links.get(anchor)];
    if (!link || !at) continue;
    link.before.after = link.after;
    link.after.before = link.before;
    if (side === "before") insert(link, at.before, at);
    else insert(link, at, at.after);
  }
  const result = new Map<string, Value>();
  for (let link = ends.after; link !== ends; link = link.after) result.set(link.key, entries.get(link.key) as Value);
  return result;
}
