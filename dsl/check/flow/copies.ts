import { Constants } from "../../model/constants.ts";
import { type CheckedGame, type Column, isMark, type Kind, type Zone } from "../../model/game.ts";
import type { Expression, Local } from "../../model/program.ts";
import type { Node } from "../../model/walk.ts";
import { unlessAtFault } from "../../source/diagnostic.ts";
import { textOf } from "../../source/spans.ts";
import type { CardTest } from "../context/card-tests.ts";
import type { Checker } from "../context/checker.ts";
import { quoted } from "../context/coercion.ts";
import type { CardLocations } from "./card-locations.ts";
import { marksSetIn } from "./marks.ts";

/** The kinds of which some card has several copies, with some number of players. */
function kindsWithCopies({ counts, players }: CheckedGame): Set<Kind> {
  const tables = Array.from({ length: players.max - players.min + 1 }, (_, more) => new Constants(players.min + more));
  const repeats = ([kind, count]: [Kind, Column]): boolean =>
    tables.some((constants) => kind.members.some(({ value }) => Number(constants.cell(count, value)) > 1));
  // A count that cannot be worked out is reported with the components.
  return new Set(unlessAtFault(() => [...counts].filter(repeats).map(([kind]) => kind)));
}

function overlap(one: ReadonlySet<Zone>, other: ReadonlySet<Zone>): boolean {
  return [...one].some((zone) => other.has(zone));
}

function eitherReading({ card }: CardTest): { text: string; replacements: string[] } {
  const [very, alike] = ["this_copy", "any_copy"].map((name) => `${name}(${textOf(card.span)})`) as [string, string];
  return {
    text: `for that very card, write \`${very}\`; for any card like it, \`${alike}\``,
    replacements: [very, alike],
  };
}

/** `field - card` takes out the very card if it is there, which it is if it was picked from that one pile and has not moved. */
function isTakenFromItsZone({ node, card, others }: CardTest, locations: CardLocations): boolean {
  const { zones, later, keptIn } = locations.of(card);
  const [pile] = others.is === "builtin" && others.name === "cards" ? others.args : [];
  const isOnePile = pile?.is === "zone" && pile.index.length === 0 && zones.size === 1 && zones.has(pile.zone);
  return node.is === "builtin" && node.name === "without" && isOnePile && later.size === 0 && keptIn.size === 0;
}

/** Reports each comparison of cards that could mean the very card or one like it, where the two would differ. */
function reportUnclearTests(
  checker: Checker,
  locations: CardLocations,
  nodes: readonly Node[],
  copied: Set<Kind>,
): void {
  const marked = new Set(marksSetIn(nodes, locations).flatMap(({ zones }) => [...zones]));
  const looping = new Set<Local>(
    nodes.flatMap((node) => (node.is === "each" || node.is === "for" ? [node.local] : [])),
  );
  for (const test of checker.cardTests.all) {
    const { node, card, others } = test;
    const [one, other] = [locations.of(card), locations.of(others)];
    const [zone] = one.zones;
    if (node.isExact || !zone || other.zones.size === 0 || !copied.has(zone.holds)) continue;
    const meet = overlap(one.zones, other.zones);
    if (!meet && locations.liesNow(card) && locations.liesNow(others)) continue;
    const isMarked = overlap(one.zones, marked) || overlap(other.zones, marked);
    const [keeper] = meet ? [...one.keptIn, ...other.keptIn] : [];
    const isAnother = node.is === "compare" && node.operator === "is not" && meet;
    if (isMarked || keeper) {
      const message = `copies of a card can differ here, so ${quoted(card)} could mean that very card or any like it`;
      if (!isTakenFromItsZone(test, locations)) checker.fail(card.span, message, eitherReading(test));
    } else if (isAnother && [card, others].some((side) => side.is === "local" && looping.has(side.local))) {
      const message = `cards are compared by face, so this leaves out every copy of ${quoted(card)}`;
      checker.problems.warning(card.span, message, eitherReading(test));
    }
  }
}

/** The cards of which a step or formula uses more than the face. */
function usedAsCopies(node: Node): Expression[] {
  if (node.is === "variable") return isMark(node.variable) ? node.index : [];
  if (node.is === "move") return node.from ? [] : [node.cards];
  return node.is === "builtin" && node.name === "zone of" ? node.args : [];
}

/** Finds the zones in which copies that look alike are not, because of a hidden mark or of what the rules remember. */
function findToldApart(
  { game, cardTests }: Checker,
  locations: CardLocations,
  nodes: readonly Node[],
  copied: Set<Kind>,
): void {
  const compared = cardTests.all.flatMap(({ node, card, others }) =>
    node.isExact && !(node.is === "builtin" && node.name === "without") ? [card, others] : [],
  );
  const remembered = nodes.flatMap(usedAsCopies).filter((card) => locations.of(card).keptIn.size > 0);
  const marks = marksSetIn(nodes, locations);
  const apart = [
    ...compared.map((card) =>
      locations.of(card).keptIn.size > 0 ? locations.anywhere(card) : locations.of(card).zones,
    ),
    ...remembered.map((card) => locations.anywhere(card)),
    ...marks.filter(({ mark }) => mark.seenBy === "nobody").map(({ zones }) => zones),
  ];
  for (const zone of game.zones)
    zone.tellsCopiesApart = copied.has(zone.holds) && apart.some((zones) => zones.has(zone));
  for (const node of nodes) {
    if (node.is !== "choose" || !node.values) continue;
    const { options } = node.values;
    const zones = [...locations.anywhere(options)].filter(({ holds }) => copied.has(holds));
    const piles = zones.length > 1 || (zones.some(({ per }) => per.length > 0) && gathersPiles(options));
    if (zones.some((zone) => zone.tellsCopiesApart)) node.choice.copies = "each";
    else if (piles || zones.some((zone) => marks.some((set) => set.zones.has(zone)))) node.choice.copies = "unlike";
  }
}

/** Whether a list may put several piles together, as `player.field for each player` does. */
function gathersPiles(list: Expression): boolean {
  if (list.is === "each") return list.value.is !== "local" || gathersPiles(list.source);
  return !(list.is === "builtin" && list.args[0]?.type.is === "zone");
}

export function checkCopies(checker: Checker, locations: CardLocations, nodes: readonly Node[]): void {
  const copied = kindsWithCopies(checker.game);
  reportUnclearTests(checker, locations, nodes, copied);
  findToldApart(checker, locations, nodes, copied);
}
