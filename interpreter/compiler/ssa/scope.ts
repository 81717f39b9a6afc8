import type { Node } from "./nodes.ts";

export type ScopeSize = [nodes: number, facts: number];

/** What has been worked out, and what is known to hold, on the way to a place in the code. */
export class Scope {
  private readonly nodes = new Map<string, Node>();
  private readonly facts = new Map<Node, Node>();

  constructor(readonly outer?: Scope) {}

  find(key: string): Node | undefined {
    let found = this.nodes.get(key);
    for (let scope = this.outer; scope && !found; scope = scope.outer) found = scope.nodes.get(key);
    return found;
  }

  remember(key: string, node: Node): void {
    this.nodes.set(key, node);
  }

  /** The same value, with the narrowest bounds that are known here. */
  best(node: Node): Node {
    if (!node.hasFacts) return node;
    let found = this.facts.get(node);
    for (let scope = this.outer; scope && !found; scope = scope.outer) found = scope.facts.get(node);
    return found ? this.best(found) : node;
  }

  learn(node: Node, better: Node): void {
    if (better === node) return;
    node.hasFacts = true;
    this.facts.set(node, better);
  }

  /** Marks how much is known so far. */
  get size(): ScopeSize {
    return [this.nodes.size, this.facts.size];
  }

  /** For when the code of an inner scope, or its first part, turns out to lie on every way on. */
  absorb(inner: Scope, [nodes, facts] = inner.size): void {
    let left = nodes;
    for (const [key, node] of inner.nodes) if (left-- > 0) this.nodes.set(key, node);
    left = facts;
    for (const [node, better] of inner.facts) if (left-- > 0) this.facts.set(node, better);
  }
}
