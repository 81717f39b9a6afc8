import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { load } from "../../../dsl/load.ts";
import {
  type Diagnostic,
  filesFrom,
  LIMITS,
  type PictureFiles,
  quotedList,
  RulesError,
  UsageError,
} from "../../../dsl/source.ts";
import { findArt } from "../../../workshop/art.ts";
import { type ImportedGame, importSheet, type SheetImport } from "../../../workshop/authoring.ts";
import { kindOfPath, readBytes, withDiskErrors } from "../../files/disk.ts";
import { realPath, slashed } from "../../files/paths.ts";
import { DISK_PICTURES } from "../../files/pictures.ts";
import { makeFolderFor } from "../../files/writing.ts";

/** A game made of a sheet, before any of it is written. */
export interface SheetGame {
  imported: ImportedGame;
  yaml: string;
  /** The sheet and its pictures: the path of each in the game, and where it lies now. */
  copies: Map<string, string>;
  warnings: Diagnostic[];
}

/** Card tools keep their sheets in a folder such as this, with the pictures in another beside it. */
const FOLDER_OF_SHEETS = /^(?:(?:card[_-]?)?data|csvs?|sheets)$/i;

export function liesIn(folder: string, sheet: string): boolean {
  return realPath(folder) === realPath(dirname(sheet));
}

/** The pictures below a folder, by their paths from it. */
function picturesBelow(top: string): PictureFiles {
  const paths = DISK_PICTURES.list(top).map((path) => path.slice(top.length + 1));
  return {
    list: () => paths,
    facts: (path) => DISK_PICTURES.facts(join(top, path)),
    bytes: (path) => DISK_PICTURES.bytes(join(top, path)),
    identity: (path) => DISK_PICTURES.identity(join(top, path)),
  };
}

function bytesOf(sheet: string): Uint8Array {
  if (kindOfPath(sheet) === "file" && statSync(sheet).size > LIMITS.workbookBytes)
    throw new UsageError(`${sheet} is larger than ${LIMITS.workbookBytes / 1_000_000} MB: take any pictures out of it`);
  const bytes = readBytes(sheet);
  if (bytes) return bytes;
  const isLink = /^https?:/i.test(sheet);
  throw new UsageError(
    isLink ? "--from takes a file: download the sheet as XLSX or CSV first" : `there is no file called ${sheet}`,
  );
}

/** Imports only the sheets that are `wanted`, if any are. */
function importedWith(request: SheetImport, wanted: readonly string[]): ImportedGame {
  const guessed = importSheet(request);
  if (wanted.length === 0 || guessed.sheets.length === 0) return guessed;
  const names = guessed.sheets.map(({ name }) => name);
  const isSame = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();
  const unknown = wanted.find((each) => !names.some((name) => isSame(name, each)));
  if (names[0] === "") throw new UsageError("--sheet is for an XLSX workbook, which may have several");
  if (unknown !== undefined)
    throw new UsageError(`${request.file.name} has no sheet called \`${unknown}\`: it has ${quotedList(names, "and")}`);
  const corrections = Object.fromEntries(
    names.map((name) => [name, { isCards: wanted.some((each) => isSame(name, each)) }]),
  );
  return importSheet({ ...request, corrections });
}

/** Throws a RulesError if the sheet cannot be read without asking. Its messages point at the designer's own file. */
export function planFromSheet(folder: string, title: string, sheet: string, wanted: readonly string[]): SheetGame {
  const [name, beside] = [basename(sheet), resolve(dirname(sheet))];
  const top = slashed(FOLDER_OF_SHEETS.test(basename(beside)) && !liesIn(folder, sheet) ? dirname(beside) : beside);
  const file = { name, bytes: bytesOf(sheet) };
  const pictures = picturesBelow(top);
  const imported = importedWith({ title, file, pictures: pictures.list("") }, wanted);
  const placed = (found: Diagnostic): Diagnostic => ({
    ...found,
    file: slashed(found.file === name ? sheet : join(folder, found.file)),
  });
  const yaml = imported.texts["game.yaml"];
  const game = imported.cards && load({ files: filesFrom(imported.texts), game: "game.yaml" }).game;
  if (!game || yaml === undefined)
    throw new RulesError(imported.diagnostics.filter(({ severity }) => severity === "error").map(placed));
  const art = findArt(game.hints.art, pictures);
  const copies = new Map([
    [name, sheet],
    ...[...art.pictures.values()].map(({ path }) => [path, join(top, path)] as const),
  ]);
  return { imported, yaml, copies, warnings: [...imported.diagnostics, ...art.warnings].map(placed) };
}

/** Copies the sheet and its pictures in, and then runs `finish`. If anything fails, nothing is left in the way of the next try. */
export function copyInto(folder: string, copies: SheetGame["copies"], finish: () => void): string[] {
  const wanted = [...copies].filter(([path, from]) => realPath(join(folder, path)) !== realPath(from));
  const tops = new Set(wanted.map(([path]) => join(folder, path.split("/")[0] ?? path)));
  const absent = [...tops].filter((path) => !kindOfPath(path));
  const made: string[] = [];
  try {
    for (const [to, from] of wanted.map(([path, source]) => [join(folder, path), source] as const))
      withDiskErrors(`${slashed(to)} cannot be made`, () => {
        makeFolderFor(to);
        writeFileSync(to, readFileSync(from), { flag: "wx" });
        made.push(slashed(to));
      });
    finish();
    return made;
  } catch (error) {
    for (const path of absent) rmSync(path, { recursive: true, force: true });
    throw error;
  }
}
