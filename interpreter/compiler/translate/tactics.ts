import type { Choice } from "../../../dsl/model.ts";
import { NO_NUMBER } from "../../../dsl/source.ts";
import { PHYSICAL } from "../../ir/cards.ts";
import { HEAD, maskOf } from "../../ir/layout.ts";
import type { BotPlan, LoweredTactic, Procedure, SeatedBots, StepOf } from "../../ir/lowered.ts";
import { ANY, type Bounds, bounded, type Node } from "../ssa/nodes.ts";
import { type Candidates, candidatesInList, candidatesInSet, leftOf, weightAt } from "./candidates.ts";
import type { Context, Cost } from "./context.ts";
import { contextFor } from "./functions.ts";
import { weightOf } from "./inlining.ts";
import { either, localOf, setLocal } from "./locals.ts";
import { pickOption } from "./random-picks.ts";
import { addCost, costOf } from "./step-costs.ts";
import { valueOf } from "./terms.ts";

/** The values on offer, in order. */
export interface Values {
  count: Node;
  at(position: Node): Node;
  /** If they are a small set. A card's member is its face. */
  set?: { bits: Node; item(member: Node): Node };
}

/** The option that a seat takes. Each part is worked out only if it is asked for. */
export interface Taken {
  isValue: Node;
  value(): Node;
  /** By its place among the choice's words. */
  word(): Node;
  /** Among all the options. */
  position(): Node;
}

/** A choice that a bot may be making. */
interface Decision {
  context: Context;
  bots: SeatedBots;
  step: StepOf<"offer">;
  choice: Choice;
  seat: Node;
  values: Candidates;
  words: Candidates;
  item: (key: Node) => Node;
  face: (key: Node) => Node;
  /** Each rating has the whole budget of steps to itself, so only the dearest counts. */
  costs: Cost[];
}

type Rate = (key: Node) => Node;

const WEIGHT = bounded(0, ANY.high);

/** The local that says which viewing has been written in this decision, from 1. */
const SHOWN = {};

function groupOf({ values, words }: Decision, { word }: LoweredTactic): Candidates {
  return word === undefined ? values : words;
}

/** The only keys that a tactic has to rate, if that is known. */
function keysOf({ word, among }: LoweredTactic): number[] | undefined {
  return word === undefined ? among : [word];
}

/** A view is written only for a rating that is going to be worked out, and not again for the next that needs the same. */
function prepareView(decision: Decision, tactic: LoweredTactic, viewing: number): void {
  const { context, bots, seat } = decision;
  const { flow } = context;
  const group = groupOf(decision, tactic);
  const isStale = flow.operate("is not", localOf(context, SHOWN), viewing + 1);
  flow.when(flow.operate("&", isStale, group.hasAny(leftOf(context, group), keysOf(tactic))), () => {
    flow.act("showView", [viewing, seat]);
    flow.forget(bots.view);
    flow.set(SHOWN, viewing + 1);
  });
}

/** What a tactic's rating is given for a candidate. */
function optionFor(
  { context: { flow }, step, seat, item, face }: Decision,
  { word, needsCopy, viewing }: LoweredTactic,
  key: Node,
): Node {
  if (word !== undefined) return flow.of(0);
  if (!needsCopy) return face(key);
  if (viewing === undefined) return flow.operate("&", item(key), PHYSICAL);
  return flow.ask("optionInView", [viewing, seat, step.choice, item(key)], ANY);
}

function rated({ context, costs }: Decision, rating: Procedure, args: readonly Node[]): Node {
  const { flow, shared, unit } = context;
  const spent = flow.load("state", HEAD.budget, ANY);
  const cost = costOf(unit, () =>
    flow.block((exit) => {
      const inner = contextFor(shared, unit, rating, false, () => flow.leave(exit));
      rating.parameters.forEach((slot, index) => setLocal(inner, slot, args[index]!));
      flow.set(rating.result, 0);
      inner.run(rating.body);
    }, rating.result),
  );
  costs.push(cost);
  if (cost.isCharged) flow.store("state", HEAD.budget, spent);
  const result = localOf(context, rating.result);
  flow.locals.delete(rating.result);
  return result;
}

/** Gives what the turns make of `start`. */
function gathered(
  context: Context,
  group: Candidates,
  [start, bounds]: [number, Bounds],
  turn: (key: Node, sofar: Node) => Node,
  { tactic, carried = [] }: { tactic?: LoweredTactic; carried?: [object, Bounds][] } = {},
): Node {
  const { flow } = context;
  const total = {};
  flow.set(total, start);
  group.each(leftOf(context, group), {
    turn: (key) => flow.set(total, turn(key, localOf(context, total))),
    carried: [[total, bounds], ...carried],
    name: tactic ? `rating ${tactic.rating.index}` : `weights ${group.bounds.high}`,
    weight: 1 + (tactic ? weightOf(tactic.rating.body) : 0),
    only: tactic && keysOf(tactic),
  });
  const result = localOf(context, total);
  flow.locals.delete(total);
  return result;
}

function ratedTrue(context: Context, group: Candidates, tactic: LoweredTactic, rate: Rate): Node {
  const turn = (key: Node, kept: Node): Node => group.keep(kept, key, context.flow.truth(rate(key)));
  return group.settled(gathered(context, group, [0, group.bounds], turn, { tactic }));
}

function ratedHighest(context: Context, group: Candidates, tactic: LoweredTactic, rate: Rate): Node {
  const { flow } = context;
  const highest = {};
  const turn = (key: Node, kept: Node): Node => {
    const [rating, best] = [rate(key), localOf(context, highest)];
    flow.set(highest, flow.operate("max", best, rating));
    return group.keep(flow.select(flow.operate(">", rating, best), 0, kept), key, flow.operate(">=", rating, best));
  };
  flow.set(highest, NO_NUMBER);
  const kept = gathered(context, group, [0, group.bounds], turn, { tactic, carried: [[highest, ANY]] });
  flow.locals.delete(highest);
  return kept;
}

function weigh(context: Context, group: Candidates, rate: Rate, tactic?: LoweredTactic): void {
  const { flow } = context;
  const turn = (key: Node, nothing: Node): Node => {
    const weight = rate(key);
    flow.guard(flow.operate("<", weight, 0));
    flow.store("state", flow.operate("+", key, group.weights.at), weight);
    return nothing;
  };
  gathered(context, group, [0, bounded(0, 0)], turn, { tactic });
}

function apply(decision: Decision, tactic: LoweredTactic, rate: Rate): void {
  const { context, values, words } = decision;
  const { flow } = context;
  const group = groupOf(decision, tactic);
  const other = group === values ? words : values;
  if (tactic.viewing !== undefined) prepareView(decision, tactic, tactic.viewing);
  if (tactic.is === "weigh") return weigh(context, group, rate, tactic);
  const before = leftOf(context, group);
  const kept = (tactic.rating.routine.result.is === "truth" ? ratedTrue : ratedHighest)(context, group, tactic, rate);
  flow.set(group, flow.select(kept, kept, before));
  flow.set(other, flow.select(tactic.is === "prefer" ? before : kept, 0, leftOf(context, other)));
}

function weighs({ tactics }: BotPlan): boolean {
  return tactics.some(({ is }) => is === "weigh");
}

/** Narrows the candidates, and gives the weight of those that are left, or 0 if they are all as likely. */
function follow(decision: Decision, plan: BotPlan): Node {
  const { context, step, choice, seat, values, words } = decision;
  const { flow } = context;
  const player = flow.operate("+", seat, 1);
  const told = step.prompt.flatMap((hole, index) => {
    const type = choice.prompt?.holes[index];
    if (!type || hole.is === "list" || choice.told[index] === undefined) return [];
    return flow.operate("&", valueOf(context, hole), maskOf(type));
  });
  const groups = weighs(plan) ? [values, words] : [];
  for (const group of groups) weigh(context, group, () => flow.of(1));
  flow.set(SHOWN, 0);
  for (const tactic of plan.tactics) {
    const rate: Rate = (key) =>
      rated(decision, tactic.rating, [player, optionFor(decision, tactic, key), ...told, player]);
    if (flow.isReachable) apply(decision, tactic, rate);
  }
  flow.locals.delete(SHOWN);
  const add = (a: Node, b: Node): Node => flow.narrowed(flow.calculate("+", a, b), WEIGHT);
  return groups
    .map((group) => gathered(context, group, [0, WEIGHT], (key, sum) => add(sum, weightAt(context, group, key))))
    .reduce(add, flow.of(0));
}

/** How many candidates have all their tickets before this one. */
function holderOf({ context, values, words }: Decision, ticket: Node, count: Node): Node {
  const { flow } = context;
  const [rest, places] = [{}, bounded(0, count.high)];
  flow.set(rest, ticket);
  const passed = [values, words].map((group) => {
    const turn = (key: Node, before: Node): Node => {
      const left = flow.operate("-", localOf(context, rest), weightAt(context, group, key));
      flow.set(rest, left);
      return flow.narrowed(flow.operate("+", before, flow.operate(">=", left, 0)), places);
    };
    return gathered(context, group, [0, places], turn, { carried: [[rest, ANY]] });
  });
  flow.locals.delete(rest);
  return flow.narrowed(flow.operate("+", passed[0]!, passed[1]!), bounded(0, Math.max(0, count.high - 1)));
}

function followOwnPlan(decision: Decision, plans: readonly BotPlan[], unplanned: number): Node {
  const { flow } = decision.context;
  const [plan, ...others] = plans;
  if (!plan) return flow.of(0);
  if (plan.seats === unplanned) return follow(decision, plan);
  const isOwn = flow.operate("&", flow.operate(">>", plan.seats, decision.seat), 1);
  return either(
    flow,
    isOwn,
    () => follow(decision, plan),
    () => followOwnPlan(decision, others, unplanned & ~plan.seats),
  );
}

/**
 * Lets the seat's bot narrow the options, and draws among those that are left with the one number that a random seat
 * would use. Undefined if no seat has lines for this choice.
 */
export function takenByBot(
  context: Context,
  step: StepOf<"offer">,
  seat: Node,
  offered: Values,
  offeredWords: Node,
): Taken | undefined {
  const { flow, shared, unit } = context;
  const { bots, game, players } = shared.program;
  const plans = bots?.plans.filter(({ choice }) => choice === step.choice) ?? [];
  if (!bots || plans.length === 0) return undefined;
  const [choice, { set }] = [game.choices[step.choice] as Choice, offered];
  const values = set
    ? candidatesInSet(context, set.bits, bots.weights.values)
    : candidatesInList(context, offered.count, bots.weights.values, bots.left);
  const words = candidatesInSet(context, offeredWords, bots.weights.words);
  const item = (key: Node): Node => (set ? set.item(key) : offered.at(key));
  const face = (key: Node): Node => (set ? key : flow.operate("&", item(key), maskOf(choice.type)));
  const decision: Decision = { context, bots, step, choice, seat, values, words, item, face, costs: [] };
  flow.set(values, values.all).set(words, words.all);
  const weight = followOwnPlan(decision, plans, 2 ** players - 1);
  for (const cost of decision.costs) addCost(unit, cost, 0);
  unit.cost.own += decision.costs.reduce((most, { own }) => Math.max(most, own), 0);
  const [valuesLeft, wordsLeft] = [leftOf(context, values), leftOf(context, words)];
  const valueCount = values.count(valuesLeft);
  const count = flow.operate("+", valueCount, words.count(wordsLeft));
  const ticket = pickOption(context, seat, flow.select(weight, weight, count));
  const pick = flow.narrowed(
    either(flow, weight, () => holderOf(decision, ticket, count), ticket),
    bounded(0, Math.max(0, count.high - 1)),
  );
  for (const group of [values, words]) flow.locals.delete(group);
  const isValue = flow.operate("|", flow.not(wordsLeft), flow.operate("<", pick, valueCount));
  const key = (): Node => values.keyAt(valuesLeft, pick);
  const word = (): Node => words.keyAt(wordsLeft, flow.operate("-", pick, valueCount));
  const position = (): Node =>
    either(
      flow,
      isValue,
      () => values.positionOf(key()),
      () => flow.operate("+", offered.count, words.positionOf(word())),
    );
  return { isValue, value: () => item(key()), word, position };
}
