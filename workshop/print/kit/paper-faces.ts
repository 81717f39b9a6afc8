import { typedText } from "../../../dsl/data.ts";
import {
  type CardDesign,
  type Column,
  callsIn,
  type Described,
  elementOf,
  type Kind,
  type Member,
  nodesIn,
  noneOf,
  type Routine,
  reachedFrom,
  unknownBeforePlay,
} from "../../../dsl/model.ts";
import { capitalised } from "../../../dsl/source.ts";
import { columnsOnFace, Faces } from "../../table/scene/faces.ts";
import type { Face, FaceLine, Label } from "../../table/scene/model.ts";
import type { Edition } from "../text/edition.ts";
import { cellInWords, ruleInWords, soleCall } from "../text/effect-words.ts";
import { type FollowedRow, membersOf, rowsFollowedBy } from "../text/followed-rows.ts";
import { cellOf, familyOf, isHookRoutine } from "../text/routines.ts";
import { formatOf } from "./formats.ts";
import type { CardFormat } from "./items.ts";

export interface PaperFace extends Omit<Face, "about"> {
  /** Its kind has several columns of costs, so each must say which it is. */
  hasSeveralCosts?: true;
  /** A word above the title: what sort of card this is. */
  tag?: string;
  /** What the card does, a paragraph each. */
  texts: string[];
}

/** The screen's faces, with all that people need when no program applies the rules for them. */
export class PaperFaces {
  private readonly faces: Faces;
  private readonly rows: FollowedRow[];
  private readonly columns = new Map<Kind, Column[]>();
  private readonly formats = new Map<Kind, CardFormat>();

  constructor(private readonly edition: Edition) {
    const { game, constants, speaker, reached } = edition;
    const read = new Set(
      reached.flatMap(({ body }) => nodesIn(body)).map((node) => node.is === "column" && node.column),
    );
    const plain = { ...game, hints: { ...game.hints, faces: new Map<Kind, Column[]>() } };
    const every = new Map<Kind, Column[]>();
    for (const kind of game.kinds) {
      const [shown, all] = [columnsOnFace(game, kind), columnsOnFace(plain, kind)];
      const isWanted = (column: Column): boolean => read.has(column) || this.placesOf(kind).has(column.id);
      this.columns.set(kind, [...new Set([...shown, ...all.filter(isWanted)])]);
      every.set(kind, [...new Set([...shown, ...all])]);
    }
    this.faces = new Faces({ ...game, hints: { ...game.hints, faces: every } }, constants, speaker);
    this.rows = [...edition.followed].flatMap(([table, kind]) => rowsFollowedBy(edition, kind, table));
  }

  private placesOf(kind: Kind): CardDesign["places"] {
    return this.edition.game.hints.cards.get(kind)?.places ?? new Map<string, never>();
  }

  label(member: Member): Label {
    return this.faces.label(member);
  }

  /** The columns that the layout lists, and then any other that a rule reads. */
  columnsOf(kind: Kind): Column[] {
    return this.columns.get(kind) ?? [];
  }

  formatOf(kind: Kind): CardFormat {
    const hasPictures = (): boolean => kind.members.some((member) => this.label(member).picture !== undefined);
    const format = this.formats.get(kind) ?? formatOf(this.edition.game.hints.cards.get(kind), hasPictures());
    this.formats.set(kind, format);
    return format;
  }

  /** What overrules a thing's `about`, for a face that bears it. */
  houseRules(thing: Described): string[] {
    const overrulings = this.edition.findings.overrulings(thing).filter(({ isOnFace }) => isOnFace);
    return overrulings.map((overruling) => this.edition.houseRule(overruling));
  }

  /** The rows of followed tables that speak of a card. `tables` are those that its own effects come to. */
  private rowsAbout(card: Member, tables: readonly Kind[], hasEffects: boolean): string[] {
    const { edition } = this;
    const settled = new Set<Kind>();
    return this.rows.flatMap(({ member, subjects, open, named, settles, text }) => {
      if (settled.has(member.kind)) return [];
      if (settles(card)) settled.add(member.kind);
      const isOwn = tables.includes(member.kind);
      const fits = subjects.includes(card) ? tables.length > 0 || !hasEffects : isOwn && open.includes(card.kind);
      if (!fits && (subjects.includes(card) || !named.includes(card))) return [];
      const others = subjects.filter(({ kind }) => !fits || kind !== card.kind).map((other) => edition.name(other));
      return [(others.length > 0 ? `${others.join(", ")}: ` : "") + text, ...this.houseRules(member)];
    });
  }

  private inWords(column: Routine, member: Member): string[] {
    return cellInWords(this.edition, member, column.id.slice(member.kind.id.length + 1), cellOf(column, member));
  }

  /** Its `about` or else what its effects do, and the rows of followed tables that speak of it. */
  private abilities(member: Member): string[] {
    const { edition } = this;
    const effects = edition.columns(member.kind, "rule");
    const every = effects.flatMap((effect) => cellOf(effect, member));
    const tables = reachedFrom(callsIn(every)).flatMap((routine) => edition.followed.get(routine) ?? []);
    const rows = member.kind.is === "cards" ? this.rowsAbout(member, tables, every.length > 0) : [];
    const about = edition.about(member, member.value);
    if (about) return [...new Set([about, ...this.houseRules(member), ...rows])];
    const looksUp = (rule: Routine): boolean =>
      edition.followed.has(rule) || edition.followed.has(soleCall(rule.body)?.routine ?? rule);
    const own = effects.flatMap((effect) => {
      const routine = soleCall(cellOf(effect, member))?.routine;
      // A rule that only looks the card up in a table is told by that table's rows.
      return routine && rows.length > 0 && familyOf(routine).main.some((rule) => !isHookRoutine(rule) && looksUp(rule))
        ? ruleInWords(edition, routine, () => rows)
        : this.inWords(effect, member);
    });
    return [...new Set([...own, ...rows])];
  }

  /**
   * A cell of formulas: the card or value that it names, or else what it does in words. An `about` stands in for one
   * that could only be given as it is written, unless its column `isAskedFor`.
   */
  private formula(column: Routine, member: Member, isAskedFor: boolean): { lines: FaceLine[]; texts: string[] } {
    const { edition } = this;
    const [steps, heading] = [cellOf(column, member), { text: edition.noun(column.id) }];
    const [only] = steps;
    const value = only?.is === "return" && only.value && !unknownBeforePlay(only.value) ? only.value : undefined;
    const line = (values: Label[]): FaceLine[] => (values.length > 0 ? [{ column: column.id, heading, values }] : []);
    if (!value) {
      const isTold = !isAskedFor && !soleCall(steps)?.routine.description && edition.about(member, member.value) !== "";
      const said = isTold ? [] : this.inWords(column, member);
      return { lines: line(said.length > 0 ? [{ text: said.join(" ") }] : []), texts: [] };
    }
    const type = elementOf(value.type);
    const cell = edition.constants.list(value).filter((each) => each !== noneOf(type));
    const items = membersOf(type, cell);
    // A card with no copies cannot be looked up on the table, so its face is written out here.
    const absent = items.find((item) => item.kind.is === "cards" && edition.copies(item, edition.constants) === 0);
    const inner = absent && this.face(absent, this.columnsOf(absent.kind));
    const values =
      type.is === "item"
        ? items.map((item) => this.label(item))
        : cell.map((each) => ({ text: edition.speaker.label(type, each) }));
    const details = (inner?.lines ?? []).map((each) => ({ ...each, column: column.id }));
    return { lines: [...line(values), ...details], texts: inner?.texts ?? [] };
  }

  /** A number that was typed with a plus keeps it. */
  private signed(line: FaceLine, member: Member): FaceLine {
    const typed = typedText(this.edition.cell(member, line.column));
    return /^\+\d+$/.test(typed) ? { ...line, values: [{ text: typed }] } : line;
  }

  face(member: Member, asked?: readonly (Column | Routine)[]): PaperFace {
    const { edition } = this;
    const columns = asked ?? [...this.columnsOf(member.kind), ...edition.columns(member.kind, "definition")];
    const { about: _, lines, ...label } = this.faces.face(member);
    const shown = (id: string): FaceLine[] =>
      lines.filter((line) => line.column === id).map((line) => this.signed(line, member));
    const typed = asked ? [] : edition.game.textColumns.filter(({ kind }) => kind === member.kind);
    const parts = [...columns, ...typed].map((column) =>
      "body" in column ? this.formula(column, member, asked !== undefined) : { lines: shown(column.id), texts: [] },
    );
    const places = this.placesOf(member.kind);
    const [about, place] = [edition.about(member, member.value), places.get("about")];
    const moved: FaceLine[] =
      about && place
        ? [{ column: "about", heading: { text: edition.words.notes }, values: [{ text: about }], place }]
        : [];
    const order = [...places.keys()];
    return {
      ...label,
      text: capitalised(label.text),
      lines: [...parts.flatMap((part) => part.lines), ...moved].sort(
        (one, other) => order.indexOf(one.column) - order.indexOf(other.column),
      ),
      texts: [...this.abilities(member), ...parts.flatMap((part) => part.texts)].filter(
        (text) => !place || text !== about,
      ),
      ...([...places.values()].filter((each) => each === "cost").length > 1 && { hasSeveralCosts: true }),
    };
  }
}
