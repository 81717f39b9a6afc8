import {
  type CheckedGame,
  type Constants,
  type Described,
  elementOf,
  inLanguage,
  type Localised,
  type Message,
  noneOf,
  type Text,
  type Type,
} from "../../dsl/model.ts";
import { spaced } from "../../dsl/source.ts";
import { readArguments } from "../ir/observations.ts";
import { type Phrases, phrasesIn } from "./phrases.ts";

/** Puts values into words for people. */
export class Speaker {
  readonly phrases: Phrases;

  constructor(
    readonly language: string,
    private readonly names: readonly string[],
  ) {
    this.phrases = phrasesIn(language);
  }

  localised(texts: Localised): string {
    return inLanguage(texts, this.language) ?? "";
  }

  /** What a kind, a set or a range is called, as in `guild`, or a column, as in `character.can`. */
  noun({ nouns }: CheckedGame, id: string): string {
    const names = nouns.get(id);
    return names?.get(this.language) ?? names?.get("en") ?? spaced(id.split(".").at(-1) ?? id);
  }

  /** A text that quotes only what is known before play. `value` is the card, row or value that it is about. */
  fixed({ message, args, subject }: Text, constants: Constants, value = 0): string {
    const bindings = new Map(subject ? [[subject, value]] : []);
    const values = args.flatMap((arg) => {
      const items = constants.list(arg, bindings);
      return arg.type.is === "list" ? [items.length, ...items] : items;
    });
    return this.message(message, values).trim();
  }

  /** A thing's `about`, with the values that it quotes. */
  about({ about, liveAbout, value }: Described & { value?: number }, constants: Constants): string {
    return liveAbout ? this.fixed(liveAbout, constants, value) : this.localised(about);
  }

  player(seat: number): string {
    return this.names[seat] ?? this.phrases.player(seat + 1);
  }

  label(type: Type, value: number): string {
    if (type.is === "truth") return value ? this.phrases.yes : this.phrases.no;
    if (value === noneOf(type)) return type.is === "player" ? this.phrases.nobody : this.phrases.none;
    if (type.is === "player") return this.player(value - 1);
    const member = type.is === "item" ? type.kind.members[value - 1] : undefined;
    return member ? this.localised(member.name) : String(value);
  }

  list(type: Type, values: readonly number[]): string {
    const labels = values.map((value) => this.label(type, value));
    if (labels.length === 0) return type.is === "player" ? this.phrases.nobody : this.phrases.none;
    // An English "and" would jar in a game's own sentence in a language that has no phrases here.
    const isBorrowed = this.phrases === phrasesIn("en") && !/^en\b/.test(this.language);
    return isBorrowed ? labels.join(", ") : this.phrases.list(labels);
  }

  /** The words for each of a run of arguments. */
  arguments(types: readonly Type[], args: readonly number[]): string[] {
    return readArguments(types, args).map(([type, value]) =>
      Array.isArray(value) ? this.list(elementOf(type), value) : this.label(type, value),
    );
  }

  message(message: Message, args: readonly number[]): string {
    const holes = this.arguments(message.holes, args);
    return (inLanguage(message.texts, this.language) ?? [])
      .map((piece) => (typeof piece === "number" ? holes[piece] : piece))
      .join("");
  }
}
