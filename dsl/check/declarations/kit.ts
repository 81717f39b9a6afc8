import { type Data, type Entry, field, wordOf, wordsOf } from "../../data/yaml/data.ts";
import { described } from "../../data/yaml/localised.ts";
import type { Column } from "../../model/game.ts";
import type { Piece } from "../../model/kit.ts";
import type { Local, Routine } from "../../model/program.ts";
import { elementOf, type Type } from "../../model/types.ts";
import { capitalised, spaced, spellingHint } from "../../source/wording.ts";
import type { Checker } from "../context/checker.ts";
import { fitSeveral } from "../context/coercion.ts";
import { findDomain } from "../context/type-names.ts";
import { everyOf } from "../rules/lists.ts";
import { checkFixedText } from "../rules/texts.ts";
import { fixed, fixedNumber, formulaIn, usableEntries } from "../rules/yaml-values.ts";
import { translate } from "./translations.ts";

function checkEach(checker: Checker, { key, value }: Entry): Piece["each"] {
  const data = field(value, "per");
  if (!data) return undefined;
  const word = wordOf(data);
  const domain = word && findDomain(checker, word.text);
  const written = domain ? everyOf(domain, data.span) : formulaIn(checker, data, key.text);
  const type = elementOf(written.type);
  const id = word && domain ? word.text : type.is === "item" ? type.kind.id : type.is;
  const local: Local = { id, span: data.span, type };
  return { values: fixed(checker, fitSeveral(checker, written, type), "what the kit holds"), local };
}

function checkSide(checker: Checker, data: Data | undefined, type: Type | undefined): (Column | Routine)[] | undefined {
  if (!data || type?.is === "unknown") return undefined;
  const sheet = type?.is === "item" ? checker.sheets.get(type.kind) : undefined;
  if (!sheet) {
    const hint = "give the piece a `per` that lists cards, or rows of a table";
    checker.fail(data.span, "a side shows columns, and this piece has none", hint);
    return undefined;
  }
  return wordsOf(data).flatMap((name) => {
    const pending = sheet.columns.get(name.text);
    if (!pending)
      checker.unknown(name, `\`${sheet.kind.id}\` has no column called \`${name.text}\``, () =>
        spellingHint(name.text, sheet.columns.keys()),
      );
    // Being printed is a use of a column.
    checker.parser.columnsRead.add(name.text);
    return pending?.get() ?? [];
  });
}

function checkPiece(checker: Checker, entry: Entry): Piece {
  const { key, value } = entry;
  const each = checkEach(checker, entry);
  const locals = each ? [each.local] : [];
  const count = field(value, "count");
  const piece: Piece = {
    ...described(key, value, capitalised(spaced(key.text))),
    shape: wordOf(field(value, "shape"))?.text === "token" ? "token" : "card",
    each,
    count: count && fixedNumber(checker, count, key.text, "a piece's count", locals),
    title: checkFixedText(checker, `kit.${key.text}.title`, field(value, "title"), locals),
    front: checkSide(checker, field(value, "front"), each?.local.type),
    back: checkSide(checker, field(value, "back"), each?.local.type),
  };
  translate(checker, piece, `kit.${key.text}`, value, locals);
  return piece;
}

/** The entries of `kit`. One that is about something a variant has removed goes with it. */
export function checkKit(checker: Checker): Piece[] {
  const isGone = ({ value }: Entry): boolean =>
    ["per", "count"]
      .flatMap((key) => wordsOf(field(value, key)))
      .some(({ text }) => checker.problems.mentionsRemoved(text));
  return usableEntries(checker, "kit", "piece").flatMap((entry) => (isGone(entry) ? [] : checkPiece(checker, entry)));
}
