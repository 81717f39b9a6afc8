import { type Expression, partsOf, type Statement } from "../../dsl/program.ts";

export type Node = Statement | Expression;

function insideStatement(step: Statement): (Node | undefined)[] {
  switch (step.is) {
    case "broken":
    case "break":
    case "fail":
    case "note":
      return [];
    case "let":
    case "do":
    case "return":
      return [step.value];
    case "set":
      return [step.target, step.value];
    case "if":
      return [step.condition, ...step.body, ...step.otherwise];
    case "cases":
      return [step.on, ...step.cases.flatMap(({ body }) => body)];
    case "for":
      return [step.source, ...step.body];
    case "while":
      return [step.condition, ...step.body];
    case "end":
      return [step.winners];
    case "move":
      return [step.cards, step.from, step.to, typeof step.place === "string" ? undefined : step.place];
    case "shuffle":
      return [step.zone];
    case "show":
      return [step.cards, step.audience];
    case "say":
      return [...step.text.args, step.audience];
    case "choose":
      return [
        step.together?.players,
        step.chooser,
        step.values?.options,
        step.seenBy,
        ...step.prompt,
        ...(step.label?.args ?? []),
        ...step.words.flatMap(({ when, body }) => [when, ...body]),
        ...(step.together?.rest ?? []),
      ];
  }
}

/** Every step and formula in these, as they are written, without going into what they call. */
export function nodesIn(nodes: readonly Node[]): Node[] {
  return nodes.flatMap((node) => {
    const inside = "type" in node ? partsOf(node) : insideStatement(node).filter((part) => part !== undefined);
    return [node, ...nodesIn(inside)];
  });
}
