import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { withChanges } from "../../../dsl/data.ts";
import { beside, fileName, isPicture, isTableFile, UsageError } from "../../../dsl/source.ts";
import {
  type SheetCorrection,
  type SheetImport,
  starterGame,
  type Texts,
  titleFromName,
} from "../../../workshop/authoring.ts";
import { bytesOf, textsOfUpload } from "../../storage/archive.ts";
import { startGame } from "../../storage/start-game.ts";
import { upload } from "../../storage/upload.ts";
import { notices, sentenceOf } from "../../ui/notices.ts";
import { asyncEffect } from "../../workers/async-effect.ts";
import { WorkerClient } from "../../workers/worker-client.ts";
import { type ListedGame, mainFiles } from "../../workspace/games.ts";
import { pictureBlobs } from "../../workspace/pictures.ts";
import { starting } from "../../workspace/starting.ts";
import { gameTab, rulesTab } from "../../workspace/state.ts";
import { isInside, movedInto, textsWhere } from "../../workspace/texts.ts";
import type { Previewed, tasks } from "./start.worker.ts";

const USUAL_NAME = "My game";
const PASTED_SHEET = "cards.tsv";

/** The sheets and pictures that have been brought so far, by the paths that they came with. */
const brought = signal<Texts>({});
export const sheetPath = signal<string | undefined>(undefined);
export const corrections = signal<Record<string, SheetCorrection>>({});
export const typedName = signal("");
export const preview = signal<Previewed | undefined>(undefined);
export const isBusy = signal(false);
/** Why the last thing that was tried did not work. */
export const fault = signal<string | undefined>(undefined);
/** What there was to say about reading the files, which the page's own notices would say behind the dialog. */
export const remarks = signal<string[]>([]);

export const sheetPaths = computed(() => Object.keys(brought.value).filter(isTableFile).sort());
export const suggestedName = computed(() => {
  const stem = fileName(sheetPath.value ?? "").replace(/\.\w+$/, "");
  return /^(?:cards?|deck|game|data|sheet\d*|)$/i.test(stem) ? USUAL_NAME : titleFromName(stem);
});

/** A path from the sheet's own folder, which becomes the game's. */
function fromFolder(folder: string, texts: Texts): Texts {
  const moved = (path: string): string => (isInside(folder, path) ? path.slice(folder.length + 1) : path);
  return Object.fromEntries(Object.entries(texts).map(([path, text]) => [moved(path), text]));
}

export const pictures = computed(() =>
  fromFolder(beside(sheetPath.value ?? "", "."), textsWhere(brought.value, isPicture)),
);

const worker = new WorkerClient<typeof tasks>(
  () => new Worker(new URL("./start.worker.ts", import.meta.url), { type: "module" }),
  { graceSeconds: 2, timeoutSeconds: 60 },
);

export function close(): void {
  starting.value = undefined;
}

function take(texts: Texts): void {
  const [sheet] = Object.keys(texts).filter(isTableFile).sort();
  batch(() => {
    brought.value = { ...brought.peek(), ...texts };
    if (sheet) pickSheet(sheet);
  });
}

export function pickSheet(path: string | undefined): void {
  batch(() => {
    if (path === undefined) brought.value = textsWhere(brought.peek(), isPicture);
    sheetPath.value = path;
    corrections.value = {};
    preview.value = fault.value = undefined;
  });
}

/** Takes sheets and pictures, loose, in folders or zipped. A whole game among them is opened as it is. */
export async function bring(chosen: readonly File[] | Promise<File[]>): Promise<void> {
  const [request, earlier] = [starting.peek(), notices.peek()];
  fault.value = undefined;
  try {
    const files = await chosen;
    const texts = await textsOfUpload(files);
    if (request !== starting.peek()) return;
    if (mainFiles(movedInto("upload", texts)).length > 0) {
      close();
      return await upload(files);
    }
    const wanted = textsWhere(texts, (path) => isTableFile(path) || isPicture(path));
    if (Object.keys(wanted).length === 0) throw new UsageError("there is no sheet or picture in that");
    remarks.value = [
      ...new Set([
        ...remarks.peek(),
        ...notices
          .peek()
          .filter((each) => !earlier.includes(each))
          .map(({ text }) => text),
      ]),
    ];
    take(wanted);
  } catch (error) {
    fault.value = `${sentenceOf(error)} Save a sheet as XLSX or CSV, or copy its cells and paste them here.`;
  }
}

export function bringCells(text: string): void {
  if (text.trim().includes("\n")) take({ [PASTED_SHEET]: text.replace(/\r\n?/g, "\n") });
  else fault.value = "Copy the row of headings, and the cards under it.";
}

export function correct(sheet: string, { isCards, roles }: SheetCorrection): void {
  const old = corrections.peek()[sheet];
  corrections.value = {
    ...corrections.peek(),
    [sheet]: { isCards: isCards ?? old?.isCards, roles: { ...old?.roles, ...roles } },
  };
}

function sheetImport(path: string, title: string): SheetImport {
  const file = { name: fileName(path), bytes: bytesOf(path, brought.value[path] ?? "") };
  return { title, file, pictures: Object.keys(pictures.value), corrections: corrections.value };
}

/** `filesFor` gives the new game's rules, once it has a name. */
async function start(filesFor: (title: string) => Texts | Promise<Texts>): Promise<void> {
  const title = typedName.peek().trim() || suggestedName.peek();
  isBusy.value = true;
  try {
    if (!(await startGame(title, { ...pictures.peek(), ...(await filesFor(title)) }))) return;
    batch(() => {
      rulesTab.value = "tweak";
      gameTab.value = "table";
      close();
    });
  } catch (error) {
    fault.value = sentenceOf(error);
  } finally {
    isBusy.value = false;
  }
}

export function startBlank(): Promise<void> {
  return start((title) => ({ "game.yaml": starterGame(title) }));
}

export function startLike({ game, texts }: ListedGame): Promise<void> {
  const { [fileName(game)]: main = "", ...others } = fromFolder(beside(game, "."), texts);
  return start((title) => ({ ...others, "game.yaml": withChanges(main, [{ path: ["name"], value: title }]) }));
}

export function startFromSheet(path: string): Promise<void> {
  return start(async (title) => (await worker.call("import", [sheetImport(path, title)])).texts);
}

effect(() => {
  const files = starting.value?.files ?? [];
  untracked(() => {
    batch(() => {
      brought.value = {};
      typedName.value = "";
      remarks.value = [];
      pickSheet(undefined);
    });
    if (files.length > 0) void bring(files);
  });
});

asyncEffect(
  async (signal) => {
    const path = sheetPath.value;
    isBusy.value = path !== undefined;
    if (path === undefined) return;
    const [sheet, pointers] = [sheetImport(path, suggestedName.value), pictures.value];
    const previewed = await worker.call("preview", [sheet, pointers, await pictureBlobs(pointers)], { signal });
    batch(() => {
      preview.value = previewed;
      isBusy.value = false;
    });
  },
  (error) =>
    batch(() => {
      preview.value = undefined;
      fault.value = sentenceOf(error);
      isBusy.value = false;
    }),
);
