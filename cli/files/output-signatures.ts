/** How each command's files are told from a designer's by their contents alone. `overwrite.ts` says when that is needed. */
import { basename, dirname, extname, join } from "node:path";
import { readDelimited } from "../../dsl/data.ts";
import { ICON_LICENCE } from "../../workshop/art.ts";
import { CARD_IMAGE_CHUNKS, DECK_NOTES, SAVED_OBJECT_NOTE } from "../../workshop/print-files.ts";
import { readText } from "./disk.ts";

const PAGE =
  /^<!doctype html>\s+<html lang="[^"]*">\s+<head>\s+<meta charset="utf-8">\s+<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'(?:; img-src data: blob:)?">[^]*<\/body>\s+<\/html>\s*$/;
/** A reader that adds notes to a PDF either writes it afresh under its own name, or appends a second ending. */
const HEADLESS_PDF = /^%PDF[^]{0,2000}\/Creator \([^\n]*Headless[^\n]*\n\/Producer \(Skia\/PDF/;

function hasFigures(text: string): boolean {
  return PAGE.test(text) && text.includes("--series-1:");
}

function isAuditReport(text: string): boolean {
  return hasFigures(text) && text.includes('<article class="playtest-report">');
}

export function isAuditFile(bytes: Buffer): boolean {
  return isAuditReport(new TextDecoder().decode(bytes));
}

/** Any values, then `games` and the figures, then `error`. */
function isSweepSheet(text: string): boolean {
  const { rows, fault } = readDelimited(text, ",");
  const [heading = [], ...body] = rows.map((row) => row.map((cell) => cell.text));
  const games = heading.indexOf("games");
  const isFigures = (row: string[]): boolean =>
    row.length === heading.length && row.slice(games, -1).every((cell) => Number.isFinite(Number(cell)));
  return !fault && heading[games - 1] === "players" && heading.at(-1) === "error" && body.every(isFigures);
}

export function isSweepFile(bytes: Buffer): boolean {
  const text = new TextDecoder().decode(bytes);
  return (hasFigures(text) && !isAuditReport(text)) || isSweepSheet(text);
}

export function isPrintedFile(bytes: Buffer, path: string): boolean {
  const text = bytes.toString("latin1");
  switch (extname(path)) {
    case ".html":
      return PAGE.test(text) && !hasFigures(text);
    case ".pdf":
      return HEADLESS_PDF.test(text) && text.indexOf("%%EOF") === text.lastIndexOf("%%EOF");
    case ".json":
      return text.replace(/\s+/g, " ").startsWith(`{ "Note": "${SAVED_OBJECT_NOTE}"`);
    case ".png": {
      if (text.includes(CARD_IMAGE_CHUNKS)) return true;
      const notes = readText(join(dirname(path), DECK_NOTES.file)) ?? "";
      return notes.startsWith(DECK_NOTES.opening) && notes.split(/\s+/).includes(basename(path));
    }
    default:
      return text.startsWith(DECK_NOTES.opening) || text.trim().endsWith(ICON_LICENCE);
  }
}
