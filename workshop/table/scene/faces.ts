import {
  type CheckedGame,
  COLOURS,
  type Colour,
  type Column,
  type Constants,
  elementOf,
  type Kind,
  type Member,
  noneOf,
  type TextColumn,
} from "../../../dsl/model.ts";
import { capitalised } from "../../../dsl/source.ts";
import type { Speaker } from "../../../interpreter/view.ts";
import { familiarRank, firstOf, ownLook, spareColour } from "./looks.ts";
import type { Face, FaceLine, Label } from "./model.ts";

const RANK = /^[\dA-Z]+$/;

/** Without a hint, a face shows every column of plain values but `count`, and those that its name already gives. */
export function columnsOnFace(game: CheckedGame, kind: Kind): Column[] {
  const isShown = ({ id, kind: owner }: Column): boolean =>
    owner === kind && !(id === "count" && kind.is === "cards") && !kind.axes.some((axis) => axis.id === id);
  return game.hints.faces.get(kind) ?? game.columns.filter(isShown).sort((a, b) => a.span.start - b.span.start);
}

/** Makes the faces of cards, and the labels of rows and words, from their data and the game's hints. */
export class Faces {
  private readonly types = new Map<Kind, (string | undefined)[]>();

  constructor(
    private readonly game: CheckedGame,
    private readonly constants: Constants,
    private readonly speaker: Speaker,
  ) {}

  /** What a cell holds, leaving out none and false. */
  private cell(column: Column, member: Member): number[] {
    const type = elementOf(column.type);
    return [this.constants.cell(column, member.value)].flat().filter((value) => value !== noneOf(type));
  }

  /** What a card is one of: its suit and rank, its faction. */
  private traits(member: Member): Member[] {
    const { kind } = member;
    const own = this.game.columns.filter((column) => column.kind === kind);
    const axes = own.filter((column) => kind.axes.some(({ id }) => id === column.id));
    return [...new Set([...axes, ...columnsOnFace(this.game, kind), ...own])].flatMap((column) => {
      const { type } = column;
      if (type.is !== "item" || type.kind.is === "cards") return [];
      return this.cell(column, member).flatMap((value) => type.kind.members[value - 1] ?? []);
    });
  }

  /** A member with no colour, symbol or icon of its own takes that of its first trait that has one. */
  label(member: Member): Label {
    const lent = this.traits(member).map((trait) => ({ ...ownLook(this.game, trait), picture: undefined }));
    return { text: this.speaker.localised(member.name), ...firstOf(ownLook(this.game, member), ...lent) };
  }

  private line(column: Column, member: Member): FaceLine[] {
    const type = elementOf(column.type);
    const cell = this.cell(column, member);
    const isEverything = type.is === "item" && cell.length > 2 && new Set(cell).size === type.kind.members.length;
    const isZero = type.is === "number" && column.type.is !== "list" && cell[0] === 0;
    // A list of every member restricts nothing, and a 0 is most often a cell that was left empty.
    if (cell.length === 0 || isEverything || (isZero && column.cells[member.value - 1]?.span === column.span))
      return [];
    const values = cell.map((value): Label => {
      const item = type.is === "item" ? type.kind.members[value - 1] : undefined;
      return item ? this.label(item) : { text: this.speaker.label(type, value) };
    });
    const text = capitalised(this.speaker.noun(this.game, `${member.kind.id}.${column.id}`));
    const heading = { text, ...firstOf(this.game.hints.looks.get(column)) };
    return [{ column: column.id, heading, values: type.is === "truth" ? [] : values }];
  }

  private textLine({ id, kind, heading, texts, ticks }: TextColumn, { value }: Member): FaceLine[] {
    const text = texts[value - 1] ?? "";
    if (ticks ? !ticks[value - 1] : text === "") return [];
    const name = `${kind.id}.${id}`;
    const worded = this.game.nouns.has(name)
      ? capitalised(this.speaker.noun(this.game, name))
      : capitalised(heading.replaceAll("_", " "));
    return [{ column: id, heading: { text: worded }, values: ticks ? [] : [{ text }] }];
  }

  /** The columns that have places come first, in the order of `layout`. */
  private lines(member: Member): FaceLine[] {
    const { game } = this;
    const { kind } = member;
    const places = game.hints.cards.get(kind)?.places ?? new Map<string, never>();
    const texts = game.textColumns.filter((column) => column.kind === kind && column.isShown);
    const placed = [...places.keys()].flatMap((id) =>
      [...game.columns, ...texts].filter((column) => column.kind === kind && column.id === id),
    );
    const others = [...columnsOnFace(game, kind), ...texts];
    if (!game.hints.faces.has(kind)) others.sort((a, b) => a.span.start - b.span.start);
    return [...new Set([...placed, ...others])].flatMap((column) => {
      const place = places.get(column.id);
      const lines = "texts" in column ? this.textLine(column, member) : this.line(column, member);
      return place ? lines.map((line) => ({ ...line, place })) : lines;
    });
  }

  /** `["Q", "♥"]`, for a card that is made from a rank and then from sets that have symbols. */
  private corner(member: Member): string[] | undefined {
    const marks = member.kind.axes.map(({ id, type }) => {
      const column = this.game.columns.find((each) => each.kind === member.kind && each.id === id);
      const [value] = column ? this.cell(column, member) : [];
      const item = type.is === "item" ? type.kind.members[(value ?? 0) - 1] : undefined;
      return item ? ownLook(this.game, item).symbol : value?.toString();
    });
    return RANK.test(marks[0] ?? "") && marks.every((mark) => mark !== undefined) ? marks : undefined;
  }

  private typeOf(member: Member): string | undefined {
    const line = this.lines(member).find(({ place }) => place === "type");
    return line?.values[0]?.text.toLowerCase();
  }

  /** Where a kind's cards are of several types, those of one type share a colour. */
  private typeColour(member: Member): Colour | undefined {
    const { kind } = member;
    if (!this.game.hints.cards.has(kind)) return undefined;
    const types = this.types.get(kind) ?? [...new Set(kind.members.map((each) => this.typeOf(each)))];
    this.types.set(kind, types);
    const type = this.typeOf(member);
    return types.length > 1 ? (COLOURS.get(type ?? "") ?? spareColour(types.indexOf(type))) : undefined;
  }

  face(member: Member): Face {
    const label = this.label(member);
    const lines = this.lines(member);
    const { hints, textColumns } = this.game;
    const isDesigned =
      hints.cards.has(member.kind) || textColumns.some(({ kind, isShown }) => kind === member.kind && isShown);
    const about = this.speaker.about(member, this.constants);
    // A card that is only a rank, such as a lone `queen`, is a playing card too.
    const rank = lines.length === 0 && !about ? familiarRank(member) : undefined;
    const corner = this.corner(member) ?? (rank ? [rank] : undefined);
    const symbol = ownLook(this.game, member).symbol ?? corner?.findLast((mark) => !RANK.test(mark));
    return {
      ...(member.kind.is === "cards" &&
        !corner && { colour: this.typeColour(member) ?? spareColour(member.value - 1) }),
      ...label,
      text: capitalised(label.text),
      ...(symbol && { symbol }),
      ...(corner && { corner }),
      ...(about && { about }),
      lines,
      ...(isDesigned && { isDesigned }),
    };
  }
}
