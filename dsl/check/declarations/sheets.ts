import { COUNT_HINT, couldBeCounts, meansCopies } from "../../data/spreadsheet/count-headings.ts";
import { isTruthWord } from "../../data/yaml/canonical.ts";
import { type Data, entriesOf, field, itemsOf, wordsOf } from "../../data/yaml/data.ts";
import { described } from "../../data/yaml/localised.ts";
import type { Kind } from "../../model/game.ts";
import type { Name } from "../../source/spans.ts";
import { didYouMean, isOneSlipFrom, nearest, quotedList, spaced } from "../../source/wording.ts";
import { isName, isReserved } from "../../syntax/tokens.ts";
import type { Checker, Sheet } from "../context/checker.ts";
import { declareParameters, isDomainName } from "../context/type-names.ts";
import { reportNearWords } from "../lints/near-words.ts";
import { isGlobalName } from "../rules/references.ts";
import { checkColumn } from "./columns.ts";
import { addKind, addMember } from "./kinds.ts";
import { nameRows } from "./row-names.ts";
import { isForPeople, isRead } from "./text-columns.ts";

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
  for (const each of cells.values()) each.isInSheet = each.name.span.file.cells !== undefined;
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
  const words = rows.flatMap(wordsOf).filter((word) => word.text !== "none");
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
  if (!distinct.every(isNew) || 2 * sample.filter((word) => nearest(word, known)).length >= sample.length) return;
  const kind = existing ?? addKind(checker, "set", name);
  checker.impliedSets.add(kind);
  reportNearWords(checker, words, [...kind.byId.keys()]);
  for (const word of words)
    if (!kind.byId.has(word.text)) addMember(checker, kind, described(word, undefined, spaced(word.text)));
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
  for (const [id, { name, rows }] of sheet.cells) {
    if (!["when", "then"].includes(id)) implySet(checker, sheet, name, rows);
    checker.defer(sheet.columns, name, () => checkColumn(checker, sheet, name, rows));
  }
  nameRows(checker, sheet, table);
}

/** A column that no rule reads may be the cards' counts under another heading. Says whether it reported that. */
function reportedAsCounts(checker: Checker, { kind, cells }: Sheet, id: string): boolean {
  const { name, rows = [] } = cells.get(id) ?? {};
  if (!name || kind.is !== "cards" || !couldBeCounts(rows.flatMap(wordsOf).map(({ text }) => text))) return false;
  const counts = (cells.get("count")?.rows ?? []).flatMap((cell) => cell ?? []);
  const message = `no rule reads the column \`${id}\` of \`${kind.id}\``;
  const layer = checker.layerOf(name.span.file);
  if (meansCopies(id) && counts.every(({ span }) => checker.layerOf(span.file) < layer))
    checker.problems.error(name.span, `${message}, which looks like the count`, {
      text: COUNT_HINT,
      replacements: ["count"],
    });
  // Ours may not be the sheet's language, so any column of numbers could be the one.
  else if (counts.length === 0 && name.span.file.cells)
    checker.problems.warning(name.span, `${message}, and with no \`count\` there is one of each card`, COUNT_HINT);
  else return false;
  return true;
}

/**
 * Reports the columns that no rule reads. One that looks like a misspelling, or was typed after `--set`, is an error,
 * because the game would otherwise be played without the change that was meant.
 */
export function reportUnreadColumns(checker: Checker, sheet: Sheet): void {
  const { kind, cells, follow } = sheet;
  const read = [
    ...[...cells.keys()].filter((id) => isRead(checker, sheet, id)),
    ...ROW_WORDS,
    ...(follow ? ["when", "then"] : []),
  ];
  for (const [id, { name }] of cells) {
    if (
      isRead(checker, sheet, id) ||
      checker.problems.isExcused(id) ||
      (!follow && cells.has("then") && checker.problems.hasErrors)
    )
      continue;
    const meansCount = kind.is === "cards" && WORDS_FOR_COUNT.includes(id);
    const meant = meansCount
      ? "count"
      : (nearest(id, read) ?? [...checker.parser.columnsRead].find((word) => isOneSlipFrom(id, word)));
    // Whatever only this column uses has been taken for unused.
    if (meant) checker.problems.withdrawWarnings("unused");
    const message = `no rule reads the column \`${id}\` of \`${kind.id}\``;
    if (meant) checker.problems.error(name.span, message, didYouMean(meant));
    else if (name.span.file.path === "--set")
      checker.problems.error(name.span, message, `its columns are ${quotedList(read, "and")}`);
    else if (!reportedAsCounts(checker, sheet, id) && !isForPeople(checker, sheet, id))
      checker.problems.warning(
        name.span,
        message,
        `use it in a rule as \`${kind.id}.${id}\`, or delete it; to keep it as a note, put \`#\` before its name`,
      );
  }
}
