import { analyse } from "../../../dsl/load.ts";
import { filesFrom, picturesFrom } from "../../../dsl/source.ts";
import { findArt } from "../../../workshop/art.ts";
import { type ImportedGame, importSheet, type SheetImport, type Texts } from "../../../workshop/authoring.ts";
import { cardPreview } from "../../../workshop/print.ts";
import { serve } from "../../workers/serve.ts";

/** Only workers have it, and the page's types are those of a window. */
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export interface Previewed extends ImportedGame {
  /** A page of the first few cards. There is none if the sheet has errors. */
  html?: string;
  /** How many of the pictures that the cards name are at hand, and how many are not. */
  art?: { found: number; missing: number };
}

export const tasks = serve({
  import: importSheet,

  /** `pointers` and `blobs` are the pictures', by path. Only those on the cards that are shown get read. */
  preview(sheet: SheetImport, pointers: Texts, blobs: Record<string, Blob>): Previewed {
    const imported = importSheet(sheet);
    if (!imported.cards) return imported;
    const bytes = (path: string): Uint8Array | undefined =>
      blobs[path] && new Uint8Array(new FileReaderSync().readAsArrayBuffer(blobs[path]));
    const pictures = { ...picturesFrom(pointers), bytes };
    const sources = { files: { ...filesFrom(imported.texts), pictures }, game: "game.yaml" };
    const { pictures: found, missing } = findArt(analyse(sources).checker.game.hints.art, pictures);
    return { ...imported, html: cardPreview(sources), art: { found: found.size, missing: missing.size } };
  },
});
