import { type ChooseStatement, isCard, noneOf } from "../../dsl/model.ts";
import { SEAT, type Slot } from "../ir/layout.ts";
import type { Term } from "../ir/lowered.ts";
import { everyone } from "../ir/observations.ts";
import type { Builder } from "./builder.ts";
import { collect, type ListView, listIn, viewOfSlot, walk } from "./lists.ts";
import { placeTerm, stillIn } from "./piles.ts";
import { lowerAudience, lowerBlock, seatBit } from "./statements.ts";
import { ANSWERS, choose, literal, operate, read } from "./terms.ts";
import { comparable, lowerHoles, lowerValue, needed } from "./values.ts";

function answer(player: Term, part: keyof typeof ANSWERS): Term {
  return read(ANSWERS[part], operate("*", player, SEAT.size));
}

function labelsOf(builder: Builder, { label, span }: ChooseStatement, values: Slot): Slot | undefined {
  if (!label) return undefined;
  const view = viewOfSlot(values);
  return collect(builder, span, (push) => {
    builder.count(view.length, span, (index) => {
      builder.set(builder.bind(label.local), view.item(index));
      for (const arg of label.args) push(comparable(builder, arg));
    });
    return view.capacity * label.args.length;
  });
}

function offer(builder: Builder, statement: ChooseStatement, choice: number, player: Term): void {
  const { span } = statement;
  const options = statement.values?.options;
  // Copies are offered by their positions, so a shuffled pile of them must be put in order first.
  const isEach = statement.choice.copies === "each";
  const values =
    options && collect(builder, span, (push) => walk(builder, options, { ordered: isEach, distinct: !isEach }, push));
  const words = statement.words.reduce(
    (bits, word, index) => builder.keep(operate("|", bits, operate("*", lowerValue(builder, word.when), 1 << index))),
    literal(0),
  );
  const labels = values && labelsOf(builder, statement, values);
  const atOnce = statement.together !== undefined;
  builder.lowering.noteOptions(values ? values.size - 1 : 0, atOnce);
  const prompt = lowerHoles(builder, statement.prompt);
  builder.emit({ is: "offer", choice, player, values, labels, words, prompt, atOnce, span });
}

function wait(builder: Builder, atOnce: boolean): void {
  builder.procedure.asks = true;
  builder.emit({ is: "wait", point: builder.pause(), atOnce });
}

function report(builder: Builder, { seenBy, span }: ChooseStatement, choice: number, player: Term): void {
  const confidants = seenBy ? lowerAudience(builder, seenBy) : literal(0);
  builder.emit({ is: "report", choice, player, confidants, span });
}

function takeAnswer(
  builder: Builder,
  { choice, values, words }: ChooseStatement,
  player: Term,
  word: Term,
  value: Term,
): void {
  if (values) {
    builder.knownTo.set(
      values.local,
      choice.secret ? seatBit(builder, player) : literal(everyone(builder.layout.players)),
    );
    builder.set(builder.bind(values.local), choose(word, literal(noneOf(values.local.type)), value));
  }
  const cases = words.map(({ body }, index) => ({
    values: [index + 1],
    body: builder.block(() => lowerBlock(builder, body)),
  }));
  if (cases.some(({ body }) => body.length > 0)) builder.emit({ is: "cases", on: word, cases });
}

export function lowerChoice(builder: Builder, statement: ChooseStatement): void {
  const { together, span } = statement;
  const choice = builder.lowering.choiceNumbers.get(statement.choice) ?? 0;
  builder.lowering.choiceSites.set(statement.choice, { statement, routine: builder.procedure.routine, names: builder });
  if (!together) {
    const player = builder.keep(needed(builder, statement.chooser));
    builder.scoped(() => offer(builder, statement, choice, player));
    wait(builder, false);
    builder.scoped(() => report(builder, statement, choice, player));
    return takeAnswer(builder, statement, player, answer(player, "word"), answer(player, "value"));
  }
  const list = listIn(builder, together.players);
  builder.emit({ is: "distinct", list, mask: -1 });
  const players = viewOfSlot(list);
  const forEach = (body: (player: Term, index: Term) => void): void =>
    builder.count(players.length, span, (index) => {
      builder.set(builder.bind(together.local), players.item(index));
      body(builder.keep(needed(builder, statement.chooser)), index);
    });
  forEach((player) => offer(builder, statement, choice, player));
  wait(builder, true);
  forEach((player) => report(builder, statement, choice, player));
  // The steps for one player may ask another, so every answer is put by first.
  const savedFrom = (valueFor: (player: Term) => Term): ListView["item"] => {
    const fill = (push: (item: Term) => void): number => {
      forEach((player) => push(valueFor(player)));
      return players.capacity;
    };
    return viewOfSlot(collect(builder, span, fill)).item;
  };
  const word = savedFrom((player) => answer(player, "word"));
  const value = savedFrom((player) => answer(player, "value"));
  const place = isCard(statement.choice.type)
    ? savedFrom((player) => placeTerm(builder, answer(player, "value")))
    : undefined;
  forEach((player, index) => {
    const chosen = place ? stillIn(builder, statement.choice.type, value(index), place(index), span) : value(index);
    takeAnswer(builder, statement, player, word(index), chosen);
    lowerBlock(builder, together.rest);
  });
}
