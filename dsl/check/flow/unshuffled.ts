import type { Zone } from "../../model/game.ts";
import { type Routine, zonesMeantBy } from "../../model/program.ts";
import { type Node, nodesIn } from "../../model/walk.ts";
import type { Span } from "../../source/spans.ts";
import type { Checker } from "../context/checker.ts";

const FROM_AN_END = ["top", "bottom", "tops", "bottoms", "dealt", "draw"];

/** The steps and formulas of the game in the order in which they first run. */
function inRunningOrder(main: Routine): Node[] {
  const [order, entered, waiting] = [[] as Node[], new Set([main]), nodesIn(main.body).reverse()];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    order.push(node);
    if (node.is !== "call" || entered.has(node.routine)) continue;
    entered.add(node.routine);
    for (const inner of nodesIn(node.routine.body).reverse()) waiting.push(inner);
  }
  return order;
}

/** Warns of a face-down deck that is dealt from as it was listed. `isMixed` says whether its order could matter. */
export function reportUnshuffled({ game, problems }: Checker, main: Routine, isMixed: (zone: Zone) => boolean): void {
  const unshuffled = new Set(game.zones.filter((zone) => zone.seenBy === "nobody" && zone.start && !zone.isInOrder));
  const shuffled = new Set<Zone>();
  const dealt = new Map<Zone, Span>();
  for (const node of inRunningOrder(main)) {
    if (node.is === "shuffle") for (const zone of zonesMeantBy(node.zone, game)) shuffled.add(zone);
    const [from] = node.is === "builtin" && FROM_AN_END.includes(node.name) ? node.args : [];
    if (from?.is === "zone" && !shuffled.has(from.zone) && unshuffled.delete(from.zone))
      dealt.set(from.zone, node.span);
  }
  for (const [zone, span] of [...dealt].filter(([each]) => isMixed(each)))
    problems.warning(
      span,
      `\`${zone.id}\` ${shuffled.has(zone) ? "has not been shuffled yet" : "is never shuffled"}, so every game gets the same cards here`,
      `\`shuffle\` it first; if its cards are meant to come as they are listed, give the zone \`in_order: true\``,
    );
}
