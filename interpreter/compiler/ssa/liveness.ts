import type { Node } from "./nodes.ts";
import { type Block, bodiesOf, readBy, type Statement } from "./statements.ts";

export interface Live {
  statements: Set<Statement>;
  nodes: Set<Node>;
}

function appendTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** What a piece of code needs in order to have its effects and to give `results`. Values from outside it are not counted. */
export function liveIn(body: readonly Statement[], results: Iterable<Node> = []): Live {
  const parents = new Map<Statement, Statement | undefined>();
  const sources = new Map<Node, [Statement, Node | undefined][]>();
  const leaving = new Map<Block, Statement[]>();
  const statements: Statement[] = [];
  const survey = (list: readonly Statement[], parent?: Statement): void => {
    for (const statement of list) {
      parents.set(statement, parent);
      if (statement.is === "bind") {
        sources.set(statement.node, [[statement, undefined]]);
        if (statement.node.acts) statements.push(statement);
      } else if (statement.is === "move") {
        for (const [variable, value] of statement.moves) appendTo(sources, variable, [statement, value]);
      } else if (statement.is === "store" && statement.only) {
        appendTo(sources, statement.only, [statement, undefined]);
      } else if (statement.is === "leave" && parents.has(statement.block)) {
        appendTo(leaving, statement.block, statement);
      } else if (["guard", "store", "return", "leave"].includes(statement.is)) {
        statements.push(statement);
      } else {
        for (const inner of bodiesOf(statement)) survey(inner, statement);
      }
    }
  };
  survey(body);

  const live: Live = { statements: new Set(), nodes: new Set() };
  const nodes = [...results];
  while (statements.length > 0 || nodes.length > 0) {
    for (let node = nodes.pop(); node; node = nodes.pop()) {
      const found = sources.get(node);
      if (!found || live.nodes.has(node)) continue;
      live.nodes.add(node);
      nodes.push(...node.args);
      if (node.reads) nodes.push(node.reads);
      for (const [statement, value] of found) {
        statements.push(statement);
        if (value) nodes.push(value);
      }
    }
    for (let statement = statements.pop(); statement; statement = statements.pop()) {
      if (live.statements.has(statement)) continue;
      live.statements.add(statement);
      nodes.push(...readBy(statement));
      const parent = parents.get(statement);
      if (parent) statements.push(parent);
      if (statement.is === "block") for (const each of leaving.get(statement) ?? []) statements.push(each);
    }
  }
  return live;
}
