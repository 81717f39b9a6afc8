import { type Data, field, type Layer, wordOf, wordsOf } from "../../../dsl/data.ts";
import type { Analysis } from "../../../dsl/load.ts";
import {
  type CheckedGame,
  type Components,
  Constants,
  callsIn,
  componentsFor,
  type Described,
  type Expression,
  inLanguage,
  type Kind,
  type Member,
  nodesIn,
  type Routine,
  reachedFrom,
  type Text,
} from "../../../dsl/model.ts";
import { capitalised, type Span, textOf } from "../../../dsl/source.ts";
import { Speaker } from "../../../interpreter/view.ts";
import { type Passage, passagesOf } from "../../authoring/contents/passages.ts";
import { variantHeadingsOf } from "../../authoring/contents/variants.ts";
import type { Caveat } from "./blocks.ts";
import { Findings, type Overruling } from "./findings.ts";
import { onOneLine } from "./one-line.ts";
import { followedKind } from "./outline.ts";
import { type PrintPhrases, printPhrasesIn } from "./phrases.ts";
import { isColumnOf } from "./routines.ts";

/** A few words and a colon before a capital letter, as in "Placing: In turn order, …". */
const HEADING = /^((?:[^\s:.,]+ ){0,3}[^\s:.,]+): (?=\p{Lu})/u;

export function fieldAt(data: Data | undefined, path: readonly string[]): Data | undefined {
  return path.reduce(field, data);
}

/** A text that is written once, or the English of one that is written by language. */
export function english(text: Data | undefined): Data | undefined {
  return text?.is === "map" ? field(text, "en") : text;
}

/** A game in one language, for one number of players or several. */
export class Edition {
  readonly speaker: Speaker;
  readonly words: PrintPhrases;
  /** Every rule and definition that a game can come to. */
  readonly reached: Routine[];
  /** Those among them that follow a table, each with its table. */
  readonly followed = new Map<Routine, Kind>();
  /** For each number of players, from the fewest. */
  readonly byPlayerCount: Constants[];
  /** For the most players, which is what a face is printed for. */
  readonly constants: Constants;
  readonly passages: Passage[];
  readonly findings = new Findings();
  private readonly declared: Map<Span, Passage>;
  private readonly counts: Map<Constants, Components>;

  constructor(
    readonly loaded: Analysis,
    readonly game: CheckedGame,
    readonly language: string,
    players: readonly number[],
  ) {
    this.speaker = new Speaker(language, []);
    this.words = printPhrasesIn(language);
    this.reached = reachedFrom([...callsIn(game.main), ...game.scoring.map(({ routine }) => routine)]);
    for (const routine of this.reached) {
      const kind = followedKind(game, routine);
      if (kind) this.followed.set(routine, kind);
    }
    this.passages = passagesOf(loaded.rules).filter(({ path }) => path.startsWith("rules."));
    this.declared = new Map(this.passages.map((passage) => [passage.nameSpan, passage]));
    this.counts = new Map(players.map((count) => componentsFor(game, count)).map((each) => [each.constants, each]));
    this.byPlayerCount = [...this.counts.keys()];
    this.constants = this.byPlayerCount.at(-1) ?? new Constants(game.players.max);
  }

  /** How a rule, definition or hook is written. What the language makes of the YAML has no passage. */
  passageOf({ span }: Routine): Passage | undefined {
    return this.declared.get(span);
  }

  /** The last of the game and its variants in which one of these is written. */
  layerOf(...spans: Span[]): Layer {
    const { layers } = this.loaded;
    const holds = ({ start, paths }: Layer): boolean =>
      spans.some(({ file }) => file === start.file || paths.has(file.path));
    return layers.findLast(holds) ?? layers[0];
  }

  /** Where a variant removes a card or a piece, given by its path. Failing that, it is the game itself that lacks it. */
  whereRemoved(path: string): Span {
    const [id, ...steps] = path.split(".").reverse();
    const removals = this.loaded.layers.flatMap(({ documents }) =>
      documents.flatMap((document) => wordsOf(fieldAt(document, [...steps.toReversed(), "remove"]))),
    );
    return removals.findLast(({ text }) => text === id)?.span ?? this.game.span;
  }

  cell({ kind, value }: Member, column: string): Data | undefined {
    return this.loaded.checker.sheets.get(kind)?.cells.get(column)?.rows[value - 1];
  }

  cellText(member: Member, column: string): string {
    const cell = this.cell(member, column);
    return cell?.is === "text" ? cell.snippet.text : cell ? textOf(cell.span) : "";
  }

  /** An outcome's `when`, if it has one, and then who wins. Nothing if no rule comes to it. */
  formulasOf(outcome: Described): Expression[] {
    const tests = this.reached.find(({ id, isGlue }) => isGlue && id === "outcomes")?.body ?? [];
    const steps = [...nodesIn(tests), ...this.reached.flatMap(({ body }) => nodesIn(body))];
    const isEnd = (step: (typeof steps)[number]): boolean => step.is === "end" && step.outcome === outcome;
    const [test, end] = [tests.find((step) => step.is === "if" && step.body.some(isEnd)), steps.find(isEnd)];
    return [...(test?.is === "if" ? [test.condition] : []), ...(end?.is === "end" ? [end.winners] : [])];
  }

  /** The columns of effects, or of formulas, that a game can come to, as they are written. */
  columns(kind: Kind, is: Routine["is"]): Routine[] {
    return this.reached
      .filter((each) => each.is === is && isColumnOf(kind, each))
      .sort((a, b) => a.span.start - b.span.start);
  }

  components(constants = this.constants): Components {
    return this.counts.get(constants) ?? componentsFor(this.game, constants.players);
  }

  copies({ kind, value }: Member, constants: Constants): number {
    return this.components(constants).copies.get(kind)?.[value - 1] ?? 0;
  }

  /** Whether the box has this card, for any number of players. */
  isInBox(card: Member): boolean {
    return this.byPlayerCount.some((constants) => this.copies(card, constants) > 0);
  }

  name({ name }: Described): string {
    return capitalised(this.speaker.localised(name));
  }

  noun(id: string): string {
    return capitalised(this.speaker.noun(this.game, id));
  }

  /** One value if it is the same for any number of players, and otherwise "7 (2 players) or 5 (3–5 players)". */
  varying(value: (constants: Constants) => string | number): string {
    const values = this.byPlayerCount.map((constants) => String(value(constants)));
    const starts = [...values.keys()].filter((at) => values[at] !== values[at - 1]);
    if (starts.length === 1) return values[0] ?? "";
    const counts = this.byPlayerCount.map(({ players }) => players);
    if (starts.length > 2) return this.words.inTurn(values.join("/"), counts.join("/"));
    const runs = starts.map((start, run) => {
      const [first = 0, last = 0] = [counts[start], counts[(starts[run + 1] ?? counts.length) - 1]];
      return `${values[start]} (${this.words.players(first, last)})`;
    });
    return runs.join(` ${this.words.or} `);
  }

  /** `value` is the card, row or number that the text is about. */
  say(text: Text, value?: number): string {
    const only = (place: number): Text => ({
      ...text,
      message: { ...text.message, texts: new Map([["en", [place]]]) },
    });
    const hole = (place: number): string =>
      this.varying((constants) => this.speaker.fixed(only(place), constants, value));
    return (inLanguage(text.message.texts, this.language) ?? [])
      .map((piece) => (typeof piece === "number" ? hole(piece) : piece))
      .join("")
      .trim();
  }

  about(thing: Described, value?: number): string {
    if (this.findings.outdated.has(thing)) return "";
    return thing.liveAbout ? this.say(thing.liveAbout, value) : this.speaker.localised(thing.about);
  }

  description({ description }: Routine): { heading?: string; text: string } {
    const whole = description ? this.say(description) : "";
    const [opening = "", heading] = HEADING.exec(whole) ?? [];
    return { heading, text: whole.slice(opening.length) };
  }

  /** Whether `texts` has emptied the text of this name, to keep a rule, a row or an outcome off the page. */
  isLeftOut(id: string): boolean {
    return wordOf(english(fieldAt(this.loaded.data, ["texts", id])))?.text === "";
  }

  /** A formula for a page, where there are no words for it. Each use is noted, to be warned of. */
  asWritten(thing: Described | Member, formula: string): string {
    this.findings.unworded.set(thing, "kind" in thing ? `${thing.kind.id}.${thing.id}` : thing.id);
    return onOneLine(formula);
  }

  private variantAt(layer: Layer): { name: string; about: string } | undefined {
    return layer.is === "variant"
      ? variantHeadingsOf(this.loaded, this.speaker)[this.loaded.layers.indexOf(layer) - 1]
      : undefined;
  }

  /** What players know the changes of a layer as. */
  nameOf(layer: Layer): string {
    return this.variantAt(layer)?.name ?? this.words.aChange;
  }

  /** What made a change, and the change in its own words or else in its variant's. */
  private caveatFor({ layer, said }: Pick<Overruling, "layer" | "said">): Caveat {
    const about = said.length === 0 && this.variantAt(layer)?.about;
    return { name: this.nameOf(layer), said: about ? [about] : said };
  }

  caveats(owner: Routine | Described): Caveat[] {
    return this.findings.overrulings(owner).map((overruling) => this.caveatFor(overruling));
  }

  /** A caveat for a card, where room is short. */
  houseRule(overruling: Pick<Overruling, "layer" | "said">): string {
    const { name, said } = this.caveatFor(overruling);
    return said.length > 0 ? `${capitalised(name)}: ${said.join(" ")}` : `${this.words.overruled(name)}.`;
  }
}
