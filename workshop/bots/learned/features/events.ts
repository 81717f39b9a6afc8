import { type Choice, NUMBER, nodesIn, PLAYER, type Type } from "../../../../dsl/model.ts";
import {
  ENTRY,
  HEADING,
  headingAt,
  type JournalLayout,
  keptHoles,
  keyOfName,
  type Topic,
} from "../../../../interpreter/runtime.ts";
import { type Catalogue, type Reading } from "./catalogue.ts";
import { GIVEN, type Standpoint } from "./standpoint.ts";

const MOST_EARLIER_ANSWERS = 2;
const MOST_ENTRIES_NAMED = 6;

function journalOf({ program }: Catalogue): JournalLayout {
  return program.layout.journal as JournalLayout;
}

function partOf({ at, seatStride, entrySize }: Topic, subject: number, part: number): (at: Standpoint) => number {
  return ({ state, seat, values }) => state[at + seat * seatStride + values[subject]! * entrySize + part]!;
}

function hasValues(type: Type): boolean {
  return type.is !== "nothing" && type.is !== "none";
}

function isTopicOf(topic: Topic | undefined): topic is Topic {
  return topic !== undefined;
}

/** Adds what the prompt names, and what the seat answered to the choices before this one in its rule, and gives them. */
export function addQuestion(catalogue: Catalogue, choice: Choice): Reading[] {
  const { game, choiceSites } = catalogue.program;
  const journal = journalOf(catalogue);
  const holes = keptHoles(choice).flatMap((hole, place) => {
    const name = `the prompt's ${choice.told[hole] ?? `value ${hole + 1}`}`;
    const read = ({ state, seat }: Standpoint): number => state[headingAt(journal, seat) + HEADING.holes + place]!;
    return catalogue.add(name, choice.prompt?.holes[hole], [], read) ?? [];
  });
  const choices = nodesIn(choiceSites.get(choice)?.routine.body ?? []).flatMap((node) =>
    node.is === "choose" ? [node.choice] : [],
  );
  const answers = choices
    .slice(0, Math.max(0, choices.indexOf(choice)))
    .filter(({ noun, type }) => hasValues(type) && !choice.told.includes(noun))
    .slice(-MOST_EARLIER_ANSWERS)
    .map((earlier) => journal.choices[game.choices.indexOf(earlier)])
    .filter(isTopicOf)
    .flatMap(
      (topic) =>
        catalogue.add(`the last ${topic.id} of me`, topic.value, [], partOf(topic, GIVEN.me, ENTRY.value)) ?? [],
    );
  return [...holes, ...answers];
}

function addEntry(catalogue: Catalogue, topic: Topic, subject: Reading | undefined, words: Int32Array): void {
  const { at, seatStride, entrySize } = topic;
  const [needs, slot] = [subject ? [subject] : [], subject?.slot ?? GIVEN.none];
  const name = subject ? `${topic.id} of ${subject.name}` : topic.id;
  if (hasValues(topic.value)) catalogue.add(`the last ${name}`, topic.value, needs, partOf(topic, slot, ENTRY.value));
  const wordOf = partOf(topic, slot, ENTRY.word);
  if (topic.words > 0) catalogue.add(`the last word at ${name}`, undefined, needs, (at) => words[wordOf(at)]!);
  catalogue.number(`how often there was ${name}`, needs, partOf(topic, slot, ENTRY.times));
  const counts = at + ENTRY.counts + topic.words;
  for (const value of topic.counted > 0 ? catalogue.subjectsOf(topic.value) : [])
    if (value !== subject && (value.isOfOption || subject?.isOfOption))
      catalogue.number(
        `how often ${name} was ${value.name}`,
        [...needs, value],
        ({ state, seat, values }) =>
          state[counts + seat * seatStride + values[slot]! * entrySize + values[value.slot]!]!,
      );
}

function addTopic(catalogue: Catalogue, topic: Topic, words: Int32Array): void {
  const { at, seatStride, entrySize, subject, id } = topic;
  const { players } = catalogue.program;
  if (!hasValues(subject)) return addEntry(catalogue, topic, undefined, words);
  for (const each of catalogue.subjectsOf(subject)) addEntry(catalogue, topic, each, words);
  const members =
    subject.is === "item" && subject.kind.members.length <= MOST_ENTRIES_NAMED ? subject.kind.members : [];
  for (const member of members) {
    const address = at + member.value * entrySize + ENTRY.value;
    catalogue.add(
      `the last ${id} of ${member.id}`,
      topic.value,
      [],
      ({ state, seat }) => state[address + seat * seatStride]!,
    );
  }
  if (subject.is !== PLAYER.is || topic.counted === 0) return;
  for (const value of catalogue.subjectsOf(topic.value).filter(({ slot }) => slot === GIVEN.option))
    catalogue.add(`how often anyone's ${id} was ${value.name}`, NUMBER, [value], ({ state, seat, values }) => {
      const first = at + seat * seatStride + ENTRY.counts + topic.words + values[value.slot]!;
      let times = 0;
      for (let player = 1; player <= players; player++) times += state[first + player * entrySize]!;
      return times;
    });
}

/** Adds what the seat has heard said and seen chosen, starting with the choice at hand. */
export function addEvents(catalogue: Catalogue, first?: Choice): void {
  const { game } = catalogue.program;
  const { choices, messages } = journalOf(catalogue);
  const addChoice = (choice: Choice): void => {
    const topic = choices[game.choices.indexOf(choice)];
    if (topic) addTopic(catalogue, topic, Int32Array.from([0, ...choice.words.map(({ id }) => keyOfName(id))]));
  };
  if (first) addChoice(first);
  for (const topic of messages.filter(isTopicOf)) addTopic(catalogue, topic, new Int32Array(1));
  for (const choice of game.choices) addChoice(choice);
}

/** A hash of all that the seat's journal has taken in. */
export function historyOf(catalogue: Catalogue, { state, seat }: Standpoint): number {
  const journal = journalOf(catalogue);
  return (state[journal.at]! + state[headingAt(journal, seat) + HEADING.hash]!) | 0;
}
