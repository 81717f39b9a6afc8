import { type Components, componentsFor } from "../../dsl/components.ts";
import { Constants } from "../../dsl/constants.ts";
import { type CheckedGame, type Described, inLanguage, type Kind, type Member } from "../../dsl/game.ts";
import type { Routine, Text } from "../../dsl/program.ts";
import { capitalised } from "../../dsl/wording.ts";
import { Speaker } from "../../interpreter/naming.ts";
import { type PrintPhrases, printPhrasesIn } from "./phrases.ts";
import { callsIn, isColumnOf, isWrapper, reachedFrom } from "./reach.ts";

/** A few words and a colon before a capital letter, as in "Placing: In turn order, …". */
const HEADING = /^((?:[^\s:.,]+ ){0,3}[^\s:.,]+): (?=\p{Lu})/u;

/** A game in one language, for one number of players or several. */
export class Edition {
  readonly speaker: Speaker;
  readonly words: PrintPhrases;
  /** Every rule and definition that a game can come to. */
  readonly reached: Routine[];
  /** For each number of players, from the fewest. */
  readonly tables: Constants[];
  /** For the most players, which is what a face is printed for. */
  readonly constants: Constants;
  /** Things whose `about` no longer fits their formulas, which are printed in its place. */
  readonly outdated = new Set<Described>();
  private readonly counts: Map<Constants, Components>;

  constructor(
    readonly game: CheckedGame,
    readonly language: string,
    players: readonly number[],
  ) {
    this.speaker = new Speaker(language, []);
    this.words = printPhrasesIn(language);
    this.reached = reachedFrom([...callsIn(game.main), ...game.scoring.map(({ routine }) => routine)]);
    this.counts = new Map(players.map((count) => componentsFor(game, count)).map((each) => [each.constants, each]));
    this.tables = [...this.counts.keys()];
    this.constants = this.tables.at(-1) ?? new Constants(game.players.max);
  }

  /** The columns of effects, or of formulas, that a game can come to, as they are written. */
  columns(kind: Kind, sort: Routine["is"]): Routine[] {
    return this.reached
      .filter((each) => each.is === sort && isColumnOf(kind, each))
      .sort((a, b) => a.span.start - b.span.start);
  }

  components(constants = this.constants): Components {
    return this.counts.get(constants) ?? componentsFor(this.game, constants.players);
  }

  copies({ kind, value }: Member, constants: Constants): number {
    return this.components(constants).copies.get(kind)?.[value - 1] ?? 0;
  }

  name({ name }: Described): string {
    return capitalised(this.speaker.localised(name));
  }

  noun(id: string): string {
    return capitalised(this.speaker.noun(this.game, id));
  }

  /** One value if it is the same for any number of players, and otherwise "7 (2 players) or 5 (3–5 players)". */
  varying(value: (constants: Constants) => string | number): string {
    const values = this.tables.map((constants) => String(value(constants)));
    const starts = [...values.keys()].filter((at) => values[at] !== values[at - 1]);
    if (starts.length === 1) return values[0] ?? "";
    const counts = this.tables.map(({ players }) => players);
    if (starts.length > 2) return this.words.inTurn(values.join("/"), counts.join("/"));
    const runs = starts.map((start, run) => {
      const [first = 0, last = 0] = [counts[start], counts[(starts[run + 1] ?? counts.length) - 1]];
      return `${values[start]} (${this.words.players(first, last)})`;
    });
    return runs.join(` ${this.words.or} `);
  }

  /** `value` is the card, row or number that the text is about. */
  say(text: Text, value?: number): string {
    const hole = (place: number, constants: Constants): string =>
      this.speaker.fixed(
        { ...text, message: { ...text.message, texts: new Map([["en", [place]]]) } },
        constants,
        value,
      );
    return (inLanguage(text.message.texts, this.language) ?? [])
      .map((piece) => (typeof piece === "number" ? this.varying((constants) => hole(piece, constants)) : piece))
      .join("")
      .trim();
  }

  about(thing: Described, value?: number): string {
    if (this.outdated.has(thing)) return "";
    return thing.liveAbout ? this.say(thing.liveAbout, value) : this.speaker.localised(thing.about);
  }

  description({ description }: Routine): { heading?: string; text: string } {
    const whole = description ? this.say(description) : "";
    const [opening = "", heading] = HEADING.exec(whole) ?? [];
    return { heading, text: whole.slice(opening.length) };
  }

  /** What the first described rule that some steps come to says. */
  firstDescription(routines: readonly Routine[]): string | undefined {
    const found = reachedFrom(
      routines,
      (next) => next.isGlue === true || routines.some(({ id }) => id === next.id),
    ).find((routine) => routine.description && !isWrapper(routine));
    return found && this.description(found).text;
  }
}
