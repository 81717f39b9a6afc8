import { max, median, min, pairs, quantile } from "d3-array";
import type { Member } from "../../../dsl/model.ts";
import type { Program } from "../../../interpreter/runtime.ts";
import { agreement, RANKED, scalesOf } from "./columns.ts";
import type { Experiments } from "./experiments.ts";
import { type Group, isOfCards } from "./groups.ts";
import { type Placed, placed } from "./line.ts";
import { surely, type Worth } from "./worths.ts";

/** In standard deviations of a player's aim. Where one of two players wins, 0.1 is 5 points of winning. */
export const SIZES = {
  /** How far above the line a card that is too strong lies: one that anybody may take, and one that is dealt. */
  taken: 0.15,
  dealt: 0.4,
  /** What a player who has practised without it still loses. */
  needed: 0.25,
  /** What they lose without a card that crowds out all the others. */
  vital: 0.4,
  /** What makes no difference that a table would notice, and what does. */
  nothing: 0.05,
  something: 0.1,
};

/** Fewer cards than this are each one of a kind. */
export const FEWEST_PEERS = 4;
/** At most one card in so many stands apart. Any more are a class of cards, such as the trumps. */
const ONE_IN = 6;
/** A useless card is taken less than this share as often as random play takes it. */
export const SHUNNED = 0.5;
/** A card that is too strong is as good as this share of those that cost as much or more. */
const BEATEN = 0.75;

export interface Judging {
  program: Program;
  experiments: Experiments;
  /** How many standard errors make a thing sure. */
  z: number;
}

export interface Flaw extends Placed {
  is: "strong" | "useless";
}

type Side = 1 | -1;

/**
 * For a card at one end of a scale that ranks the cards: whether it is a `step` from the next, as an ace or a deuce is, or a
 * `leap` of more than twice the widest other step.
 */
function lastRung(
  { program }: Judging,
  { kind }: Group,
  cards: readonly Placed[],
  card: Placed,
  side: Side,
): "step" | "leap" | undefined {
  const points = cards.map(({ item, worth }) => ({ member: item.member!, worth: worth.value }));
  const ends = scalesOf(program, kind!).flatMap((scale) => {
    const slope = agreement(scale, points) * side;
    const outwards = (member: Member): number => Math.sign(slope) * scale.of(member);
    const rungs = [...new Set(points.map(({ member }) => outwards(member)))].sort((a, b) => b - a);
    if (Math.abs(slope) < RANKED || outwards(card.item.member!) !== rungs[0]) return [];
    const [last = 0, ...steps] = pairs(rungs, (a, b) => a - b);
    return last <= 2 * Math.max(...steps) ? "step" : "leap";
  });
  return (["step", "leap"] as const).find((end) => ends.includes(end));
}

/**
 * The few cards beyond a gap, at one end of the group: at least `size` from the line, surely beyond the next card, and further
 * from that than it is from the middle.
 */
function outliers({ experiments, z }: Judging, cards: readonly Placed[], side: Side, size: number): Placed[] {
  const ordered = side > 0 ? cards : cards.toReversed();
  for (let count = Math.ceil(cards.length / ONE_IN); count > 0; count--) {
    const [apart, rest] = [ordered.slice(0, count), ordered.slice(count).map(({ above }) => side * above)];
    const [next = Infinity] = rest;
    const isApart = ({ above, worth }: Placed): boolean =>
      side * above >= size * experiments.deviation &&
      side * above - next >= Math.max(next - median(rest)!, worth.value - surely(worth, z).low);
    if (apart.every(isApart)) return apart;
  }
  return [];
}

/** Far better than its cost, or than the cards beside it, and no worse than most that cost as much or more. */
export function standingAbove(judging: Judging, group: Group): Placed[] {
  const cards = placed(group, judging.experiments);
  if (cards.length < FEWEST_PEERS) return [];
  const dearest = cards.filter(({ cost }) => cost === max(cards, (each) => each.cost));
  // The one card that costs most is what players save up for.
  const peers = dearest.length === 1 ? cards.filter((card) => card !== dearest[0]) : cards;
  const apart = outliers(judging, peers, 1, group.is === "dealt" ? SIZES.dealt : SIZES.taken);
  return apart.filter((card) => {
    if (!group.cost) return lastRung(judging, group, cards, card, 1) !== "step";
    const dearer = cards.filter((other) => !apart.includes(other) && other.cost >= card.cost);
    return card.worth.value >= (quantile(dearer, BEATEN, ({ worth }) => worth.value) ?? Infinity);
  });
}

/**
 * A card that players surely need twice as much as any other, while they shun the dearest. Where one card is all that
 * counts, what a single copy of the others is worth can vary too much between trainings for any to stand above the line.
 */
function crowdingOut({ experiments, z }: Judging, group: Group): Placed[] {
  const cards = placed(group, experiments);
  const dearest = cards.filter(({ cost }) => cost === max(cards, (each) => each.cost));
  const areShunned = dearest.every(({ item }) => item.chosen !== undefined && item.chosen.keenness < SHUNNED);
  if (group.is !== "taken" || !group.cost || cards.length < FEWEST_PEERS || !areShunned) return [];
  return cards.filter((card) => {
    const { adapt } = experiments.of(card.item);
    const least = adapt ? surely(adapt, z).low : -Infinity;
    const isFarLess = ({ item }: Placed): boolean => {
      const { forbid, adapt: loss = forbid } = experiments.of(item);
      return loss !== undefined && 2 * loss.value <= least && loss.high < least;
    };
    const others = cards.filter((other) => other !== card);
    return least >= SIZES.vital * experiments.deviation && !dearest.includes(card) && others.every(isFarLess);
  });
}

function tooStrong(judging: Judging, group: Group): Placed[] {
  const { experiments, z } = judging;
  const needed = SIZES.needed * experiments.deviation;
  const apart = standingAbove(judging, group).filter(({ item }) => {
    const { adapt } = experiments.of(item);
    return group.is === "dealt" || (adapt !== undefined && adapt.value >= needed && surely(adapt, z).low >= needed / 2);
  });
  return apart.length > 0 ? apart : crowdingOut(judging, group);
}

/** Where none does, that is the flaw, and no one card is to blame. */
export function someCardMatters({ experiments }: Judging, { is, items }: Group): boolean {
  return items.some((item) => {
    const { deal, adapt, forbid } = experiments.of(item);
    return ((is === "dealt" ? deal : (adapt ?? forbid))?.low ?? 0) >= SIZES.something * experiments.deviation;
  });
}

/** Players shun it, lose nothing without it, and gain nothing by it, or far less than by its like. Other cards do matter. */
function useless(judging: Judging, group: Group): Placed[] {
  const { experiments, z } = judging;
  const cards = placed(group, experiments);
  const size = (name: keyof typeof SIZES): number => SIZES[name] * experiments.deviation;
  const isNothing = (worth?: Worth): boolean =>
    worth !== undefined && worth.low <= 0 && surely(worth, z).high < size("nothing");
  if (cards.length < FEWEST_PEERS || !someCardMatters(judging, group)) return [];
  const below = outliers(judging, cards, -1, SIZES.nothing);
  return cards.filter((card) => {
    const { chosen, isGiven } = card.item;
    const { forbid, take } = experiments.of(card.item);
    if (!chosen || isGiven || !isNothing(forbid)) return false;
    const canPass = chosen.choice.words.some(({ verb }) => verb);
    const isIdle = canPass && isNothing(take);
    const isWorst = card.worth.value === min(cards, ({ worth }) => worth.value) && surely(card.worth, z).high < 0;
    if (group.is === "dealt") return isIdle && isWorst && take!.value > -size("needed");
    const rung = group.cost ? undefined : lastRung(judging, group, cards, card, -1);
    const isFarBelow = rung === "leap" ? isWorst : rung !== "step" && below.includes(card);
    return chosen.keenness < SHUNNED && (isIdle || isFarBelow);
  });
}

export function flawsIn(judging: Judging, group: Group): Flaw[] {
  if (!isOfCards(group)) return [];
  return [
    ...tooStrong(judging, group).map((card): Flaw => ({ ...card, is: "strong" })),
    ...useless(judging, group).map((card): Flaw => ({ ...card, is: "useless" })),
  ];
}
