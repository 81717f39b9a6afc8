import { median } from "d3-array";
import type { Experiments } from "./experiments.ts";
import type { Group, Item } from "./groups.ts";
import type { Worth } from "./worths.ts";

/** A card, with what having one is worth, and how far that lies above the worth of cards of its cost. */
export interface Placed {
  item: Item;
  worth: Worth;
  cost: number;
  above: number;
}

export interface Line {
  slope: number;
  intercept: number;
}

/** Theil and Sen's, whose slope is the median of those between pairs of points, so that a few stray cards do not drag it their way. */
export function lineThrough(points: readonly { x: number; y: number }[], leastSlope = -Infinity): Line {
  const slopes = points.flatMap((one, at) =>
    points.slice(0, at).flatMap((other) => (one.x === other.x ? [] : (one.y - other.y) / (one.x - other.x))),
  );
  const slope = Math.max(leastSlope, median(slopes) ?? 0);
  return { slope, intercept: median(points, ({ x, y }) => y - slope * x) ?? 0 };
}

export function heightAbove({ slope, intercept }: Line, x: number, y: number): number {
  return y - slope * x - intercept;
}

/** What it is worth to take one, or to be dealt one. */
function worthOfOne({ is }: Group, item: Item, experiments: Experiments): Worth | undefined {
  return experiments.of(item)[is === "dealt" ? "deal" : "take"];
}

/** The group's cards that were measured, the furthest above the line first. Without costs, the line is level. */
export function placed(group: Group, experiments: Experiments): Placed[] {
  const cards = group.items.flatMap((item) => {
    const worth = worthOfOne(group, item, experiments);
    return worth && item.member ? [{ item, worth, cost: group.cost?.of(item.member) ?? 0 }] : [];
  });
  const line = lineThrough(
    cards.map(({ cost, worth }) => ({ x: cost, y: worth.value })),
    0,
  );
  return cards
    .map((card) => ({ ...card, above: heightAbove(line, card.cost, card.worth.value) }))
    .sort((a, b) => b.above - a.above);
}
