import { type Choice, nodesIn, type Type } from "../../../../dsl/model.ts";
import {
  ENTRY,
  HEADING,
  headingAt,
  type JournalLayout,
  keptHoles,
  keyOfName,
  type Topic,
} from "../../../../interpreter/runtime.ts";
import { type Catalogue, ME, SEAT } from "./catalogue.ts";
import { type Formula, lookUp, operate, type Reading, stateAt, sum } from "./formula.ts";
import { GIVEN, type Standpoint } from "./standpoint.ts";

const MOST_EARLIER_ANSWERS = 2;
const MOST_ENTRIES_NAMED = 6;

function journalOf({ program }: Catalogue): JournalLayout {
  return program.layout.journal as JournalLayout;
}

function partOf({ at, seatStride, entrySize }: Topic, subject: Formula, part: Formula): Formula {
  return stateAt(at, operate("*", SEAT, seatStride), operate("*", subject, entrySize), part);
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
    const value = stateAt(headingAt(journal, 0), operate("*", SEAT, HEADING.size), HEADING.holes + place);
    return catalogue.add(name, choice.prompt?.holes[hole], value) ?? [];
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
    .flatMap((topic) => catalogue.add(`the last ${topic.id} of me`, topic.value, partOf(topic, ME, ENTRY.value)) ?? []);
  return [...holes, ...answers];
}

function countOf(topic: Topic, subject: Formula, value: Reading): Formula {
  return partOf(topic, subject, sum(value, ENTRY.counts + topic.words));
}

function addEntry(catalogue: Catalogue, topic: Topic, subject: Reading | 0, words: Int32Array): void {
  const name = subject ? `${topic.id} of ${subject.name}` : topic.id;
  if (hasValues(topic.value)) catalogue.add(`the last ${name}`, topic.value, partOf(topic, subject, ENTRY.value));
  if (topic.words > 0)
    catalogue.add(`the last word at ${name}`, undefined, lookUp(words, partOf(topic, subject, ENTRY.word)));
  if (!subject || subject === ME || subject.isOfOption)
    catalogue.number(`how often there was ${name}`, partOf(topic, subject, ENTRY.times));
  for (const value of topic.counted > 0 ? catalogue.subjectsOf(topic.value) : [])
    if (value !== subject && (value.isOfOption || (subject && subject.isOfOption)))
      catalogue.number(`how often ${name} was ${value.name}`, countOf(topic, subject, value));
}

function addTopic(catalogue: Catalogue, topic: Topic, words: Int32Array): void {
  const { subject, id } = topic;
  if (!hasValues(subject)) return addEntry(catalogue, topic, 0, words);
  for (const each of catalogue.subjectsOf(subject)) addEntry(catalogue, topic, each, words);
  const members =
    subject.is === "item" && subject.kind.members.length <= MOST_ENTRIES_NAMED ? subject.kind.members : [];
  for (const member of members)
    catalogue.add(`the last ${id} of ${member.id}`, topic.value, partOf(topic, member.value, ENTRY.value));
  if (subject.is !== "player" || topic.counted === 0) return;
  for (const value of catalogue.subjectsOf(topic.value).filter(({ slot }) => slot === GIVEN.option)) {
    const counts = Array.from({ length: catalogue.program.players }, (_, seat) => countOf(topic, seat + 1, value));
    catalogue.number(`how often anyone's ${id} was ${value.name}`, sum(...counts));
  }
}

/** Adds what the seat has seen chosen at one choice. */
export function addAnswers(catalogue: Catalogue, choice: Choice): void {
  const topic = journalOf(catalogue).choices[catalogue.program.game.choices.indexOf(choice)];
  if (topic) addTopic(catalogue, topic, Int32Array.from([0, ...choice.words.map(({ id }) => keyOfName(id))]));
}

/** Adds all that the seat has heard said and seen chosen. */
export function addEvents(catalogue: Catalogue): void {
  for (const topic of journalOf(catalogue).messages.filter(isTopicOf)) addTopic(catalogue, topic, new Int32Array(1));
  for (const choice of catalogue.program.game.choices) addAnswers(catalogue, choice);
}

/** A hash of all that the seat's journal has taken in. */
export function historyOf(catalogue: Catalogue, { state, seat }: Standpoint): number {
  const journal = journalOf(catalogue);
  return (state[journal.at]! + state[headingAt(journal, seat) + HEADING.hash]!) | 0;
}
