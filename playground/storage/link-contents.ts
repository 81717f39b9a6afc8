import { type UnzipFileInfo, unzipSync, zipSync } from "fflate";
import { counted, fileName, inWords, isPicture, isWorkbook, workbookBytes, workbookText } from "../../dsl/source.ts";
import { FOLDER_LIMITS, type Texts } from "../../workshop/authoring.ts";
import { picturesAmong } from "../workspace/pictures.ts";
import { type LinkContents, withEdits } from "./formats.ts";

// A link has no room for pictures, so it leaves them out and says so.

/** The parts of a workbook that hold what was pasted into it, and no cell. */
const PASTED = /^xl\/(?:media|embeddings)\//;

/** Undefined if it has nothing pasted into it, or cannot be unpacked. */
function withCellsOnly(workbook: string): string | undefined {
  const bytes = workbookBytes(workbook);
  let [hasPasted, size] = [false, 0];
  const measure = ({ name, originalSize }: UnzipFileInfo): false => {
    if (PASTED.test(name)) hasPasted = true;
    else size += originalSize;
    return false;
  };
  try {
    unzipSync(bytes, { filter: measure });
    if (!hasPasted || size > FOLDER_LIMITS.bytes) return undefined;
    return workbookText(zipSync(unzipSync(bytes, { filter: ({ name }) => !PASTED.test(name) })));
  } catch {
    return undefined;
  }
}

/** What a link can carry of some work. `original` has all the files that the work was edited from. */
export function carriedOf(work: LinkContents, original: Texts): LinkContents {
  const trimmed = new Set<string>();
  const carried = <Text extends string | null>(texts: Readonly<Record<string, Text>>): Record<string, Text | string> =>
    Object.fromEntries(
      Object.entries(texts).flatMap(([path, text]) => {
        const cells = text !== null && isWorkbook(path) ? withCellsOnly(text) : undefined;
        if (cells) trimmed.add(path);
        return isPicture(path) ? [] : [[path, cells ?? text]];
      }),
    );
  const files = work.files && carried(work.files);
  const edits = carried(work.edits);
  const pictures = picturesAmong(withEdits(original, work)).length;
  const leftOut = pictures + trimmed.size > 0 ? { pictures, pastedInto: [...trimmed] } : undefined;
  return { ...work, files, edits, leftOut };
}

/** In words that follow "leaves out". Undefined if it is whole. */
export function leftOutOf({ leftOut }: LinkContents): string | undefined {
  if (!leftOut) return undefined;
  const { pictures, pastedInto } = leftOut;
  const parts = [
    ...(pictures > 0 ? [`the game's ${counted(pictures, "picture")}`] : []),
    ...pastedInto.map((path) => `the pictures pasted into ${fileName(path)}`),
  ];
  return parts.length > 0 ? inWords(parts, "and") : undefined;
}
