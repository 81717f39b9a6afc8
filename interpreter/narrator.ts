import type { Extent } from "../dsl/constants.ts";
import type { Choice, ChoiceWord, Kind, Message, Variable, Zone } from "../dsl/game.ts";
import { elementOf, itemOf } from "../dsl/types.ts";
import { capitalised, counted, spaced } from "../dsl/wording.ts";
import type { ChanceSite, Procedure, Program } from "./lowered.ts";
import { idOf, indexValues, numbered, type Speaker } from "./naming.ts";
import { type Observation, readOffer, seatsIn } from "./observations.ts";

export interface Option {
  id: string;
  label: string;
}

export interface Decision {
  seat: number;
  /** The choice's name, such as `turn.card`. */
  choice: string;
  prompt: string;
  options: Option[];
}

/** Whether a sentence has these whole words, in capitals or not. */
export function mentions(sentence: string, words: string): boolean {
  const padded = (text: string): string =>
    ` ${text
      .toLowerCase()
      .match(/[\p{L}\p{N}]+|\S/gu)
      ?.join(" ")} `;
  return padded(sentence).includes(padded(words));
}

/** Puts observations into words. It reads the rules and the observation, never the state. */
export class Narrator {
  constructor(
    private readonly program: Program,
    readonly speaker: Speaker,
  ) {}

  private title(stored: Variable | Zone, extents: readonly Extent[], flat: number): string {
    const parts = indexValues(stored.per, extents, flat).map(({ type, value }) => this.speaker.label(type, value));
    const name = this.speaker.localised(stored.name);
    const isTruth = "type" in stored && stored.type.is === "truth";
    const owner = stored.per[0]?.is === "players" && !isTruth ? `${parts.shift()}'s ` : "";
    return `${owner}${name}${parts.length > 0 ? ` (${parts.join(", ")})` : ""}`;
  }

  place(number: number): string {
    const { layout } = this.program;
    const { zone, index } = layout.place(number);
    return `${zone.per[0]?.is === "players" ? "" : "the "}${this.title(zone, layout.zones.get(zone)?.extents ?? [], index)}`;
  }

  /** `word` is from 1, or 0 for a value. */
  private option(choice: Choice, word: number, value: number): Option {
    const found = choice.words[word - 1];
    if (found) return { id: found.id, label: capitalised(this.speaker.localised(found.name)) };
    return {
      id: idOf(choice.type, value),
      label: choice.blind ? `Card ${value}` : this.speaker.label(choice.type, value),
    };
  }

  /** The decision in an `offer`. */
  decision(offer: Observation): Decision {
    const choice = this.program.game.choices[offer.id] as Choice;
    const { seat, values, words, labels, holes } = readOffer(offer);
    const { label: text } = choice;
    const labelled = (value: number, index: number): Option => ({
      ...this.option(choice, 0, value),
      ...(text && {
        label: this.speaker.message(text, labels.slice(index * text.holes.length, (index + 1) * text.holes.length)),
      }),
    });
    const options = [...values.map(labelled), ...words.map((word) => this.option(choice, word + 1, 0))];
    const ids = numbered(options.map((option) => option.id));
    return {
      seat,
      choice: choice.id,
      prompt: choice.prompt ? this.speaker.message(choice.prompt, holes) : `Which ${spaced(choice.noun)}?`,
      options: options.map(({ label }, index) => ({
        id: ids[index] ?? "",
        label: label + (/#\d+$/.exec(ids[index] ?? "")?.[0].replace("#", " #") ?? ""),
      })),
    };
  }

  private card(kind: number, face: number): string {
    return face === 0 ? "a card" : this.speaker.label(itemOf(this.program.game.kinds[kind] as Kind), face);
  }

  private shown({ id, args }: Observation): string {
    const byPlace = new Map<number, string[]>();
    for (let at = 0; at < args.length; at += 3) {
      const [place = 0, , face = 0] = args.slice(at, at + 3);
      byPlace.set(place, [...(byPlace.get(place) ?? []), this.card(id, face)]);
    }
    return [...byPlace]
      .map(([place, faces]) => `Shown${place === 0 ? "" : ` from ${this.place(place)}`}: ${faces.join(", ")}.`)
      .join(" ");
  }

  private deed(choice: Choice, word: ChoiceWord | undefined, value: number): string {
    if (word) return word.verb ? spaced(word.verb) : `chooses ${this.speaker.localised(word.name)}`;
    const isBareNumber = choice.type.is === "number" && !choice.blind && choice.noun.length > 1;
    return `chooses ${this.option(choice, 0, value).label}${isBareNumber ? ` (${spaced(choice.noun)})` : ""}`;
  }

  private chose({ id, args: [player = 0, number = 0, value = 0] }: Observation): string {
    const choice = this.program.game.choices[id] as Choice;
    const word = choice.words[number - 1];
    return `${this.speaker.player(player - 1)} ${(word ?? choice).secret ? "secretly " : ""}${this.deed(choice, word, value)}.`;
  }

  sentence(observation: Observation): string {
    const { game, layout, players, procedures, notes, chanceSites } = this.program;
    const { speaker } = this;
    const { event, id, args } = observation;
    const [first = 0, ...rest] = args;
    switch (event) {
      case "value": {
        const variable = game.variables[id] as Variable;
        const value =
          variable.type.is === "list"
            ? speaker.list(elementOf(variable.type), rest)
            : speaker.label(variable.type, rest[0] ?? 0);
        return capitalised(`${this.title(variable, layout.variables.get(variable)?.extents ?? [], first)}: ${value}.`);
      }
      case "mark": {
        const { name, type } = game.variables[id] as Variable;
        return `A card in ${this.place(first)} has ${speaker.localised(name)}: ${speaker.label(type, rest[1] ?? 0)}.`;
      }
      case "start":
        return capitalised(`${this.place(id)} starts with ${counted(args.length, "card")}.`);
      case "move": {
        const [, to = 0, , face = 0] = rest;
        const route =
          to === 0
            ? `leaves ${this.place(first)}`
            : `goes ${first === 0 ? "" : `from ${this.place(first)} `}to ${this.place(to)}`;
        return capitalised(`${this.card(id, face)} ${first === to ? `goes back into ${this.place(to)}` : route}.`);
      }
      case "shuffle":
        return capitalised(`${this.place(id)} is shuffled.`);
      case "show":
        return this.shown(observation);
      case "say":
        return speaker.message(game.messages[id] as Message, args);
      case "asked":
        return `${speaker.player(first - 1)} is choosing.`;
      case "offer":
        return `${speaker.player(first - 1)} may choose: ${this.decision(observation)
          .options.map((option) => option.label)
          .join(", ")}.`;
      case "chose":
        return this.chose(observation);
      case "end": {
        const winners = seatsIn(first, players).map((seat) => seat + 1);
        const name = speaker.localised(game.outcomes[id]?.name ?? new Map<string, string>());
        return `Game over: ${name}. ${winners.length === 0 ? "Nobody" : speaker.list({ is: "player" }, winners)} win${winners.length > 1 ? "" : "s"}.`;
      }
      case "enter": {
        const { routine } = procedures[id] as Procedure;
        const values = speaker.arguments(
          routine.parameters.map((parameter) => parameter.type),
          args,
        );
        const shown = values.map((value, index) =>
          routine.parameters[index]?.type.is === "zone" ? this.place(Number(value)) : value,
        );
        return `rule ${routine.id}${shown.length > 0 ? `(${shown.join(", ")})` : ""}`;
      }
      case "note":
        return `${notes[id]} applies`;
      case "chance":
        return `chance gives ${speaker.label((chanceSites[id] as ChanceSite).type, first)}`;
    }
  }
}
