import { looseTickOf } from "../../data/spreadsheet/ticks.ts";
import { isTruthWord } from "../../data/yaml/canonical.ts";
import { type Data, entriesOf, field, typedOf, typedText, wordsOf } from "../../data/yaml/data.ts";
import { CARD_PLACES } from "../../model/card-design.ts";
import type { Kind, TextColumn } from "../../model/game.ts";
import { capitalised, spaced } from "../../source/wording.ts";
import type { Checker, Sheet } from "../context/checker.ts";
import { isGlobalName } from "../rules/references.ts";

/** A formula that can only be meant for the game. */
const OF_THE_GAME = /\bparams\.\p{L}|\(players\)/u;

export function isRead(checker: Checker, { kind, cells, follow, givens, quoted }: Sheet, id: string): boolean {
  const set = checker.kinds.get(id);
  const isFollowed = follow !== undefined && (id === "when" || id === "then" || givens.some((each) => each.id === id));
  const { isInSheet, isChecked } = cells.get(id) ?? {};
  // `player.hand` does not read a column headed `Hand`.
  const isNamesake = isInSheet && !isChecked && (isGlobalName(checker, id) || checker.params.has(id));
  return (
    isFollowed ||
    quoted.has(id) ||
    (checker.parser.columnsRead.has(id) && !isNamesake) ||
    (id === "count" && kind.is === "cards") ||
    checker.ranges.has(id) ||
    (set !== undefined && !checker.impliedSets.has(set))
  );
}

function inLayout(checker: Checker, part: string, kind: Kind): Data | undefined {
  return field(field(field(checker.data, "layout"), part), kind.id);
}

function isAmong(list: Data | undefined, id: string): boolean {
  return wordsOf(list).some(({ text }) => text === id);
}

function isPlaced(checker: Checker, kind: Kind, id: string): boolean {
  return CARD_PLACES.some((place) => isAmong(field(inLayout(checker, "cards", kind), place), id));
}

export function isArt(checker: Checker, kind: Kind, id: string): boolean {
  return isAmong(inLayout(checker, "art", kind), id) || checker.game.hints.art.columns.get(kind.id) === id;
}

function isWholeNumber(cell: Data): boolean {
  return /^(?:0|-?[1-9]\d{0,8})$/.test(typedText(cell)) && wordsOf(cell)[0]?.text === typedText(cell);
}

/** Whether a column may be only words for people: no rule reads it, and it is a spreadsheet's or has a place on the card. */
export function isForPeople(checker: Checker, sheet: Sheet, id: string): boolean {
  const { kind, cells } = sheet;
  const { isInSheet = false, isDeclaredText = false } = cells.get(id) ?? {};
  return (
    !isRead(checker, sheet, id) &&
    (isInSheet || isDeclaredText || isPlaced(checker, kind, id) || isArt(checker, kind, id))
  );
}

/** Whether `layout` is to show a column as it was typed, and not work it out. */
export function isShownAsTyped(checker: Checker, kind: Kind, id: string): boolean {
  const sheet = checker.sheets.get(kind);
  if (!sheet || !isForPeople(checker, sheet, id)) return false;
  const cells = sheet.cells.get(id)?.rows.flatMap((cell) => cell ?? []) ?? [];
  const words = cells.flatMap(wordsOf).flatMap(({ text }) => (text === "none" ? [] : text));
  if (cells.some((cell) => typedOf(cell)?.doubt)) return true;
  if (cells.every(isWholeNumber) || words.some((word) => OF_THE_GAME.test(word))) return false;
  if (!isAmong(inLayout(checker, "faces", kind), id)) return true;
  const isNumber = (word: string): boolean => /^-?\d+$/.test(word);
  const areLists = cells.some((cell) => cell.is === "list") && words.every(isNumber);
  return !areLists && !words.every(isTruthWord) && !words.every((word) => checker.members.has(word));
}

/** Card tools write a line break as `\n`, and CardMaker a quote as `\q` and a comma as `\c`. A file's path is left alone. */
function unescaped(text: string): string {
  if (/:\\|\\[^\s\\]*\.\w{3,4}\b/.test(text)) return text;
  return text.replaceAll("\\n", "\n").replaceAll("\\q", '"').replaceAll("\\c", ",");
}

function textColumn(checker: Checker, { kind, cells }: Sheet, id: string): TextColumn[] {
  const { name, rows = [] } = cells.get(id) ?? {};
  if (!name) return [];
  const texts = kind.members.map((_, index) => unescaped(typedText(rows[index])));
  const headings = rows.flatMap((cell) => typedOf(cell)?.heading ?? []);
  const faces = entriesOf(field(field(checker.data, "layout"), "faces")).find(({ key }) => key.text === kind.id);
  const isListed = !faces || isAmong(faces.value, id) || isPlaced(checker, kind, id);
  const marks = texts.filter((text) => text !== "");
  // An `X` may be a cost, or stand among numbers.
  const isTicks =
    !isPlaced(checker, kind, id) && marks.every((text) => looseTickOf(text) !== undefined && !/\d/.test(text));
  return [
    {
      id,
      span: name.span,
      kind,
      heading: headings[0] ?? capitalised(spaced(id)),
      texts,
      ticks: isTicks ? texts.map((text) => looseTickOf(text) === true) : undefined,
      isShown: isListed && !isArt(checker, kind, id),
    },
  ];
}

/** The columns that nothing has worked out, once all that could has been checked. */
export function textColumns(checker: Checker, sheet: Sheet): TextColumn[] {
  const worked = new Set(checker.game.columns.filter(({ kind }) => kind === sheet.kind).map(({ id }) => id));
  return [...sheet.cells.keys()]
    .filter((id) => !worked.has(id) && isForPeople(checker, sheet, id))
    .flatMap((id) => textColumn(checker, sheet, id));
}
