import { join, resolve } from "node:path";
import {
  CREDITS_FILE,
  DECK_NOTES,
  deckNotes,
  KIT_FOLDERS,
  type Printout,
  savedObjectOf,
  withResolution,
} from "../../../workshop/print.ts";
import type { Chromium } from "./chromium.ts";

/** A file of the kit that takes a browser to make, or that is of no use without those that do. */
export interface Conversion {
  file: string;
  make(browser: Chromium, addresses: ReadonlyMap<string, string>): Promise<Uint8Array> | string;
}

function deckFiles(printout: Printout, out: string): Conversion[] {
  if (printout.decks.length === 0) return [];
  const saved = savedObjectOf(printout, resolve(out, KIT_FOLDERS.decks));
  return [
    ...printout.decks
      .flatMap(({ face, back }) => [face, back])
      .map((page): Conversion => ({ file: page.file, make: (browser, addresses) => browser.png(page, addresses) })),
    { file: DECK_NOTES.file, make: () => deckNotes(printout) },
    { file: saved.file, make: () => saved.text },
  ];
}

function imageFiles({ images, credits }: Printout): Conversion[] {
  const pages = (images?.pages ?? []).map(
    (page): Conversion => ({
      file: page.file,
      make: async (browser, addresses) => withResolution(await browser.png(page, addresses)),
    }),
  );
  const credit: Conversion = { file: CREDITS_FILE, make: () => `${credits.join("\n")}\n` };
  return pages.length > 0 && credits.length > 0 ? [...pages, credit] : pages;
}

/** With their paths from `out`. */
export function conversionsOf(printout: Printout, out: string): Conversion[] {
  const within = (folder: string, files: Conversion[]): Conversion[] =>
    files.map((each) => ({ ...each, file: join(folder, each.file) }));
  return [
    ...printout.documents.map(
      (page): Conversion => ({ file: `${page.id}.pdf`, make: (browser, addresses) => browser.pdf(page, addresses) }),
    ),
    ...within(KIT_FOLDERS.decks, deckFiles(printout, out)),
    ...within(KIT_FOLDERS.images, imageFiles(printout)),
  ];
}
