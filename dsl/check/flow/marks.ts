import { isMark, type Variable, type Zone } from "../../model/game.ts";
import type { Expression, ExpressionOf, StatementOf } from "../../model/program.ts";
import type { Node } from "../../model/walk.ts";
import type { Span } from "../../source/spans.ts";
import { quotedList } from "../../source/wording.ts";
import type { Checker } from "../context/checker.ts";
import type { CardLocations } from "./card-locations.ts";

export type MarkSetting = StatementOf<"set"> & { target: ExpressionOf<"variable"> };

/** Whether a step puts a mark on a card, as against wiping one. */
export function setsMark(node: Node): node is MarkSetting {
  if (node.is !== "set" || node.target.is !== "variable" || !isMark(node.target.variable)) return false;
  return node.value.is !== "constant" || node.value.value !== 0;
}

/** For each step that sets a mark, the zones in which its card may lie. */
export function marksSetIn(
  nodes: readonly Node[],
  locations: CardLocations,
): { mark: Variable; zones: Set<Zone>; span: Span }[] {
  return nodes.filter(setsMark).map(({ target, span }) => ({
    mark: target.variable,
    zones: locations.anywhere(target.index[0] as Expression),
    span,
  }));
}

/** Reports a mark that is read only in zones where it is never set, and so has always been wiped on the way. */
export function reportWipedMarks(checker: Checker, locations: CardLocations, nodes: readonly Node[]): void {
  const settings = marksSetIn(nodes, locations);
  // `card.uses += 1` reads the mark only to set it.
  const isPartOfSetting = ({ span }: Expression, mark: Variable): boolean =>
    settings.some((set) => set.mark === mark && set.span.file === span.file && set.span.start === span.start);
  const targets = new Set<Node>(nodes.flatMap((node) => (node.is === "set" ? [node.target] : [])));
  for (const mark of checker.game.variables.filter(isMark)) {
    const own = settings.filter((set) => set.mark === mark);
    const reads = nodes
      .flatMap((node) => (node.is === "variable" && node.variable === mark && !targets.has(node) ? [node] : []))
      .filter((read) => !isPartOfSetting(read, mark))
      .map(({ index }) => locations.anywhere(index[0] as Expression));
    const [first] = own;
    if (!first || reads.length === 0 || [...own.map(({ zones }) => zones), ...reads].some(({ size }) => size === 0))
      continue;
    if (reads.some((zones) => own.some((set) => [...zones].some((zone) => set.zones.has(zone))))) continue;
    const names = (sets: Set<Zone>[]): string =>
      quotedList([...new Set(sets.flatMap((zones) => [...zones].map(({ id }) => id)))], "or");
    checker.fail(
      first.span,
      `\`${mark.id}\` is set on a card in ${names([first.zones])} and read only in ${names(reads)}, but a mark is wiped when its card changes zone`,
      "set it after the card has been moved there",
    );
  }
}
