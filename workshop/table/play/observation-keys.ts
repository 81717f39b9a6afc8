import {
  type Choice,
  type Extent,
  elementOf,
  inLanguage,
  isMark,
  itemOf,
  type Kind,
  type Message,
  type Stored,
  type Type,
  type Variable,
} from "../../../dsl/model.ts";
import type { Observation, Program } from "../../../interpreter/runtime.ts";
import { type Happening, idOf, indexValues } from "../../../interpreter/view.ts";

// What an observation means, by ids and not by positions, so that it can be compared across two sets of rules.

function idsOf(types: readonly Type[], args: readonly number[]): string[][] {
  let next = 0;
  return types.map((type) => {
    const first = args[next++] ?? 0;
    const values = type.is === "list" ? args.slice(next, (next += first)) : [first];
    return values.map((value) => idOf(elementOf(type), value));
  });
}

function storedId({ id, per }: Stored, extents: readonly Extent[], flat: number): string {
  return [id, ...indexValues(per, extents, flat).map(({ type, value }) => idOf(type, value))].join(" ");
}

function placeId({ layout }: Program, number: number): string {
  const place = layout.places[number];
  return place ? storedId(place.zone, layout.zones.get(place.zone)?.extents ?? [], place.index) : "";
}

/** Two observations of one event with the same meaning differ at most in the names of the things that they mention. */
export function observationKey(program: Program, { event, id, args }: Observation): string {
  const { game } = program;
  const face = (value = 0): string => idOf(itemOf(game.kinds[id] as Kind), value);
  const [first = 0, second = 0, third = 0] = args;
  const parts = (): unknown => {
    switch (event) {
      case "say": {
        const { texts, holes } = game.messages[id] as Message;
        return [inLanguage(texts, "en"), idsOf(holes, args)];
      }
      case "chose": {
        const { words, type } = game.choices[id] as Choice;
        return [first, words[second - 1]?.id ?? idOf(type, third)];
      }
      case "show":
        return args.map((value, at) => [placeId(program, value), "", face(value)][at % 3]);
      case "move":
        return [placeId(program, first), placeId(program, third), face(args[4])];
      case "end":
        return [game.outcomes[id]?.id, first];
      case "value": {
        const { type } = game.variables[id] as Variable;
        return args.slice(1).map((value) => idOf(elementOf(type), value));
      }
      case "asked":
      case "chance":
      case "enter":
      case "mark":
      case "note":
      case "offer":
      case "shuffle":
      case "start":
        return args;
    }
  };
  return JSON.stringify([event, parts()]);
}

/** The last value that each variable was given, at each of its indexes. */
export function valuesSet({ game, layout }: Program, happenings: readonly Happening[]): Map<string, Happening> {
  const values = new Map<string, Happening>();
  for (const happening of happenings) {
    const { event, id, args } = happening.observation;
    const variable = event === "value" ? game.variables[id] : undefined;
    if (variable && !isMark(variable))
      values.set(storedId(variable, layout.variables.get(variable)?.extents ?? [], args[0] ?? 0), happening);
  }
  return values;
}
