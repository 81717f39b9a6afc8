import { doubtAboutSum } from "../../data/spreadsheet/cells.ts";
import { isTruthWord, plainValue } from "../../data/yaml/canonical.ts";
import { type Data, type Entry, entriesOf, field, typedOf, wordOf } from "../../data/yaml/data.ts";
import { unknownBeforePlay } from "../../model/constants.ts";
import type { Expression, Local } from "../../model/program.ts";
import { NUMBER, type Type } from "../../model/types.ts";
import type { Name } from "../../source/spans.ts";
import { isName, isReserved } from "../../syntax/tokens.ts";
import type { Phrase, Sentence } from "../../syntax/tree.ts";
import type { Checker } from "../context/checker.ts";
import { fit, quoted } from "../context/coercion.ts";
import { Scope } from "../context/scope.ts";
import { infer } from "./expressions.ts";

/** The phrase for a lone word or number, which is most cells, without starting the parser. */
function simplePhrase(data: Data): Phrase | undefined {
  if (data.is !== "text") return undefined;
  const { text } = data.snippet;
  const span = {
    ...data.span,
    start: data.snippet.offsetAt(0),
    end: data.snippet.offsetAt(Math.max(0, text.length - 1)) + 1,
  };
  if (/^\d+$/.test(text)) return { is: "number", value: Number(text), span };
  return isName(text) && !isReserved(text) ? { is: "name", name: { text, span }, span } : undefined;
}

/** A YAML value as a formula. A YAML list is a list of formulas. */
export function phraseOf(checker: Checker, data: Data): Phrase {
  const { span } = data;
  const doubt = typedOf(data)?.doubt ?? (data.is === "text" ? doubtAboutSum(data.snippet.text) : undefined);
  if (doubt) {
    checker.fail(span, ...doubt);
    return { is: "broken", span };
  }
  if (data.is === "text") return simplePhrase(data) ?? checker.parser.phrase(data.snippet);
  if (data.is === "list") return { is: "list", items: data.items.map((item) => phraseOf(checker, item)), span };
  if (data.is === "map")
    checker.fail(span, "this is a set of entries, where a value is needed", "write a value, a formula or a list");
  return { is: "broken", span };
}

/** A YAML value as a formula of `locals`. `id` is the entry that it belongs to. */
export function formulaIn(
  checker: Checker,
  data: Data,
  id: string,
  locals: readonly Local[] = [],
  hint?: Type,
): Expression {
  return infer(phraseOf(checker, data), Scope.formula(checker, id, locals), hint);
}

/** Passes on a value that is known before play, and reports any other. */
export function fixed(checker: Checker, value: Expression, what: string, known: readonly Local[] = []): Expression {
  const live = unknownBeforePlay(value, known);
  if (!live) return value;
  return checker.fail(
    live.span,
    `${what} is fixed before play, so it cannot use ${quoted(live)}`,
    "use numbers, `params` and `count(players)`; anything else can be done in `rule setup`",
  );
}

export function fixedNumber(checker: Checker, data: Data, id: string, what: string, locals: Local[] = []): Expression {
  return fixed(checker, fit(checker, formulaIn(checker, data, id, locals), NUMBER), what, locals);
}

/** A setting that is false unless it is written. */
export function isSetTrue(checker: Checker, data: Data | undefined, key: string): boolean {
  const word = wordOf(data);
  if (word && !isTruthWord(word.text)) checker.fail(word.span, `\`${key}\` is true or false`, `write \`${key}: true\``);
  return word !== undefined && plainValue(word.text) === true;
}

/** Whether a YAML key can be a name in the rules. If not, it is reported. */
export function isUsableName(checker: Checker, { text, span }: Name): boolean {
  if (isName(text) && !isReserved(text)) return true;
  const mended = text
    .trim()
    .replace(/[^\p{L}\p{N}]+/gu, "_")
    .replace(/^[_\d]+(?=\p{L})/u, "");
  const hint =
    isName(mended) && mended !== text
      ? `write \`${mended}\`; what people see can be given as its \`name\``
      : "pick another: a name starts with a letter, and has only letters, digits and `_`";
  checker.problems.error(
    span,
    isReserved(text) ? `\`${text}\` is a word of the language, and cannot be a name` : `\`${text}\` cannot be a name`,
    hint,
  );
  checker.problems.skipped(`${text} ${mended}`);
  return false;
}

/** The entries of a section whose keys can be names. `what` is what an editor calls each. */
export function usableEntries(checker: Checker, section: string, what: string): Entry[] {
  const entries = entriesOf(field(checker.data, section)).filter(({ key }) => isUsableName(checker, key));
  for (const { key } of entries) checker.declare(what, key);
  return entries;
}

/** A cell as steps. A formula is a single step that is only a phrase. */
export function sentencesOf(checker: Checker, cell: Data): Sentence[] {
  if (cell.is === "text" && !cell.typed?.doubt && !simplePhrase(cell) && /[^\s\d/-]/.test(cell.snippet.text))
    return checker.parser.sentences(cell.snippet);
  return [{ is: "phrase", phrase: phraseOf(checker, cell), span: cell.span }];
}
