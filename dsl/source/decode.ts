import { analyse } from "chardet";
import { assumptionNote, RESAVE_HINT } from "./encoding-warnings.ts";
import { isWorkbook, workbookText } from "./workbook-text.ts";

export interface Decoded {
  text: string;
  /** As `TextDecoder` names it. */
  encoding: string;
  /** The file is not Unicode, so nothing in it says for certain which letters were meant. */
  isAssumed: boolean;
}

const WESTERN = "windows-1252";
/** chardet gives the ISO name unless a file has a byte that only Windows uses, but spreadsheets save in Windows' sets. */
const WINDOWS_TWINS: Readonly<Record<string, string>> = {
  "ISO-8859-1": WESTERN,
  "ISO-8859-2": "windows-1250",
  "ISO-8859-7": "windows-1253",
  "ISO-8859-8": "windows-1255",
  "ISO-8859-9": "windows-1254",
};
/** On a few words chardet's ranking is chance, so another set needs this many letters, and this lead over the Western. */
const EVIDENCE = { letters: 8, lead: 20 };
const SAMPLE_BYTES = 20_000;

/** Undefined if the bytes cannot be in this encoding, or it is one that `TextDecoder` lacks. */
export function decodeAs(encoding: string, bytes: Uint8Array): string | undefined {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // Unless they are streaming, some versions of Node read Windows-1252 as Latin-1.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    return undefined;
  }
}

/** UTF-16 of plain letters is also valid UTF-8, so it is asked about first. Its start settles it. */
function utf16Of(bytes: Uint8Array): string | undefined {
  const matches = analyse(bytes.subarray(0, 32));
  return matches.find(({ name }) => name.startsWith("UTF-16"))?.name.toLowerCase();
}

/** Each cell or line that is not ASCII, once. Headings, ids and rules would pass for English whatever the cards say. */
function proseIn(western: string, bytes: Uint8Array): Uint8Array {
  const [seen, prose] = [new Set<string>(), [] as number[]];
  for (const { 0: phrase, index } of western.matchAll(/[^,;"\t\r\n]{1,200}/g)) {
    if (prose.length > SAMPLE_BYTES) break;
    if (seen.has(phrase) || !/\P{ASCII}/u.test(phrase)) continue;
    seen.add(phrase);
    prose.push(...bytes.subarray(index, index + phrase.length), 0x20);
  }
  return Uint8Array.from(prose);
}

function likelyEncoding(prose: Uint8Array): string {
  const ranked = analyse(prose)
    // To chardet, the Spanish `¡A` is one of the commonest characters of Big5.
    .filter(({ name }) => name !== "Big5" && !name.startsWith("UTF"))
    .map(({ name, confidence }) => ({ name: WINDOWS_TWINS[name] ?? name.toLowerCase(), confidence }));
  const bar = (ranked.find(({ name }) => name === WESTERN)?.confidence ?? 0) + EVIDENCE.lead;
  const isEnough = prose.filter((byte) => byte > 0x7f).length >= EVIDENCE.letters;
  return (isEnough ? ranked.find(({ confidence }) => confidence > bar)?.name : undefined) ?? WESTERN;
}

/** A designer's file as text. Unicode is read exactly, and anything else in the encoding that chardet finds likeliest. */
export function decode(bytes: Uint8Array): Decoded {
  const wide = utf16Of(bytes);
  if (wide) return { text: new TextDecoder(wide).decode(bytes), encoding: wide, isAssumed: false };
  const utf8 = decodeAs("utf-8", bytes);
  if (utf8 !== undefined) return { text: utf8, encoding: "utf-8", isAssumed: false };
  const western = decodeAs(WESTERN, bytes) ?? "";
  const encoding = likelyEncoding(proseIn(western, bytes));
  const text = decodeAs(encoding, bytes);
  // A byte that an encoding has no letter for comes out as a control character.
  if (text === undefined || /[\u0080-\u009F]/.test(text)) return { text: western, encoding: WESTERN, isAssumed: true };
  return { text, encoding, isAssumed: true };
}

/** The one way in which a rule file's bytes become what `Files.read` gives. */
export function decodeFile(path: string, bytes: Uint8Array): Decoded {
  return isWorkbook(path) ? { text: workbookText(bytes), encoding: "base64", isAssumed: false } : decode(bytes);
}

export function decodeText(bytes: Uint8Array): string {
  return decode(bytes).text;
}

/** What to tell of a file that is not Unicode, where its text goes on without its bytes, as it does to the page. */
export function encodingNotice(path: string, { text, encoding }: Decoded): string {
  return `${path} ${assumptionNote(text, encoding)}: ${RESAVE_HINT}.`;
}
