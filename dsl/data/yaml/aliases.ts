import { type Alias, type Document, isAlias, isCollection, isPair, type Node, visit } from "yaml";

export function aliasTargets(document: Document): Map<Alias, Node | undefined> {
  const anchors = new Map<string, Node>();
  const targets = new Map<Alias, Node | undefined>();
  visit(document, {
    Node: (_, node) => {
      if (isAlias(node)) targets.set(node, anchors.get(node.source));
      else if (node.anchor) anchors.set(node.anchor, node);
    },
  });
  return targets;
}

/** How many values there are with every alias written out, which can be counted without writing any. */
export function sizeWrittenOut(document: Document, targets: ReadonlyMap<Alias, Node | undefined>): number {
  const sizes = new Map<unknown, number>();
  const sizeOf = (node: unknown): number => {
    // A target comes before its alias, so it has no size yet only if the alias is inside it.
    if (isAlias(node)) return targets.get(node) ? (sizes.get(targets.get(node)) ?? Number.POSITIVE_INFINITY) : 1;
    if (isPair(node)) {
      // A key is no value, but it may be marked for an alias.
      sizeOf(node.key);
      return sizeOf(node.value);
    }
    const items: unknown[] = isCollection(node) ? node.items : [];
    const size = items.reduce((sum: number, item) => sum + sizeOf(item), 1);
    sizes.set(node, size);
    return size;
  };
  return sizeOf(document.contents);
}
