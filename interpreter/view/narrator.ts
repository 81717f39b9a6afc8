import {
  type Choice,
  type Extent,
  elementOf,
  itemOf,
  type Kind,
  type Message,
  type Variable,
  type Zone,
} from "../../dsl/model.ts";
import { capitalised } from "../../dsl/source.ts";
import type { ChanceSite, Procedure, Program } from "../ir/lowered.ts";
import { type Observation, readOffer, seatsIn } from "../ir/observations.ts";
import { whereaboutsIn } from "../runtime/options.ts";
import { idOf, indexValues, numbered } from "../text/ids.ts";
import type { Speaker } from "../text/speaker.ts";
import { type CardAt, describeCopies } from "./copy-labels.ts";

export interface Option {
  id: string;
  label: string;
  /** Where a card lies, if its copies can be several options and the chooser sees it there. */
  at?: CardAt;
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
    readonly program: Program,
    readonly speaker: Speaker,
  ) {}

  private title(stored: Variable | Zone, extents: readonly Extent[], flat: number): string {
    const parts = indexValues(stored.per, extents, flat).map(({ type, value }) => this.speaker.label(type, value));
    const name = this.speaker.localised(stored.name);
    const isTruth = "type" in stored && stored.type.is === "truth";
    const isOwned = stored.per[0]?.is === "players" && !isTruth;
    const whole = isOwned ? this.speaker.phrases.owned(parts.shift() ?? "", name) : name;
    return `${whole}${parts.length > 0 ? ` (${parts.join(", ")})` : ""}`;
  }

  place(number: number): string {
    const { layout } = this.program;
    const { zone, index } = layout.place(number);
    const title = this.title(zone, layout.zones.get(zone)?.extents ?? [], index);
    return zone.per[0]?.is === "players" ? title : this.speaker.phrases.sharedPlace(title);
  }

  /** `word` is from 1, or 0 for a value. */
  private option(choice: Choice, word: number, value: number): Option {
    const found = choice.words[word - 1];
    if (found) return { id: found.id, label: capitalised(this.speaker.localised(found.name)) };
    return {
      id: idOf(choice.type, value),
      label: choice.blind ? this.speaker.phrases.blindCard(value) : this.speaker.label(choice.type, value),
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
    const copies = describeCopies(this, choice, values, whereaboutsIn(choice, values.length, labels));
    const inNamingOrder = [...options.keys()].sort(
      (a, b) => Number(copies[a]?.isSpare ?? 0) - Number(copies[b]?.isSpare ?? 0),
    );
    const names = numbered(inNamingOrder.map((index) => options[index]?.id ?? ""));
    const ids = new Map(inNamingOrder.map((index, rank) => [index, names[rank]]));
    return {
      seat,
      choice: choice.id,
      prompt: choice.prompt ? this.speaker.message(choice.prompt, holes) : this.speaker.phrases.which(choice.noun),
      options: options.map(({ label }, index) => {
        const [id, { note, at }] = [ids.get(index) ?? "", copies[index] ?? {}];
        const ending = note ? ` (${note})` : (/#\d+$/.exec(id)?.[0].replace("#", " #") ?? "");
        return { id, label: label + ending, ...(at && { at }) };
      }),
    };
  }

  private card(kind: number, face: number): string {
    return face === 0
      ? this.speaker.phrases.aCard
      : this.speaker.label(itemOf(this.program.game.kinds[kind] as Kind), face);
  }

  private shown({ id, args }: Observation): string {
    const byPlace = new Map<number, string[]>();
    for (let at = 0; at < args.length; at += 3) {
      const [place = 0, , face = 0] = args.slice(at, at + 3);
      byPlace.set(place, [...(byPlace.get(place) ?? []), this.card(id, face)]);
    }
    return [...byPlace]
      .map(([place, faces]) =>
        this.speaker.phrases.shown(faces.join(", "), place === 0 ? undefined : this.place(place)),
      )
      .join(" ");
  }

  private chose({ id, args: [player = 0, number = 0, value = 0] }: Observation): string {
    const { speaker } = this;
    const choice = this.program.game.choices[id] as Choice;
    const [who, word] = [speaker.player(player - 1), choice.words[number - 1]];
    if (word) return speaker.phrases.choosesWord(who, speaker.localised(word.name), word.secret, word.verb);
    const isBareNumber = choice.type.is === "number" && !choice.blind && choice.noun.length > 1;
    const label = choice.isFaceDown && value === 0 ? speaker.phrases.aCard : this.option(choice, 0, value).label;
    return speaker.phrases.choosesValue(who, label, choice.secret, isBareNumber ? choice.noun : undefined);
  }

  sentence(observation: Observation): string {
    const { game, layout, players, procedures, notes, chanceSites } = this.program;
    const { speaker } = this;
    const { phrases } = speaker;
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
        return capitalised(
          phrases.marked(this.place(first), speaker.localised(name), speaker.label(type, rest[1] ?? 0)),
        );
      }
      case "start":
        return capitalised(phrases.startsWith(this.place(id), phrases.cards(args.length)));
      case "move": {
        const [, to = 0, , face = 0] = rest;
        const [card, from] = [this.card(id, face), first === 0 ? undefined : this.place(first)];
        if (to === 0) return capitalised(phrases.leaves(card, from ?? ""));
        return capitalised(
          first === to ? phrases.goesBack(card, this.place(to)) : phrases.goes(card, this.place(to), from),
        );
      }
      case "shuffle":
        return capitalised(phrases.shuffled(this.place(id)));
      case "show":
        return this.shown(observation);
      case "say":
        return speaker.message(game.messages[id] as Message, args);
      case "asked":
        return phrases.isChoosing(speaker.player(first - 1));
      case "offer": {
        const labels = this.decision(observation).options.map((option) => option.label);
        return phrases.mayChoose(speaker.player(first - 1), labels.join(", "));
      }
      case "chose":
        return this.chose(observation);
      case "end": {
        const winners = seatsIn(first, players).map((seat) => seat + 1);
        const name = speaker.localised(game.outcomes[id]?.name ?? new Map<string, string>());
        return `${phrases.gameOver(name)} ${phrases.win(speaker.list({ is: "player" }, winners), winners.length)}`;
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
