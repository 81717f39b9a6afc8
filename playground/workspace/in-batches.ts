/** A browser fails requests of which too many are waiting, and one at a time spends most of its time waiting. */
const AT_ONCE = 16;

/** Does the work for each item, several at a time. The results are in the items' order. */
export async function inBatches<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let at = 0; at < items.length; at += AT_ONCE)
    results.push(...(await Promise.all(items.slice(at, at + AT_ONCE).map(work))));
  return results;
}
