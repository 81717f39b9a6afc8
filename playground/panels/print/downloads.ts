import { signal } from "@preact/signals";
import type { Printout } from "../../../workshop/print.ts";
import {
  CREDITS_FILE,
  DECK_NOTES,
  deckNotes,
  type ImagePage,
  KIT_FOLDERS,
  savedObjectOf,
  withPictures,
  withResolution,
} from "../../../workshop/print-files.ts";
import { zipOf } from "../../storage/archive.ts";
import { download } from "../../storage/download.ts";
import { notify, sentenceOf } from "../../ui/notices.ts";
import { gameName } from "../../workspace/games.ts";
import { original } from "../../workspace/state.ts";
import { photograph } from "./photograph.ts";
import { wholeAddresses } from "./pictures.ts";
import { wholePrintout } from "./state.ts";

type Contents = [file: string, content: Uint8Array | string][];
type Maker = (printout: Printout, addresses: ReadonlyMap<string, string>) => Promise<Contents> | Contents;

/** What a download that is being made has come to. */
export const progress = signal<string | undefined>(undefined);

async function photographs(
  pages: readonly ImagePage[],
  addresses: ReadonlyMap<string, string>,
): Promise<[string, Uint8Array][]> {
  const made: [string, Uint8Array][] = [];
  for (const page of pages) {
    progress.value = `Drawing image ${made.length + 1} of ${pages.length}…`;
    made.push([page.file, await photograph(page, addresses)]);
  }
  return made;
}

async function save(suffix: string, make: Maker): Promise<void> {
  const name = gameName(original.value.game);
  progress.value = "Making the files…";
  try {
    const { printout, texts } = await wholePrintout();
    const contents = await make(printout, await wholeAddresses(printout.pictures, texts));
    download(`${name}-${printout.stamp}${suffix}.zip`, zipOf(Object.fromEntries(contents)));
  } catch (error) {
    notify("danger", sentenceOf(error));
  } finally {
    progress.value = undefined;
  }
}

export function savePages(): Promise<void> {
  return save("", ({ documents }, addresses) =>
    documents.map((page) => [`${page.id}.html`, withPictures(page, addresses)]),
  );
}

export function saveCardImages(): Promise<void> {
  return save(`-${KIT_FOLDERS.images}`, async ({ images, credits }, addresses) => {
    const made = await photographs(images?.pages ?? [], addresses);
    const contents: Contents = made.map(([file, png]) => [file, withResolution(png)]);
    return credits.length > 0 ? [...contents, [CREDITS_FILE, `${credits.join("\n")}\n`]] : contents;
  });
}

/** A page cannot know where its download will be put, so there is a saved object only if the `folder` is given. */
export function saveDecks(folder: string): Promise<void> {
  return save(`-${KIT_FOLDERS.decks}`, async (printout, addresses) => {
    const sheets = printout.decks.flatMap(({ face, back }) => [face, back]);
    const contents: Contents = [...(await photographs(sheets, addresses)), [DECK_NOTES.file, deckNotes(printout)]];
    const saved = folder === "" ? undefined : savedObjectOf(printout, folder);
    return saved ? [...contents, [saved.file, saved.text]] : contents;
  });
}
