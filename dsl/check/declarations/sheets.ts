import {
  COUNT_HINT,
  couldBeCounts,
  isSerial,
  isVagueCount,
  meansCopies,
} from "../../data/spreadsheet/count-headings.ts";
import { idFromName } from "../../data/spreadsheet/headings.ts";
import { looseTickOf } from "../../data/spreadsheet/ticks.ts";
import { isTruthWord } from "../../data/yaml/canonical.ts";
import { type Data, entriesOf, field, itemsOf, typedOf, typedText, wordOf, wordsOf } from "../../data/yaml/data.ts";
import { described, localised } from "../../data/yaml/localised.ts";
import type { Kind } from "../../model/game.ts";
import type { Name } from "../../source/spans.ts";
import { capitalised, didYouMean, isOneSlipFrom, nearest, quotedList, spaced } from "../../source/wording.ts";
import { isName, isReserved } from "../../syntax/tokens.ts";
import type { Checker, Sheet } from "../context/checker.ts";
import { declareParameters, isDomainName } from "../context/type-names.ts";
import { reportNearWords } from "../lints/near-words.ts";
import { isGlobalName } from "../rules/references.ts";
import { checkColumn, historyOf } from "./columns.ts";
import { addKind, addMember } from "./kinds.ts";
import { nameRows } from "./row-names.ts";
import { isArt, isForPeople, isRead } from "./text-columns.ts";
import { inWordsOfRules, vocabularyOf } from "./word-columns.ts";

const ROW_WORDS = ["name", "about"];
const WORDS_TO_JUDGE_BY = 50;
const WORDS_FOR_COUNT = ["copies", "quantity", "qty", "amount", "number"];

function gatherCells(kind: Kind, table: Data): Sheet["cells"] {
  const cells: Sheet["cells"] = new Map();
  const column = (name: Name): (Data | undefined)[] => {
    if (!cells.has(name.text)) cells.set(name.text, { name, rows: [] });
    return cells.get(name.text)?.rows ?? [];
  };
  for (const [index, member] of kind.members.entries()) {
    for (const { key, value } of [...entriesOf(field(table, "defaults")), ...entriesOf(field(table, member.id))]) {
      if (!ROW_WORDS.includes(key.text)) column(key)[index] = value;
    }
  }
  for (const [id, each] of cells) {
    each.isInSheet =
      each.name.span.file.cells !== undefined || each.rows.some((cell) => cell && historyOf(cell).some(typedOf));
    each.isDeclaredText = wordOf(field(field(table, "defaults"), id))?.text === "";
  }
  for (const id of [...kind.axes.map((axis) => axis.id), ...(kind.is === "cards" ? ["count"] : [])])
    column({ text: id, span: kind.span });
  return cells;
}

/** A column of words that mean nothing yet, such as `size: big`, declares a set of them. */
function implySet(checker: Checker, sheet: Sheet, name: Name, rows: (Data | undefined)[]): void {
  const existing = checker.kinds.get(name.text);
  if (
    name.text === "count" ||
    !isName(name.text) ||
    (isDomainName(checker, name.text) && !(existing && checker.impliedSets.has(existing)))
  )
    return;
  const cells = rows.flatMap((cell) => (typedOf(cell)?.doubt ? [] : itemsOf(cell)));
  const words = cells.flatMap(wordsOf).filter((word) => word.text !== "none");
  const isInSheet = sheet.cells.get(name.text)?.isInSheet === true;
  const isUsed = !isInSheet || vocabularyOf(checker).columns.has(name.text);
  // Words that are only printed would lose their marks, or be taken for the game's own.
  const isProse = (): boolean =>
    rows.some((cell) => typedOf(cell)?.doubt) ||
    isArt(checker, sheet.kind, name.text) ||
    (words.every(({ text }) => looseTickOf(text) !== undefined) &&
      !words.some(({ text }) => vocabularyOf(checker).words.has(text)));
  if (!words.every(({ text }) => isName(text)) || (!isUsed && isProse())) return;
  const meanings = [...checker.members]
    .filter(([, members]) => members.some((member) => !checker.impliedSets.has(member.kind)))
    .map(([id]) => id);
  const known = new Set([
    ...meanings,
    ...checker.rules.routines.keys(),
    ...checker.variables.keys(),
    ...checker.params.keys(),
    ...sheet.givens.map((given) => given.id),
    "true",
    "false",
  ]);
  const isNew = (word: string): boolean =>
    isName(word) &&
    !isReserved(word) &&
    !isTruthWord(word) &&
    !isGlobalName(checker, word) &&
    !known.has(word) &&
    !checker.problems.isExcused(word);
  const distinct = [...new Set(words.map((word) => word.text))];
  // One word among several new ones may resemble another name by chance. If most do, they are misspellings.
  const sample = distinct.slice(0, WORDS_TO_JUDGE_BY);
  // A type may be called as a card is, if the rules know of another that no card is called.
  const isOfRules = (word: string): boolean =>
    isNew(word) && !nearest(word, known) && vocabularyOf(checker).words.has(word);
  const isTypes =
    isInSheet &&
    isUsed &&
    distinct.every((word) => isNew(word) || sheet.kind.byId.has(word)) &&
    distinct.some(isOfRules);
  if (!isTypes && (!distinct.every(isNew) || 2 * sample.filter((word) => nearest(word, known)).length >= sample.length))
    return;
  const kind = existing ?? addKind(checker, "set", name);
  checker.impliedSets.add(kind);
  if (isUsed) reportNearWords(checker, words, [...kind.byId.keys()]);
  for (const cell of cells) {
    const word = wordOf(cell);
    if (!word || word.text === "none" || kind.byId.has(word.text)) continue;
    const typed = typedOf(cell)?.text;
    addMember(
      checker,
      kind,
      described(
        word,
        undefined,
        typed && idFromName(typed) === word.text && typed !== word.text ? typed : spaced(word.text),
      ),
    );
  }
}

/** A heading such as `AP` or `⚔` cannot be told from its column's id, so it is kept. */
function keepHeading(checker: Checker, kind: Kind, id: string, rows: (Data | undefined)[]): void {
  const heading = rows.map((cell) => typedOf(cell)?.heading).find(Boolean);
  if (heading && ![id, spaced(id), capitalised(spaced(id))].includes(heading) && !heading.includes("_"))
    checker.game.nouns.set(`${kind.id}.${id}`, localised(undefined, heading));
}

export function declareSheet(checker: Checker, kind: Kind, table: Data): void {
  const sheet: Sheet = {
    kind,
    cells: gatherCells(kind, table),
    givens: [],
    untyped: new Set(),
    columns: new Map(),
    quoted: new Set(),
  };
  const written = itemsOf(field(table, "given")).flatMap((item) =>
    item.is === "text" ? (checker.parser.parameter(item.snippet) ?? []) : [],
  );
  sheet.givens = declareParameters(checker, written, sheet.untyped);
  checker.sheets.set(kind, sheet);
  for (const [id, column] of sheet.cells) {
    if (column.isInSheet) keepHeading(checker, kind, id, column.rows);
    if (column.isInSheet) column.rows = inWordsOfRules(checker, id, column.rows);
    const { name, rows } = column;
    if (!["when", "then"].includes(id)) implySet(checker, sheet, name, rows);
    checker.defer(sheet.columns, name, () => {
      column.isChecked = true;
      return checkColumn(checker, sheet, name, rows);
    });
  }
  nameRows(checker, sheet, table);
}

/** Whether a column that no rule reads looks like the cards' counts, under another heading. */
function looksLikeCounts(checker: Checker, { kind, cells }: Sheet, id: string): boolean {
  const { name, rows = [] } = cells.get(id) ?? {};
  const texts = rows.map(typedText).filter((text) => text !== "");
  if (!name || kind.is !== "cards" || !couldBeCounts(texts)) return false;
  const layer = checker.layerOf(name.span.file);
  const counts = (cells.get("count")?.rows ?? []).flatMap((cell) => cell ?? []);
  const isCollectors = layer === 0 && isVagueCount(id) && isSerial(texts);
  return (
    (meansCopies(id) || isOneSlipFrom(id, "count")) &&
    !isCollectors &&
    counts.every(({ span }) => checker.layerOf(span.file) < layer)
  );
}

/** What a column that no rule reads may be a misspelling of. `read` are the columns that rules do read. */
function likelyMeant(checker: Checker, sheet: Sheet, id: string, read: string[]): string | undefined {
  const { kind, cells } = sheet;
  const { name, isInSheet } = cells.get(id) ?? {};
  if (
    isForPeople(checker, sheet, id) &&
    (!isInSheet || (name && checker.layerOf(name.span.file) <= checker.layerOf(kind.span.file)))
  )
    // A designer's own headings may be alike, so one is a slip only if the sheet lacks the other.
    return nearest(
      id,
      read.filter((other) => other !== "count" && cells.has(other) && !cells.get(other)?.isInSheet),
    );
  if (kind.is === "cards" && WORDS_FOR_COUNT.includes(id)) return "count";
  return nearest(id, read) ?? [...checker.parser.columnsRead].find((word) => isOneSlipFrom(id, word));
}

/**
 * Reports the columns that no rule reads, unless they are words to print. One that looks like a misspelling, or was
 * typed after `--set`, is an error, because the game would otherwise be played without the change that was meant.
 */
export function reportUnreadColumns(checker: Checker, sheet: Sheet): void {
  const { kind, cells, follow } = sheet;
  const { problems } = checker;
  const read = [
    ...[...cells.keys()].filter((id) => isRead(checker, sheet, id)),
    ...ROW_WORDS,
    ...(follow ? ["when", "then"] : []),
  ];
  for (const [id, { name }] of cells) {
    if (isRead(checker, sheet, id) || problems.isExcused(id) || (!follow && cells.has("then") && problems.hasErrors))
      continue;
    const meant = likelyMeant(checker, sheet, id, read);
    // Whatever only this column uses has been taken for unused.
    if (meant) problems.withdrawWarnings("unused");
    const message = `no rule reads the column \`${id}\` of \`${kind.id}\``;
    if (meant) problems.error(name.span, message, didYouMean(meant));
    else if (name.span.file.path === "--set")
      problems.error(name.span, message, `its columns are ${quotedList(read, "and")}`);
    else if (looksLikeCounts(checker, sheet, id))
      problems.error(name.span, `${message}, which looks like the count`, {
        text: COUNT_HINT,
        replacements: ["count"],
      });
    else if (!isForPeople(checker, sheet, id))
      problems.warning(
        name.span,
        message,
        `use it in a rule as \`${kind.id}.${id}\`, or delete it; to keep it as a note, put \`#\` before its name`,
      );
  }
}
