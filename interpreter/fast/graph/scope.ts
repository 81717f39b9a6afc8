import type { Node } from "./nodes.ts";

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
    let found = this.facts.get(node);
    for (let scope = this.outer; scope && !found; scope = scope.outer) found = scope.facts.get(node);
    return found ? this.best(found) : node;
  }

  learn(node: Node, better: Node): void {
    if (better !== node) this.facts.set(node, better);
  }

  /** For when the code of an inner scope turns out to be the only way on. */
  absorb(inner: Scope): void {
    for (const [key, node] of inner.nodes) this.nodes.set(key, node);
    for (const [node, better] of inner.facts) this.facts.set(node, better);
  }
}
