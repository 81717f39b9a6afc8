import { groups, least, rollup, sum } from "d3-array";
import type { Choice, Described, Kind, Member } from "../../../dsl/model.ts";
import type { Span } from "../../../dsl/source.ts";
import type { Program } from "../../../interpreter/runtime.ts";
import { type Offers, PARTS } from "../../simulation/collectors/offers.ts";
import { kindIn, type Thing, Things } from "../../simulation/collectors/things.ts";
import { costOf, type Scale } from "./columns.ts";

/** How practised players treat something that they are offered. */
export interface Chosen {
  thing: number;
  choice: Choice;
  /** Players in each game who are offered it, and who take it. */
  reach: number;
  takers: number;
  /** How often it is taken when it is offered, and that over how often random play would take it. */
  rate: number;
  keenness: number;
  offered: number;
  /** A bit for each seat that is ever offered it. */
  seats: number;
}

/** One card, ability or option. */
export interface Item {
  id: string;
  /** With names in backticks. */
  label: string;
  span: Span;
  member?: Member;
  chosen?: Chosen;
  /** `reach` is the players in each game who might be dealt it. */
  dealt?: { source: string; kind: string; face: number; reach: number };
  /** Players come by it without choosing it, as with the cards that a deck starts with. */
  isGiven?: boolean;
}

/**
 * Items that can be compared. Cards are `taken` from a market or in a draft, `dealt`, or `held` from the start and played.
 * An `ability` is an option that only some roles have.
 */
export interface Group {
  is: "taken" | "dealt" | "held" | "ability" | "option";
  /** The choice or the source of the cards, or the variable that holds the role. */
  where: string;
  items: Item[];
  kind?: Kind;
  cost?: Scale;
}

/** Only these can be flawed. Whether some other option is always right is a matter of strategy. */
export function isOfCards({ is }: Group): boolean {
  return is === "taken" || is === "dealt";
}

type Seen = Thing & Chosen;

/** In a draft, at least this share of the cards on offer have been passed over by someone else. */
const HANDED_ON = 0.2;
/** A role decides the options if it is never offered this share of those that it would often be by luck. */
const GATED = { share: 0.4, often: 5 };

function seenThings(program: Program, offers: Offers): Seen[] {
  return new Things(program).all.flatMap((each, thing) => {
    const [offered = 0, taken = 0] = [offers.offered[thing], offers.taken[thing]];
    if (offered === 0) return [];
    const perGame = (count = 0): number => count / offers.totals.games;
    return {
      ...each,
      thing,
      offered,
      reach: perGame(offers.reached[thing]),
      takers: perGame(offers.takers[thing]),
      rate: taken / offered,
      keenness: (taken * PARTS) / offers.byLuck[thing]!,
      seats: offers.seats[thing] ?? 0,
    };
  });
}

function itemOf(chosen: Seen): Item {
  const member = chosen.kind?.members[chosen.value - 1];
  const { id, span }: Pick<Described, "id" | "span"> = member ?? chosen.choice.words[chosen.value - 1]!;
  return { id, label: `\`${id}\``, span, member, chosen };
}

/** What choosing one of these does with it. A `target` is only pointed at. */
function useOf(program: Program, offers: Offers, { choice, kind, through }: Seen): "buy" | "draft" | "play" | "target" {
  const share = (name: "own" | "shared" | "handedOn"): number =>
    (offers[name][choice.id] ?? 0) / (offers.cards[choice.id] ?? 1);
  if (through || share("shared") > 0.5) return "buy";
  if (share("own") > 0.5) return share("handedOn") > HANDED_ON ? "draft" : "play";
  return kind && costOf(program, kind) && !offers.lying[choice.id] ? "buy" : "target";
}

function gatedShare(pairs: readonly Seen[]): number {
  const totals = (key: (each: Seen) => number): Map<number, number> =>
    rollup(pairs, (some) => sum(some, ({ offered }) => offered), key);
  const [roles, options, all] = [
    totals(({ role }) => role!.value),
    totals(({ value }) => value),
    sum(pairs, ({ offered }) => offered),
  ];
  const seen = new Set(pairs.map(({ role, value }) => `${role!.value} ${value}`));
  const likely = [...roles].flatMap(([role, one]) =>
    [...options].filter(([, other]) => (one * other) / all >= GATED.often).map(([option]) => `${role} ${option}`),
  );
  return likely.filter((pair) => !seen.has(pair)).length / Math.max(1, likely.length);
}

/** By the one variable that has most say in what a choice offers, if it has much, and nearly every chooser has a role there. */
function abilitiesOf(ofChoice: readonly Seen[]): Group[] {
  const plain = sum(ofChoice, ({ kind, role, through, offered }) => (kind && !role && !through ? offered : 0));
  const byVariable = groups(
    ofChoice.filter(({ role }) => role),
    ({ role }) => role!.variable,
  );
  const gates = byVariable.filter(
    ([, pairs]) => sum(pairs, ({ offered }) => offered) > 0.9 * plain && gatedShare(pairs) >= GATED.share,
  );
  const [variable, pairs = []] = least(gates, ([, some]) => -gatedShare(some)) ?? [];
  if (!variable) return [];
  const items = pairs.map((pair): Item => {
    const [{ id, label }, role] = [itemOf(pair), kindIn(variable)!.members[pair.role!.value - 1]!];
    return { id: `${role.id} ${id}`, label: `${label} for \`${role.id}\``, span: role.span, chosen: pair };
  });
  return [{ is: "ability", where: variable.variable.id, items }];
}

function dealtGroups(
  program: Program,
  offers: Offers,
  isLeftOut: (member: Member, source: string) => boolean,
): Group[] {
  const items = Object.entries(offers.dealable).flatMap(([key, players]): Item[] => {
    const [kind = "", face = "", ...words] = key.split(" ");
    const member = program.game.kinds.find(({ id }) => id === kind)!.members[Number(face) - 1];
    const dealt = { source: words.join(" "), kind, face: Number(face), reach: players / offers.totals.games };
    return member && !isLeftOut(member, dealt.source)
      ? [{ id: member.id, label: `\`${member.id}\``, span: member.span, member, dealt }]
      : [];
  });
  items.sort((a, b) => a.dealt!.source.localeCompare(b.dealt!.source, "en") || a.dealt!.face - b.dealt!.face);
  return groups(items, ({ dealt }) => `${dealt!.kind} ${dealt!.source}`).map(([, some]) => {
    const { kind } = some[0]!.member!;
    return { is: "dealt", where: some[0]!.dealt!.source, items: some, kind, cost: costOf(program, kind) };
  });
}

/** All that practised players were offered or dealt, cards first. */
export function groupsOf(program: Program, offers: Offers): Group[] {
  const seen = seenThings(program, offers);
  const lists = groups(
    seen.filter(({ kind, role }) => kind && !role),
    ({ choice, through }) => `${choice.id} ${through?.variable.id}`,
  ).map(([, things]) => ({
    use: useOf(program, offers, things[0]!),
    kind: things[0]!.kind!,
    where: things[0]!.choice.id,
    items: things.map(itemOf),
  }));
  const used = (...uses: string[]): typeof lists => lists.filter(({ use }) => uses.includes(use));
  const membersOf = (some: readonly { items: Item[] }[]): Set<Member | undefined> =>
    new Set(some.flatMap(({ items }) => items.map(({ member }) => member)));
  const [bought, drafted] = [membersOf(used("buy")), membersOf(used("draft"))];
  const isOwn = (source: string): boolean =>
    program.game.zones.some(({ id, per }) => id === source && per[0]?.is === "players");
  const dealt = dealtGroups(
    program,
    offers,
    (member, source) => drafted.has(member) || (bought.has(member) && isOwn(source)),
  );

  const isGiven = ({ member, chosen }: Item): boolean =>
    (offers.given[`${member!.kind.id} ${member!.value}`] ?? 0) > 0.1 * chosen!.reach * offers.totals.games;
  const taken = used("buy", "draft").map(
    ({ use, kind, where, items }): Group => ({
      is: "taken",
      where,
      kind,
      cost: costOf(program, kind),
      items: items.map((item) => ({ ...item, isGiven: use === "buy" && isGiven(item) })),
    }),
  );

  const played = used("play").flatMap(({ items }) => items);
  for (const item of dealt.flatMap(({ items }) => items)) {
    const [only, other] = played.filter(({ member }) => member === item.member);
    if (!other) item.chosen = only?.chosen;
  }
  const judged = membersOf([...taken, ...dealt]);
  const held = used("play").map(
    ({ kind, where, items }): Group => ({
      is: "held",
      where,
      kind,
      items: items.filter(({ member }) => !judged.has(member)),
    }),
  );

  const options = [
    ...seen.filter(({ kind }) => !kind).map(itemOf),
    ...used("target").flatMap(({ items }) => items),
  ].map((item): Item => ({ ...item, member: undefined, label: `${item.label} at \`${item.chosen!.choice.id}\`` }));
  const abilities = groups(seen, ({ choice }) => choice).flatMap(([, things]) => abilitiesOf(things));
  const others: Group = { is: "option", where: "", items: options };
  return [...taken, ...dealt.filter(({ items }) => items.length > 1), ...held, ...abilities, others].filter(
    ({ items }) => items.length > 0,
  );
}
