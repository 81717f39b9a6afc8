import { type Constants, ICON_IN_TEXT, iconWord, type Kind, type Member, type Piece } from "../../../dsl/model.ts";
import { capitalised, type PictureFiles, rulesError, type Span } from "../../../dsl/source.ts";
import type { FoundArt } from "../../art/find-art.ts";
import { backOf, firstOf, seatLook } from "../../table/scene/looks.ts";
import type { Edition } from "../text/edition.ts";
import { boardsOf } from "./boards.ts";
import { formatOf } from "./formats.ts";
import type { Back, KitItem, PrintedCard } from "./items.ts";
import type { PaperFace, PaperFaces } from "./paper-faces.ts";

const MOST_PIECES = 2_000;
const PIECE_BACKS = ["#1b7f85", "#73469f", "#84573a", "#69727c"];

function patternOf(edition: Edition, kind: Kind): Back {
  return { is: "pattern", label: { text: edition.noun(kind.id), ...backOf(edition.game, kind) } };
}

export function cardOf(edition: Edition, faces: PaperFaces, member: Member, copies: number): PrintedCard {
  const { kind, id, span } = member;
  const noun = edition.noun(kind.id);
  return {
    key: `cards.${kind.id}.${id}`,
    group: edition.words.cardsOf(noun),
    name: edition.name(member),
    copies,
    shape: "card",
    // A card need not say that it is a card.
    front: { ...faces.face(member), ...(noun !== edition.words.card && { tag: noun }) },
    back: patternOf(edition, kind),
    format: faces.formatOf(kind),
    span,
  };
}

function cardsOf(edition: Edition, faces: PaperFaces, constants: Constants): KitItem[] {
  return edition.game.kinds
    .flatMap(({ is, members }) => (is === "cards" ? members : []))
    .filter((member) => edition.copies(member, constants) > 0)
    .map((member) => cardOf(edition, faces, member, edition.copies(member, constants)));
}

function pieceFor(edition: Edition, faces: PaperFaces, piece: Piece, value: number, copies: number): KitItem {
  const { game, speaker, words } = edition;
  const type = piece.each?.local.type;
  const member = type?.is === "item" ? type.kind.members[value - 1] : undefined;
  const [name, about] = [edition.name(piece), edition.about(piece, value)];
  const look =
    type?.is === "player" ? seatLook(game, value - 1) : type?.is === "number" ? { symbol: String(value) } : {};
  const side = (columns: Piece["front"], others: Piece["front"]): PaperFace => {
    const label = !type ? name : type.is === "number" ? `${name} ${value}` : capitalised(speaker.label(type, value));
    const face = member ? faces.face(member, columns) : { text: label, ...look, lines: [], texts: [] };
    const text = piece.title ? edition.say(piece.title, value) : face.text;
    // Each side of a two-sided card is known by what the other lacks.
    const own = others && columns?.find((column) => !others.includes(column));
    const tag = own ? `${name} · ${edition.noun("cells" in own ? `${own.kind.id}.${own.id}` : own.id)}` : name;
    const texts = about ? [...face.texts, about, ...faces.houseRules(piece)] : face.texts;
    return { ...face, ...firstOf(face, game.hints.looks.get(piece)), text, ...(type && { tag }), texts };
  };
  const front = side(piece.front, piece.back);
  const key = `kit.${piece.id}.${member?.id ?? value}`;
  const whole = { key, name: member ? `${name}: ${front.text}` : front.text, copies, front, span: piece.span };
  if (piece.shape === "token") return { ...whole, group: name, shape: "token" };
  // By its id and not its place, so that taking one piece out of the kit changes no other's back.
  const colour = PIECE_BACKS[(piece.id.charCodeAt(0) + piece.id.length) % PIECE_BACKS.length];
  // A copy of a card has that card's back, or it would be known for what it is.
  const pattern: Back =
    member?.kind.is === "cards" ? patternOf(edition, member.kind) : { is: "pattern", label: { text: name, colour } };
  const back: Back = piece.back ? { is: "face", face: side(piece.back, piece.front) } : pattern;
  const format =
    member?.kind.is === "cards" ? faces.formatOf(member.kind) : formatOf(undefined, front.picture !== undefined);
  return { ...whole, group: words.cardsOf(name), shape: "card", back, format };
}

function piecesOf(edition: Edition, faces: PaperFaces, constants: Constants): KitItem[] {
  return edition.game.kit.flatMap((piece) => {
    const { each, count } = piece;
    const values = each ? [...new Set(constants.list(each.values))] : [0];
    if (values.length > MOST_PIECES) throw tooMany(piece.span);
    return values.flatMap((value) => {
      const copies = count ? constants.number(count, new Map(each ? [[each.local, value]] : [])) : 1;
      const span = count?.span ?? piece.span;
      if (copies < 0)
        throw rulesError(span, `there cannot be ${copies} copies of \`${piece.id}\``, "a count is 0 or more");
      const isNone = value === 0 && each && each.local.type.is !== "number";
      return copies === 0 || isNone ? [] : [pieceFor(edition, faces, piece, value, copies)];
    });
  });
}

function tooMany(span: Span): Error {
  const most = MOST_PIECES.toLocaleString("en-US");
  const hint = `at most ${most} cards and tokens can be printed`;
  return rulesError(span, `with this, the kit has more than ${most} pieces`, hint);
}

/** Everything needed at a table of any of the edition's sizes. Throws a RulesError if that is too much to print. */
export function kitOf(edition: Edition, faces: PaperFaces): KitItem[] {
  const items = new Map<string, KitItem>();
  for (const make of [cardsOf, piecesOf, boardsOf]) {
    for (const item of edition.byPlayerCount.toReversed().flatMap((constants) => make(edition, faces, constants))) {
      const known = items.get(item.key) ?? item;
      items.set(item.key, { ...known, copies: Math.max(known.copies, item.copies) });
    }
  }
  let total = 0;
  for (const item of items.values())
    if (item.shape !== "board" && (total += item.copies) > MOST_PIECES) throw tooMany(item.span);
  return [...items.values()];
}

export interface KitChange {
  toPrint: KitItem[];
  /** `isReplaced` if a new one of the same name takes its place. */
  takeOut: (KitItem & { isReplaced: boolean })[];
}

/** One version's kit, and the files that it is drawn with. */
export interface Box {
  kit: readonly KitItem[];
  art: FoundArt;
  pictures: PictureFiles | undefined;
}

/** All that is printed on an item. A picture counts for what it shows, so one that is edited under its old name differs. */
function looksOf(item: KitItem, { art, pictures }: Box): string {
  const picture = (key: string): string | undefined => {
    const found = art.pictures.get(key);
    return found && pictures?.identity(found.path);
  };
  const icon = (word: string): string | undefined => {
    const source = art.icons.get(word);
    return source?.is === "picture" ? picture(source.key) : source?.name;
  };
  const drawnIn = (field: string, text: string): (string | undefined)[] => {
    if (field === "picture") return [picture(text)];
    if (field === "icon") return [icon(text)];
    return Array.from(text.matchAll(ICON_IN_TEXT), ([, typed = ""]) => icon(iconWord(typed)));
  };
  return JSON.stringify(
    item.shape === "board" ? item.board : [item.front, item.shape === "card" && [item.back, item.format]],
    (field, value: unknown) => (typeof value === "string" ? [value, ...drawnIn(field, value)].join("\0") : value),
  );
}

/** What turns the box `before` into the box `after`. */
export function kitChange(before: Box, after: Box): KitChange {
  const surplus = (box: Box, others: Box): KitChange["takeOut"] => {
    const byKey = new Map(others.kit.map((other) => [other.key, other]));
    return box.kit.flatMap((item) => {
      const other = byKey.get(item.key);
      const isReplaced = other !== undefined && looksOf(other, others) !== looksOf(item, box);
      const copies = item.copies - (isReplaced ? 0 : (other?.copies ?? 0));
      return copies > 0 ? [{ ...item, copies, isReplaced }] : [];
    });
  };
  return { toPrint: surplus(after, before), takeOut: surplus(before, after) };
}
