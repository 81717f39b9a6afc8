import { unknownBeforePlay } from "../../dsl/constants.ts";
import type { Column, Kind, Member } from "../../dsl/game.ts";
import type { Routine, Statement } from "../../dsl/program.ts";
import { elementOf, noneOf } from "../../dsl/types.ts";
import { capitalised } from "../../dsl/wording.ts";
import { nodesIn } from "../contents/nodes.ts";
import { columnsOnFace, Faces } from "../scene/faces.ts";
import type { Face, FaceLine, Label } from "../scene/model.ts";
import type { Edition } from "./edition.ts";
import { type FollowedRow, followedRows, stepsInWords } from "./followed-rows.ts";
import { followedKind } from "./outline.ts";
import { callsIn, cellOf, reachedFrom } from "./reach.ts";

export interface PaperFace extends Omit<Face, "about"> {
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

  constructor(private readonly edition: Edition) {
    const { game, constants, speaker, reached } = edition;
    const read = new Set(
      reached.flatMap(({ body }) => nodesIn(body)).map((node) => node.is === "column" && node.column),
    );
    const plain = { ...game, hints: { ...game.hints, faces: new Map<Kind, Column[]>() } };
    const every = new Map<Kind, Column[]>();
    for (const kind of game.kinds) {
      const [shown, all] = [columnsOnFace(game, kind), columnsOnFace(plain, kind)];
      this.columns.set(kind, [...new Set([...shown, ...all.filter((column) => read.has(column))])]);
      every.set(kind, [...new Set([...shown, ...all])]);
    }
    this.faces = new Faces({ ...game, hints: { ...game.hints, faces: every } }, constants, speaker);
    this.rows = followedRows(edition);
  }

  label(member: Member): Label {
    return this.faces.label(member);
  }

  /** The columns that the layout lists, and then any other that a rule reads. */
  columnsOf(kind: Kind): Column[] {
    return this.columns.get(kind) ?? [];
  }

  /** Its `about` or else what its effects do, and the rows of followed tables that speak of it. */
  private abilities(member: Member): string[] {
    const { edition } = this;
    const effects = edition.columns(member.kind, "rule").map((effect) => cellOf(effect, member));
    const follows = (steps: Statement[]): boolean =>
      reachedFrom(callsIn(steps)).some((routine) => followedKind(edition.game, routine));
    const isLookedUp = effects.every((steps) => steps.length === 0) || effects.some(follows);
    const rows = (member.kind.is === "cards" ? this.rows : []).flatMap(({ subjects, named, text }) => {
      if (subjects.includes(member)) return isLookedUp ? [text] : [];
      const opening = subjects.map((subject) => `${edition.name(subject)}: `).join("");
      return named.includes(member) ? [opening + text] : [];
    });
    const about = edition.about(member, member.value);
    const own = about
      ? [about]
      : effects.map((steps) => (rows.length > 0 && follows(steps) ? "" : stepsInWords(edition, steps)));
    return [...own, ...rows].filter(Boolean);
  }

  /** A cell of formulas: the card or value that it names, or else what it does in words. */
  private formula(column: Routine, member: Member): { lines: FaceLine[]; texts: string[] } {
    const { edition } = this;
    const [steps, heading] = [cellOf(column, member), { text: edition.noun(column.id) }];
    const [only] = steps;
    const value = only?.is === "return" && only.value && !unknownBeforePlay(only.value) ? only.value : undefined;
    const line = (values: Label[]): FaceLine[] => (values.length > 0 ? [{ column: column.id, heading, values }] : []);
    if (!value) return { lines: line([{ text: stepsInWords(edition, steps) }].filter(({ text }) => text)), texts: [] };
    const type = elementOf(value.type);
    const cell = edition.constants.list(value).filter((each) => each !== noneOf(type));
    const items = cell.flatMap((each) => (type.is === "item" ? (type.kind.members[each - 1] ?? []) : []));
    // A card with no copies cannot be looked up on the table, so its face is written out here.
    const [phantom] = items.filter((item) => item.kind.is === "cards" && edition.copies(item, edition.constants) === 0);
    const inner = phantom && this.face(phantom, this.columnsOf(phantom.kind));
    const values =
      type.is === "item"
        ? items.map((item) => this.label(item))
        : cell.map((each) => ({ text: edition.speaker.label(type, each) }));
    const details = (inner?.lines ?? []).map((each) => ({ ...each, column: column.id }));
    return { lines: [...line(values), ...details], texts: inner?.texts ?? [] };
  }

  face(member: Member, columns: readonly (Column | Routine)[] = this.formulasToo(member.kind)): PaperFace {
    const { about: _, lines, ...label } = this.faces.face(member);
    const parts = columns.map((column) =>
      "cells" in column
        ? { lines: lines.filter((line) => line.column === column.id), texts: [] }
        : this.formula(column, member),
    );
    return {
      ...label,
      text: capitalised(label.text),
      lines: parts.flatMap((part) => part.lines),
      texts: [...this.abilities(member), ...parts.flatMap((part) => part.texts)],
    };
  }

  private formulasToo(kind: Kind): (Column | Routine)[] {
    return [...this.columnsOf(kind), ...this.edition.columns(kind, "definition")];
  }
}
