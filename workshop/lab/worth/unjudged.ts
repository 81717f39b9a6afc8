import { boxedCardsOf } from "../../simulation/collectors/card-use.ts";
import type { Unjudged } from "../report/section.ts";
import { FEWEST_PEERS, type Judging, SHUNNED, SIZES, someCardMatters, standingAbove } from "./flaws.ts";
import { type Group, type Item, isOfCards } from "./groups.ts";
import { placed } from "./line.ts";
import { named } from "./wording.ts";
import { surely } from "./worths.ts";

export type Check = "overpowered" | "useless";

export function neither(reason: string): Unjudged<Check>[] {
  return [
    { check: "overpowered", reason },
    { check: "useless", reason },
  ];
}

/** Cards in the box that no experiment could reach. */
function unmet({ program }: Judging, groups: readonly Group[]): { label: string }[] {
  const met = new Set(groups.flatMap(({ items }) => items.map(({ id }) => id)));
  return boxedCardsOf(program).flatMap(({ card: { id } }) => (met.has(id) ? [] : { label: `\`${id}\`` }));
}

/** Those that may be too strong, for all that the experiments can say. */
function perhapsStrong(judging: Judging, group: Group): Item[] {
  const { experiments } = judging;
  const size = SIZES[group.is === "dealt" ? "dealt" : "taken"] * experiments.deviation;
  const apart = standingAbove(judging, group).map(({ item }) => item);
  return placed(group, experiments)
    .filter(({ item, worth, above }) => {
      const { adapt, forbid } = experiments.of(item);
      const mayBeNeeded = ((adapt ?? forbid)?.high ?? Infinity) >= SIZES.needed * experiments.deviation;
      if (group.is === "taken" && !mayBeNeeded) return false;
      if (apart.includes(item)) return group.is === "taken" && !adapt;
      const margin = worth.high - worth.value;
      return margin > size / 2 && above + margin >= size;
    })
    .map(({ item }) => item);
}

/** Those that are shunned, and may be worth nothing or a little. */
function perhapsUseless({ experiments, z }: Judging, { is, items }: Group): Item[] {
  return items.filter((item) => {
    const { forbid, take } = experiments.of(item);
    if (is !== "taken" || item.isGiven || item.chosen!.keenness >= SHUNNED || !forbid || !take) return false;
    const isVague = [forbid, take].some((worth) => surely(worth, z).high >= SIZES.nothing * experiments.deviation);
    return isVague && forbid.low <= 0 && take.low <= 0;
  });
}

export function unjudgedIn(judging: Judging, groups: readonly Group[]): Unjudged<Check>[] {
  const { experiments } = judging;
  const compared = groups.filter((group) => isOfCards(group) && group.items.length >= FEWEST_PEERS);
  const untried = groups
    .flatMap(({ items }) => items)
    .filter((item) => Object.keys(experiments.of(item)).length === 0 && !experiments.endless.has(item));
  const reasons: [Check, { label: string }[], (names: string) => string][] = [
    ["overpowered", untried, (names) => `The games were too few to try ${names}.`],
    [
      "overpowered",
      [...experiments.endless],
      (names) => `Games went wrong or did not end when a player was made to take or to go without ${names}.`,
    ],
    [
      "overpowered",
      compared.flatMap((group) => perhapsStrong(judging, group)),
      (names) => `The games or the trainings differ too much to rule it out for ${names}.`,
    ],
    [
      "useless",
      compared.filter((group) => someCardMatters(judging, group)).flatMap((group) => perhapsUseless(judging, group)),
      (names) => `Practised players seldom take ${names}, but the games cannot tell whether they are right.`,
    ],
    [
      "useless",
      compared
        .filter((group) => group.is === "taken" && !someCardMatters(judging, group))
        .map(({ where }) => ({ label: `\`${where}\`` })),
      (names) => `No card at ${names} is seen to be worth much, so none can be singled out.`,
    ],
    [
      "useless",
      unmet(judging, groups),
      (names) => `No practised player could choose ${names}, or be dealt one by luck.`,
    ],
  ];
  return reasons.flatMap(([check, items, say]) => (items.length > 0 ? [{ check, reason: say(named(items)) }] : []));
}
