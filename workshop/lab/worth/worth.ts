import { sum } from "d3-array";
import { rulePlace } from "../../../interpreter/view.ts";
import {
  type Finding,
  gameToWatch,
  type Section,
  type SectionContext,
  type SectionResult,
  strictZ,
  WEIGHT,
} from "../report/section.ts";
import { Experiments, type Look, survey, type Wanted } from "./experiments.ts";
import { FEWEST_PEERS, type Flaw, flawsIn, type Judging, SIZES, standingAbove } from "./flaws.ts";
import { type Group, groupsOf, type Item, isOfCards } from "./groups.ts";
import { placed } from "./line.ts";
import { type Check, neither, unjudgedIn } from "./unjudged.ts";
import { named, Wording } from "./wording.ts";
import type { Way } from "./worths.ts";

const SCREENING: Look = { doing: "Trying each card", decisions: 30e6, players: 16_000, first: 0 };
const CLOSELY: Look = { doing: "Trying the cards that stand out", decisions: 15e6, players: 40_000, first: 10e6 };
const ADAPTED: Look = { doing: "Playing without some cards", decisions: 3e6, players: 20_000, first: 20e6 };
/** At each end of a group of cards, so many get a closer look, and one more for each twenty cards. */
const AT_EACH_END = 2;
/** One more item is practised without for each `strength`, up to `most`. */
const PRACTISED = { strength: 15, most: 4 };

function waysOf({ is }: Group, { chosen }: Item): Way[] {
  if (is !== "dealt") return is === "taken" ? ["take", "forbid"] : ["forbid"];
  return chosen && chosen.keenness < 1 && chosen.choice.words.length > 0 ? ["deal", "forbid", "take"] : ["deal"];
}

function wantedFor(group: Group, item: Item): Wanted[] {
  return waysOf(group, item).map((way) => ({ item, way }));
}

/** The groups take turns, and in each the items that players love or shun come first, in case the budget runs out. */
function screened(groups: readonly Group[]): Wanted[] {
  const oddness = ({ chosen }: Item): number => Math.abs(Math.log((chosen?.keenness ?? 1) + 0.2));
  return groups
    .flatMap((group) =>
      group.items
        .toSorted((a, b) => oddness(b) - oddness(a))
        .map((item, at) => ({ turn: isOfCards(group) ? at : 3 * at, wanted: wantedFor(group, item) })),
    )
    .sort((a, b) => a.turn - b.turn)
    .flatMap(({ wanted }) => wanted);
}

function standingOut(groups: readonly Group[], experiments: Experiments): Wanted[] {
  return groups
    .filter(isOfCards)
    .flatMap((group) => {
      const cards = placed(group, experiments);
      const ends = AT_EACH_END + Math.floor(cards.length / 20);
      const mayBeIdle = (item: Item): boolean => {
        const { forbid, take } = experiments.of(item);
        return (
          !item.isGiven &&
          item.chosen !== undefined &&
          item.chosen.keenness < 1 &&
          [forbid, take].every((worth) => worth && worth.low <= 0)
        );
      };
      const idle = cards.filter(({ item }) => mayBeIdle(item)).slice(-2 * ends);
      return cards
        .map((card, at) => ({ card, turn: Math.min(at, cards.length - 1 - at) }))
        .filter(({ card, turn }) => cards.length >= FEWEST_PEERS && (turn < ends || idle.includes(card)))
        .map(({ card, turn }) => ({ turn, wanted: wantedFor(group, card.item) }));
    })
    .sort((a, b) => a.turn - b.turn)
    .flatMap(({ wanted }) => wanted);
}

/** Practice can only shrink a loss, so it is spent on the cards that seem too strong, and then on the other big losses. */
function worthPractising(judging: Judging, groups: readonly Group[], strength: number): Item[] {
  const { experiments } = judging;
  const loss = (item: Item): number => experiments.of(item).forbid?.low ?? 0;
  const missed = (some: Item[]): Item[] =>
    some
      .filter((item) => loss(item) >= SIZES.something * experiments.deviation && !experiments.endless.has(item))
      .sort((a, b) => loss(b) - loss(a));
  const taken = groups.filter(({ is }) => is === "taken");
  const items = [
    ...missed(taken.flatMap((group) => standingAbove(judging, group).map(({ item }) => item))),
    ...missed(taken.flatMap((group) => group.items)),
    ...missed(groups.filter((group) => !isOfCards(group)).flatMap((group) => group.items)),
  ];
  return [...new Set(items)].slice(0, Math.min(PRACTISED.most, Math.ceil(strength / PRACTISED.strength)));
}

function findingOf(context: SectionContext, wording: Wording, group: Group, flaw: Flaw): Finding<Check> {
  const { item, worth } = flaw;
  const isStrong = flaw.is === "strong";
  return {
    check: isStrong ? "overpowered" : "useless",
    subject: item.id,
    ...wording.flaw(group, flaw),
    figure: { mean: worth.value, low: worth.low, high: worth.high, of: worth.of },
    weight: isStrong ? WEIGHT.hurts + 10 : WEIGHT.blemish,
    place: rulePlace(item.span),
    ...(isStrong &&
      worth.example !== undefined && { record: gameToWatch(context, context.practised.seating, worth.example) }),
  };
}

async function run(context: SectionContext): Promise<SectionResult<Check>> {
  const program = context.game.program(context.practised.seating.players);
  const offers = await survey(context);
  const groups = groupsOf(program, offers);
  const experiments = new Experiments(context, offers);
  if (groups.length > 0 && !(experiments.deviation > 0))
    return {
      findings: [],
      unjudged: neither(
        "Practised players all got the same from every game, so there is nothing to measure a card by.",
      ),
      blocks: [],
    };

  const cards = sum(groups.filter(isOfCards), ({ items }) => items.length);
  const judging = { program, experiments, z: strictZ(2 * cards, context.falseAlarms) };
  await experiments.look(SCREENING, screened(groups));
  await experiments.look(CLOSELY, standingOut(groups, experiments));
  const practised = await experiments.practiseWithout(worthPractising(judging, groups, context.practised.strength));
  await experiments.look(
    ADAPTED,
    practised.map((item) => ({ item, way: "adapt" })),
  );

  const wording = new Wording(program, experiments);
  const unjudged = unjudgedIn(judging, groups);
  const findings = groups.flatMap((group) => {
    const flaws = flawsIn(judging, group);
    const [strong, useless] = [flaws.filter(({ is }) => is === "strong"), flaws.filter(({ is }) => is === "useless")];
    const names = (some: Flaw[]): string => named(some.map(({ item }) => item));
    if (strong.length > 0 && useless.length > 0)
      unjudged.push({
        check: "useless",
        reason: `Nobody wants ${names(useless)}, but that may be because of ${names(strong)}.`,
      });
    return (strong.length > 0 ? strong : useless).map((flaw) => findingOf(context, wording, group, flaw));
  });
  return { findings, unjudged, blocks: wording.blocks(groups), summary: wording.summary(groups) };
}

/** What each card, ability and option is worth, by forbidding it to one seat or dealing it to one, with the same luck. */
export const worth: Section<Check> = {
  id: "worth",
  title: "What each card and option is worth",
  checks: { overpowered: "Cards that are too strong", useless: "Cards that are not worth having" },
  needsSkill: true,
  run,
};
