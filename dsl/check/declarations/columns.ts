import { COLOUR_CODE } from "../../data/spreadsheet/cells.ts";
import { isTruthWord } from "../../data/yaml/canonical.ts";
import { type Data, wordsOf } from "../../data/yaml/data.ts";
import { blank, constant, give, glueRule, number, valueOf } from "../../model/builders.ts";
import { unknownBeforePlay, valuesAt } from "../../model/constants.ts";
import { type Column, type Kind, madeRows } from "../../model/game.ts";
import { isPartial } from "../../model/partial-columns.ts";
import type { Expression, Local, Routine, Statement } from "../../model/program.ts";
import { elementOf, isMany, itemOf, listOf, NUMBER, TRUTH, type Type, UNKNOWN } from "../../model/types.ts";
import type { Name, Span } from "../../source/spans.ts";
import type { Phrase, Sentence } from "../../syntax/tree.ts";
import type { Checker, Sheet } from "../context/checker.ts";
import { commonType, fit, fitSeveral } from "../context/coercion.ts";
import { Scope } from "../context/scope.ts";
import { infer } from "../rules/expressions.ts";
import { checkBlock } from "../rules/statements.ts";
import { fixed, phraseOf, sentencesOf } from "../rules/yaml-values.ts";

function formulaOf(checker: Checker, sentences: Sentence[], span: Span): Phrase | undefined {
  const [only] = sentences;
  if (only?.is === "broken") return { is: "broken", span };
  if (only?.is !== "phrase" || sentences.length > 1) return undefined;
  const head = only.phrase.is === "call" ? only.phrase.callee : only.phrase;
  const runsRule =
    head.is === "name" &&
    checker.routines.get(head.name.text)?.routine.is === "rule" &&
    (head !== only.phrase || !checker.members.has(head.name.text));
  return runsRule ? undefined : only.phrase;
}

/** A cell, and then all that it has replaced: what the game first wrote there still says what its column holds. */
export function historyOf(cell: Data): Data[] {
  return "replaces" in cell && cell.replaces ? [cell, ...historyOf(cell.replaces)] : [cell];
}

/** The kind that most of a column's bare words belong to. It settles unclear words, and names the misspelt ones. */
function likelyType(checker: Checker, name: Name, cells: Data[]): Type | undefined {
  const words = cells
    .flatMap(historyOf)
    .flatMap(wordsOf)
    .map((word) => word.text);
  const named = checker.kinds.get(name.text);
  const votes = new Map<Kind, number>(named ? [[named, 0.5]] : []);
  for (const member of words.flatMap((word) => checker.members.get(word) ?? []))
    votes.set(member.kind, (votes.get(member.kind) ?? 0) + 1);
  const [best] = [...votes].sort((a, b) => b[1] - a[1]);
  if (words.filter(isTruthWord).length > (best?.[1] ?? 0)) return TRUTH;
  return best && itemOf(best[0]);
}

/** The plain type of a cell that a variant has changed, so that a new value of another type is the one reported. */
function typeBeforeVariants(cell: Data, likely: Type | undefined): Type | undefined {
  const first = historyOf(cell).at(-1);
  const text = first === cell ? undefined : wordsOf(first)[0]?.text;
  if (text === undefined || wordsOf(cell).every((word) => word.text === "none")) return undefined;
  if (isTruthWord(text)) return TRUTH;
  if (/^-?\d+$/.test(text)) return NUMBER;
  return likely?.is === "item" && likely.kind.byId.has(text) ? likely : undefined;
}

function mentionsGiven(sheet: Sheet, cells: Data[]): boolean {
  const words = new Set(
    cells.flatMap(wordsOf).flatMap(({ text }) => text.match(/(?<![.\p{L}\p{N}_])\p{L}[\p{L}\p{N}_]*/gu) ?? []),
  );
  return sheet.givens.some((given) => words.has(given.id));
}

/** The rows, from 1, that have each cell. Several share one that comes from `defaults`. */
function rowsByCell(rows: (Data | undefined)[]): Map<Data | undefined, number[]> {
  const values = new Map<Data | undefined, number[]>([...new Set(rows)].map((cell) => [cell, []]));
  rows.forEach((cell, index) => values.get(cell)?.push(index + 1));
  return values;
}

/** A column is one routine, which runs the cell of the row it is handed. */
function dispatch(row: Local, rows: (Data | undefined)[], bodies: Map<Data, Statement[]>): Statement {
  const values = rowsByCell(rows);
  const cases = [...bodies].map(([cell, body]) => ({ values: values.get(cell) ?? [], body }));
  return { is: "cases", on: valueOf(row), cases, span: row.span };
}

/** A colour's code would be read as a comment, and so as an effect with no steps. Says whether there is one. */
function reportedColourCode(checker: Checker, cells: Data[]): boolean {
  const code = cells.flatMap(wordsOf).find(({ text }) => COLOUR_CODE.test(text));
  if (code)
    checker.fail(
      code.span,
      `the rules cannot read a colour's code, such as \`${code.text}\``,
      "write a word such as `red` in each row, and give it its code under `colours` in `layout`",
    );
  return code !== undefined;
}

/** A column is data if all its cells are known before play, an effect if any takes a step, and otherwise a formula. */
export function checkColumn(checker: Checker, sheet: Sheet, name: Name, rows: (Data | undefined)[]): Column | Routine {
  const { kind } = sheet;
  const id = `${kind.id}.${name.text}`;
  const row: Local = { id: kind.is === "cards" ? "card" : "row", span: name.span, type: itemOf(kind) };
  const cells = [...new Set(rows.filter((cell) => cell !== undefined))];
  const parameters = [row, ...(mentionsGiven(sheet, cells) ? sheet.givens.map((given) => ({ ...given })) : [])];
  const isLost = reportedColourCode(checker, cells);
  const parsed = new Map<Data, Sentence[]>(
    cells.map((cell) => [cell, isLost ? [{ is: "broken", body: [], span: cell.span }] : sentencesOf(checker, cell)]),
  );
  const formulas = new Map(cells.map((cell) => [cell, formulaOf(checker, parsed.get(cell) ?? [], cell.span)]));
  const isCount = kind.is === "cards" && name.text === "count";

  if (!isCount && [...formulas.values()].includes(undefined)) {
    const routine = glueRule(id, name.span, { parameters });
    checker.later(() => {
      const bodies = new Map<Data, Statement[]>();
      const owners = rowsByCell(rows);
      for (const [cell, sentences] of parsed) {
        const [first = 0, second] = owners.get(cell) ?? [];
        const owner = second === undefined ? `${kind.id}.${kind.members[first - 1]?.id}` : id;
        const scope = Scope.of(checker, { id: owner, what: "an effect", isCell: true }, "change", parameters);
        bodies.set(
          cell,
          formulas.get(cell)?.is === "none"
            ? []
            : [{ is: "note", id: owner, span: cell.span }, ...checkBlock(sentences, scope)],
        );
      }
      routine.body = [dispatch(row, rows, bodies)];
    });
    return routine;
  }

  const axis = kind.axes.findIndex((each) => each.id === name.text);
  const required = isCount ? NUMBER : kind.axes[axis]?.type;
  const hint = required ?? likelyType(checker, name, cells);
  const scope = Scope.of(checker, { id, what: "a formula", isCell: !isCount }, "read", parameters);
  const inferred = new Map(
    cells.map((cell) => [cell, infer(formulas.get(cell) ?? phraseOf(checker, cell), scope, hint)]),
  );
  const types = [...inferred.values()].map((value) => value.type);
  const common =
    required ??
    commonType([...inferred].map(([cell, value]) => typeBeforeVariants(cell, hint) ?? elementOf(value.type))) ??
    UNKNOWN;
  const item = common.is === "none" ? (hint ?? common) : common;
  const type = !required && types.some(isMany) ? listOf(item.is === "number" ? NUMBER : item) : item;
  const values = new Map(
    [...inferred].map(([cell, value]) => [
      cell,
      type.is === "list" ? fitSeveral(checker, value, type.of) : fit(checker, value, type),
    ]),
  );

  const asFormula = (): Routine => {
    const bodies = new Map([...values].map(([cell, value]) => [cell, [give(value)]]));
    const body = [dispatch(row, rows, bodies), give(blank(type, name.span))];
    return { is: "definition", id, span: name.span, parameters, result: type, body };
  };
  if (!isCount && [...values.values()].some((value) => unknownBeforePlay(value, [row]))) return asFormula();
  const missing = (value: number): Expression => {
    if (axis >= 0 && value <= madeRows(kind))
      return constant(valuesAt(kind.axes, value - 1)[axis] ?? 0, type, name.span);
    return isCount ? number(1, name.span) : blank(type, name.span);
  };
  const column: Column = {
    id: name.text,
    span: name.span,
    kind,
    type,
    row,
    cells: kind.members.map((member, index) => {
      const cell = rows[index];
      return fixed(checker, (cell && values.get(cell)) ?? missing(member.value), "a card's count", [row]);
    }),
  };
  if (!isCount && isPartial(column, checker.game.players)) return asFormula();
  checker.game.columns.push(column);
  return column;
}
