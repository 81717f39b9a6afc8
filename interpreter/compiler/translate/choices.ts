import { type Choice, isCard } from "../../../dsl/model.ts";
import { ALL_WITNESSES, FIRST_WITNESS, PHYSICAL, PLACED, WITNESS_SHIFT } from "../../ir/cards.ts";
import { HEAD, maskOf, SEAT } from "../../ir/layout.ts";
import type { SeatedBots, StepOf } from "../../ir/lowered.ts";
import { ANSWERS } from "../../lower/terms.ts";
import { isAskedOpenly, isNamedOpenly } from "../../runtime/decisions.ts";
import { ANY, bounded, type Node } from "../ssa/nodes.ts";
import type { Value } from "../ssa/values.ts";
import { eachMember, nthMember, repeat, sizeOfSet } from "./bits.ts";
import type { Context } from "./context.ts";
import { keepPrompt } from "./journal.ts";
import { addressRead, itemFor, lengthOf, setOfItems, withLength } from "./lists.ts";
import { either, localOf } from "./locals.ts";
import { tell } from "./observations.ts";
import { copyNode, ofPlace, placeOfCopy } from "./places.ts";
import { pickOption } from "./random-picks.ts";
import { bitsBetween, HIGHEST_MEMBER, type SmallSet } from "./small-sets.ts";
import { noteDecision } from "./step-costs.ts";
import { type Taken, takenByBot, type Values } from "./tactics.ts";
import { valueOf } from "./terms.ts";

interface Options extends Values {
  /** Puts them in the state, where the reference interpreter has them. */
  layOut(): void;
}

function optionsIn(context: Context, bits: Node, set: SmallSet, target: Node): Options {
  const { flow } = context;
  const count = sizeOfSet(flow, bits);
  const layOut = (): void => {
    flow.store("state", target, count);
    eachMember(flow, bits, (member, index) =>
      flow.store("state", flow.operate("+", flow.operate("+", target, 1), index), itemFor(context, set, member)),
    );
  };
  const item = (member: Node): Node => itemFor(context, set, member);
  return { count, at: (position) => item(nthMember(flow, bits, position)), set: { bits, item }, layOut };
}

function optionsOf(context: Context, { choice, values }: StepOf<"offer">, target: Node): Options {
  const { flow, shared } = context;
  const { type } = choiceOf(context, choice);
  const set = values && shared.sets.of(values);
  if (!values || set)
    return optionsIn(context, values ? localOf(context, values) : flow.of(0), set ?? { members: 0 }, target);
  const [length, bounds] = [lengthOf(context, values), shared.boundsOf(type)];
  if (bounds.low >= 0 && bounds.high <= HIGHEST_MEMBER) {
    const members = bitsBetween(0, bounds.high);
    const bits = setOfItems(context, values.at + 1, length, members, flow.itemsOf(values));
    return optionsIn(context, bits, { members }, target);
  }
  flow.act("arrange", [values.at, target, choice], ANY, withLength(context, values));
  const at = (position: Node): Node =>
    flow.load("state", flow.operate("+", flow.operate("+", target, 1), position), bounds);
  return { count: flow.load("state", target, bounded(0, length.high)), at, layOut: () => {} };
}

function choiceOf({ shared }: Context, number: number): Choice {
  return shared.program.game.choices[number] as Choice;
}

function partOfSeat({ flow }: Context, seat: Value, part: number): Node {
  return flow.operate("+", flow.operate("*", seat, SEAT.size), HEAD.size + part);
}

function others({ flow }: Context, audience: Value, seat: Node): Node {
  return flow.operate("&", audience, flow.operate("^", flow.operate("<<", 1, seat), -1));
}

function tellOffer(context: Context, step: StepOf<"offer">, seat: Node, words: Node, target: Node, count: Node): void {
  const { flow } = context;
  const choice = choiceOf(context, step.choice);
  const player = flow.operate("+", seat, 1);
  if (isAskedOpenly(choice))
    tell(context, others(context, -1, seat), "asked", step.choice, (digest) => digest.add(player));
  tell(context, flow.operate("<<", 1, seat), "offer", step.choice, (digest) => {
    digest.add(player, words, count).addItems(flow.operate("+", target, 1), count, maskOf(choice.type));
    if (step.values && (step.labels || choice.copies)) {
      const lists = [step.values, step.labels].map((list) => (list && step.labels ? addressRead(context, list) : 0));
      digest.node = flow.ask("absorbDetails", [digest.node, step.choice, seat, ...lists], ANY);
    } else {
      digest.add(0);
    }
    digest.addHoles(step.prompt, choice.prompt?.holes ?? []);
  });
}

function tellAnswer(context: Context, audience: Value, number: number, seat: Node): void {
  const { flow } = context;
  const value = flow.operate("&", localOf(context, ANSWERS.value), maskOf(choiceOf(context, number).type));
  tell(context, audience, "chose", number, (digest) =>
    digest.add(flow.operate("+", seat, 1), localOf(context, ANSWERS.word), value),
  );
}

function takenBy(context: Context, seat: Node, options: Options, words: Node, count: Node): Taken {
  const { flow } = context;
  const pick = pickOption(context, seat, count);
  return {
    isValue: flow.operate("|", flow.not(words), flow.operate("<", pick, options.count)),
    value: () => options.at(pick),
    word: () => nthMember(flow, words, flow.operate("-", pick, options.count)),
    position: () => pick,
  };
}

function botsIn({ shared }: Context): SeatedBots | undefined {
  const { bots } = shared.program;
  return shared.mode === (bots?.areDirected ? "directed" : "random") ? bots : undefined;
}

/** A choice made alone is answered on the spot, and its answer stays in two locals. */
function answer(context: Context, choice: Choice, seat: Node, taken: Taken): void {
  const { flow, unit } = context;
  if (botsIn(context)?.notesPicks) flow.act("notePick", [taken.position()]);
  const witnessed = (value: Node): Node => {
    const who = isNamedOpenly(choice) ? ALL_WITNESSES : flow.operate("+", seat, FIRST_WITNESS);
    const witness = flow.operate("<<", who, WITNESS_SHIFT);
    const kept = flow.operate("&", value, PHYSICAL | PLACED);
    return isCard(choice.type) ? either(flow, value, () => flow.operate("|", kept, witness), 0) : value;
  };
  const take = (word: Value, value: Value): void =>
    void flow.set(ANSWERS.word, flow.of(word)).set(ANSWERS.value, flow.of(value));
  flow.when(
    taken.isValue,
    () => take(0, witnessed(taken.value())),
    () => take(flow.operate("+", taken.word(), 1), 0),
  );
  noteDecision(unit);
}

export function offer(context: Context, step: StepOf<"offer">): void {
  const { flow, shared } = context;
  const { game, options: room } = shared.program;
  const choice = choiceOf(context, step.choice);
  const [seat, words] = [flow.operate("-", valueOf(context, step.player), 1), valueOf(context, step.words)];
  const decisions = flow.operate("+", flow.load("state", HEAD.decisions, ANY), 1);
  flow.store("state", HEAD.decisions, decisions);
  flow.guard(flow.operate(">", decisions, Math.min(game.limits.decisions, 2 ** 30)));
  const target = flow.operate("+", flow.operate("*", seat, room.stride), room.at);
  const options = optionsOf(context, step, target);
  const count = flow.operate("+", options.count, sizeOfSet(flow, words));
  flow.guard(flow.not(count));
  const isLaidOut = step.atOnce || shared.mode === "directed";
  if (isLaidOut) {
    options.layOut();
    flow.store("state", partOfSeat(context, seat, SEAT.choice), step.choice + 1);
    flow.store("state", partOfSeat(context, seat, SEAT.words), words);
    tellOffer(context, step, seat, words, target, options.count);
    keepPrompt(context, step, choice, seat);
  }
  const bots = botsIn(context);
  if (step.atOnce && !bots) return;
  const taken =
    (bots && takenByBot(context, step, seat, options, words)) ?? takenBy(context, seat, options, words, count);
  // A seat learns nothing more before it answers, so its bot can make up its mind here, where its options are at hand.
  if (step.atOnce && bots) return flow.store("state", flow.operate("+", seat, bots.picks.at), taken.position());
  answer(context, choice, seat, taken);
  if (isLaidOut) flow.store("state", partOfSeat(context, seat, SEAT.choice), 0);
  // The steps that read the answer may be run by a continuation.
  if (shared.mode !== "random")
    for (const part of ["word", "value"] as const)
      flow.store("state", partOfSeat(context, seat, SEAT[part]), localOf(context, ANSWERS[part]));
  tellAnswer(context, flow.operate("<<", 1, seat), step.choice, seat);
}

/** Choices made at once are answered in seat order, and their answers lie in the state. */
export function wait(context: Context, { atOnce }: StepOf<"wait">): void {
  const { flow, shared, unit } = context;
  if (!atOnce) return;
  const bots = botsIn(context);
  for (const slot of Object.values(ANSWERS)) flow.locals.delete(slot);
  repeat(flow, flow.of(shared.program.players), (seat) =>
    flow.when(flow.load("state", partOfSeat(context, seat, SEAT.choice), ANY), () => {
      const pick = bots
        ? flow.load("state", flow.operate("+", seat, bots.picks.at), ANY)
        : pickOption(context, seat, flow.ask("optionCount", [seat], bounded(1, shared.program.layout.size)));
      if (bots?.notesPicks) flow.act("notePick", [pick]);
      flow.act("answer", [seat, pick]);
      noteDecision(unit);
    }),
  );
}

export function report(context: Context, step: StepOf<"report">): void {
  const { flow, shared } = context;
  const choice = choiceOf(context, step.choice);
  const [seat, confidants] = [flow.operate("-", valueOf(context, step.player), 1), valueOf(context, step.confidants)];
  if (shared.mode !== "directed") return;
  if (shared.program.layout.journal) flow.act("noteAnswer", [step.choice, seat, confidants]);
  if (!flow.locals.has(ANSWERS.word)) return void flow.act("report", [step.choice, seat, confidants]);
  const secrets = Int32Array.from([choice, ...choice.words], ({ secret }) => Number(secret === true));
  const audience = flow.select(flow.table(secrets, localOf(context, ANSWERS.word)), confidants, -1);
  const told = others(context, audience, seat);
  if (!choice.isFaceDown) return tellAnswer(context, told, step.choice, seat);
  const place = placeOfCopy(context, copyNode(flow, localOf(context, ANSWERS.value)));
  const seesFace = flow.select(
    localOf(context, ANSWERS.word),
    -1,
    ofPlace(context, place, ({ seen }) => seen),
  );
  tellAnswer(context, flow.operate("&", told, seesFace), step.choice, seat);
  tell(context, flow.operate("&", told, flow.operate("^", seesFace, -1)), "chose", step.choice, (digest) =>
    digest.add(flow.operate("+", seat, 1), 0, 0),
  );
}
