import { type Snippet, type SourceFile, type Span, sliceOf, spanIn } from "../../source/spans.ts";
import type { DataList, DataText } from "../yaml/data.ts";
import type { Cell } from "./delimited.ts";

const ITEM = String.raw`-?[\p{L}\p{N}_]+`;
/** Only words and numbers make a list without brackets, because steps and formulas have commas of their own. */
const BARE_LIST = new RegExp(String.raw`^${ITEM}(?:\s*[,;]\s*${ITEM})+[,;]?$`, "u");
const NUMBER_OR_LIST = /^-?(?:\d+,\d+|\d{1,3}(?:,\d{3})+)$/;
/** In any language: `#NAME?`, `#¡VALOR!` and `#ДЕЛ/0!`; `#N/A` and its few other forms; and LibreOffice's `Err:502`. */
const SPREADSHEET_ERROR = new RegExp(
  [
    String.raw`^#[¡¿]?[\p{Lu}\p{Lo}][\p{Lu}\p{Lo}\p{Lm}\p{M}\d/_. ]*[!?！？]$`,
    String.raw`^#(?:\p{Lu}/\p{Lu}|NV|YOK|HIÁNYZIK|NEDOSTUPN[ÝÉ]|\p{Lu}+(?:_\p{Lu}+)+)$`,
    String.raw`^(?:Err:\d+|\p{L}+ ?:5(?!00)[0-4]\d)$`,
  ].join("|"),
  "u",
);
/** `(1)`, `1-`, `$5`, `50%`, `1 500`, `1.500` and `2E+03`. */
const FORMATTED_NUMBER =
  /^(?:\(\d+\)|\d+-|-?\p{Sc} ?-?[\d.,]+|-?[\d.,]+ ?[%\p{Sc}]|-?\d{1,3}(?:[ .'’]\d{3})+|-?[\d.,]+E[+-]\d+)$/u;
const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)";
/** `2026-01-02`, `2.1.2026` and `1/2/26`; and `2-Jan` or `Jan-26`, which is what Excel makes of `1/2` or `1-26`. */
const DATE = new RegExp(
  String.raw`^(?:\d{4}([/-])\d\d?\1\d\d?|\d\d?([./-])\d\d?\2(?:19|20)?\d\d|\d\d?-${MONTH}(?:-\d+)?|${MONTH}-\d+)$`,
);
const RANGE_OR_FRACTION = /^\d+[/-]\d+$/;

/** `#aa3311`, `#f00` and `#fff`, but not `#add` or `#123`, which may be a word or a number that was put aside. */
export const COLOUR_CODE = /^#(?:[\da-f]{6}(?:[\da-f]{2})?|(?=.*\d)(?=.*[a-f])[\da-f]{3}|([\da-f])\1\1)$/i;

export function spanOfCell(file: SourceFile, { start, end }: Cell): Span {
  return { file, start, end };
}

function trimmed(snippet: Snippet): Snippet {
  const { text } = snippet;
  return sliceOf(snippet, Math.max(0, text.search(/\S/)), text.trimEnd().length);
}

/** A cell's text is its raw text less some quotes and an apostrophe, so the two can be walked side by side. */
export function snippetOf(file: SourceFile, cell: Cell): Snippet {
  const { text, start, end } = cell;
  if (end - start === text.length) return trimmed({ text, file, offsetAt: (index) => start + index });
  const isQuoted = file.text[start] === '"';
  let at = start + Number(isQuoted);
  const offsets = text.split("").map((character) => {
    while (at < end && file.text[at] !== character) at++;
    const offset = at;
    at += isQuoted && character === '"' ? 2 : 1;
    return offset;
  });
  return trimmed({ text, file, offsetAt: (index) => Math.min(offsets[index] ?? end, end) });
}

export function textData(snippet: Snippet): DataText {
  return { is: "text", snippet, span: spanIn(snippet, 0, snippet.text.length) };
}

/** A word that the designer did not spell out, such as the `true` that a tick stands for. */
export function wordAt(text: string, span: Span): DataText {
  const offsetAt = (index: number): number => (index === 0 ? span.start : Math.max(span.start, span.end - 1));
  return { is: "text", snippet: { text, file: span.file, offsetAt }, span };
}

/** Where the items of a list end: at each comma or semicolon outside brackets and quotes. Undefined if it closes early. */
function itemEnds(text: string): number[] | undefined {
  const ends: number[] = [];
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(/"[^"]*"|[()[\],;]/g)) {
    if (mark === "(" || mark === "[") depth++;
    else if ((mark === ")" || mark === "]") && --depth < 0) return undefined;
    else if (depth === 0 && (mark === "," || mark === ";")) ends.push(index);
  }
  return [...ends, text.length];
}

function listIn(snippet: Snippet): DataList | undefined {
  const { text } = snippet;
  const isBracketed = text.startsWith("[") && text.endsWith("]");
  if (!isBracketed && !BARE_LIST.test(text)) return undefined;
  const inside = isBracketed ? sliceOf(snippet, 1, text.length - 1) : snippet;
  const items = itemEnds(inside.text)
    ?.map((end, index, ends) => trimmed(sliceOf(inside, (ends[index - 1] ?? -1) + 1, end)))
    .filter((item) => item.text !== "");
  return items && { is: "list", items: items.map(textData), span: spanIn(snippet, 0, text.length) };
}

/** What a spreadsheet did to a cell, where it can no longer be told what was meant. */
export function damageTo(text: string): [message: string, hint: string] | undefined {
  if (SPREADSHEET_ERROR.test(text))
    return [
      `the spreadsheet saved its error \`${text}\` here, in place of a value`,
      "mend the cell there; type a formula of the game without `=`, so that the spreadsheet leaves it alone",
    ];
  if (text.startsWith("“") && !text.includes("”"))
    return ["curly quotes do not hold a cell together", 'put straight quotes (") round the cell'];
  return undefined;
}

function doubtAbout(text: string): [message: string, hint: string] | undefined {
  if (NUMBER_OR_LIST.test(text))
    return [
      `\`${text}\` could be one number or a list`,
      `for a list write \`${text.replaceAll(",", ", ")}\`, with spaces; a number is whole, and has no commas`,
    ];
  if (FORMATTED_NUMBER.test(text))
    return [
      `\`${text}\` is a number as a spreadsheet shows it, and could be misread`,
      "format the column as plain whole numbers, such as `1500` or `-3`",
    ];
  if (/^n\/a$/i.test(text)) return [`\`${text}\` is not a value`, "leave the cell empty"];
  if (DATE.test(text))
    return [
      `\`${text}\` looks like a date`,
      "the spreadsheet may have changed what you typed: format the column as text",
    ];
  return doubtAboutSum(text);
}

/** `1-3` and `1/2` are seldom meant as sums, in a sheet or in YAML. */
export function doubtAboutSum(text: string): [message: string, hint: string] | undefined {
  if (!RANGE_OR_FRACTION.test(text)) return undefined;
  const [what, other] = text.includes("/")
    ? ["fraction", ""]
    : ["range", `, or \`${text.replace("-", "..")}\` for a list`];
  return [
    `\`${text}\` could be a ${what}, a date or a formula`,
    `write one whole number${other}; for the formula write \`${spacedOut(text)}\`, with spaces`,
  ];
}

/** Numbers with nothing but `-` and `/` between them, written so that they cannot be taken for a date. */
export function spacedOut(text: string): string {
  return /^\d+(?:[/-]\d+)+$/.test(text) ? text.replace(/[/-]/g, " $& ") : text;
}

/** Without what a spreadsheet or a word processor adds: an `=` before it, curly quotes round it, or `.00` after it. */
function bare(snippet: Snippet): Snippet {
  const [start, end] =
    /^=\s*(\S[^]*)$|^“([^“”]+)”$|^‘([^‘]+)’$|^\+?(-?\d+)(?:\.00?)?$/d.exec(snippet.text)?.indices?.findLast(Boolean) ??
    [];
  return start === undefined || end === undefined ? snippet : sliceOf(snippet, start, end);
}

export function damageIn({ text, isUnworked }: Cell): [message: string, hint: string] | undefined {
  if (!isUnworked) return damageTo(text.trim());
  return ["this formula was saved without its result", "open the workbook in a spreadsheet, and save it again"];
}

/** A cell that is not empty, as a value, a formula, steps or a list. */
export function valueIn(written: Snippet): DataText | DataList {
  const snippet = bare(narrowed(written));
  return (doubtAbout(snippet.text) ? undefined : listIn(snippet)) ?? textData(snippet);
}

/** Why a cell may not be the value that it is read as. */
export function doubtIn(written: Snippet): [message: string, hint: string] | undefined {
  return doubtAbout(bare(narrowed(written)).text);
}

/** An East Asian keyboard types digits twice as wide. */
function narrowed(written: Snippet): Snippet {
  return {
    ...written,
    text: written.text.replace(/^[０-９]+$/, (digits) => digits.normalize("NFKC")).replaceAll("−", "-"),
  };
}
