import type { CheckedGame, Choice, Domain, Type, Zone } from "../../../dsl/model.ts";
import type { Decision, Json } from "../../../interpreter/view.ts";
import type { Choosable } from "./model.ts";

/** Matches one open decision with the things on the table, and remembers which options have found a thing. */
export class OptionMatcher {
  readonly choice: Choice;
  /** The options that are values, as against words such as `pass`. */
  readonly values: ReadonlySet<string>;
  /** Whose things the question is about: the last player whom its prompt names, or else the chooser. */
  readonly subject: number;
  readonly namesPlayer: boolean;
  readonly placed = new Set<string>();
  private readonly quoted: { type: Type; value: Json }[];

  constructor(
    game: CheckedGame,
    readonly decision: Decision,
    quoted: readonly Json[],
  ) {
    this.choice = game.choices.find(({ id }) => id === decision.choice) as Choice;
    const words = new Set(this.choice.words.map(({ id }) => id));
    this.values = new Set(decision.options.map(({ id }) => id).filter((id) => !words.has(id)));
    this.quoted = (this.choice.prompt?.holes ?? []).map((type, at) => ({ type, value: quoted[at] ?? null }));
    const named = this.quoted.findLast(({ type, value }) => type.is === "player" && value !== null);
    this.namesPlayer = named !== undefined;
    this.subject = named ? Number(named.value) : decision.seat;
  }

  /** A range's numbers are plain numbers, so only the choice's name says that it is, say, a column. */
  wants(domain: Domain): boolean {
    const { type, noun, blind } = this.choice;
    if (domain.is === "players") return type.is === "player";
    if (domain.is === "kind") return type.is === "item" && type.kind === domain.kind;
    return type.is === "number" && !blind && noun === domain.range.id;
  }

  /** Whether the prompt names another member of this domain, and so is not about this one. */
  looksAwayFrom(domain: Domain, id: string): boolean {
    const named = this.quoted.filter(
      ({ type }) => domain.is === "kind" && type.is === "item" && type.kind === domain.kind,
    );
    return named.length > 0 && named.every(({ value }) => value !== id);
  }

  /** Whether the options say which copy of a card each is, wherever it lies. */
  get isOfCopies(): boolean {
    return this.decision.options.some(({ at }) => at !== undefined);
  }

  /** The options whose cards lie in one pile, by position. */
  lyingIn(zone: Zone, index: readonly string[]): Map<number, string> {
    return new Map(
      this.decision.options.flatMap(({ id, at }): [number, string][] =>
        at?.zone === zone.id && at.index.join() === index.join() ? [[at.position, id]] : [],
      ),
    );
  }

  claim(domain: Domain, id: string): Choosable {
    if (!this.wants(domain)) return {};
    if (!this.values.has(id)) return { withheld: id };
    this.placed.add(id);
    return { option: id };
  }
}
