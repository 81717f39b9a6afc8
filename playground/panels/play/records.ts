import { signal } from "@preact/signals";
import { beside, decodeText, fileName, UsageError } from "../../../dsl/source.ts";
import { asSavedGame, type SavedGame, savedGameText } from "../../../workshop/table.ts";
import { download } from "../../storage/download.ts";
import { gameName } from "../../workspace/games.ts";
import { lastGood, movesVersion, openCount, watched } from "../../workspace/state.ts";
import { frame, playOn, refusal, withRecord } from "./state.ts";

const LARGEST_RECORD = 8 * 2 ** 20;

/** The record names the game and its variants by their ids, as the command does. */
export function downloadRecord(): void {
  const rules = watched.peek()?.rules ?? lastGood.peek();
  const { seats, isRecording } = frame.peek() ?? {};
  if (!rules) return;
  withRecord((record) => {
    const game = gameName(rules.game);
    const variants = rules.variants.map((path) =>
      path === beside(rules.game, `variants/${fileName(path)}`) ? gameName(path) : path,
    );
    const text = savedGameText({
      ...record,
      game,
      variants,
      bots: isRecording ? undefined : seats?.map(({ playing }) => playing),
    });
    download(`${game}.record.json`, text);
  });
}

async function read(file: File): Promise<SavedGame> {
  if (file.size > LARGEST_RECORD)
    throw new UsageError("it is over 8 MB, which is too large to be the record of a game");
  return asSavedGame(decodeText(new Uint8Array(await file.arrayBuffer())));
}

/** A record that names another game, and so has not been put on the table. The game may only have been renamed. */
export const foreignRecord = signal<{ message: string; replay: () => void } | undefined>(undefined);
openCount.subscribe(() => (foreignRecord.value = undefined));

/** Follows a record under the rules on the page. The game that was on the table is set aside. */
function replay(name: string, { bots, ...record }: SavedGame): void {
  const { game, variants, set } = record;
  [watched.value, foreignRecord.value] = [undefined, undefined];
  playOn({ is: "deal", record, seats: bots });
  const [theirs, ours] = [
    [game, ...variants],
    [lastGood.peek()?.game ?? "", ...(lastGood.peek()?.variants ?? [])],
  ].map((names) => names.map(gameName).join(" + "));
  if (theirs !== ours || set.length > 0)
    refusal.value = `${name} was played by ${[theirs, ...set].join(", ")}, and is replayed here by ${ours}`;
}

export async function openRecord(file: File): Promise<void> {
  try {
    const saved = await read(file);
    const [theirs, ours] = [saved.game, lastGood.peek()?.game ?? ""].map(gameName);
    const hasSameStamp = saved.version !== undefined && saved.version === movesVersion.peek();
    if (theirs === ours || hasSameStamp) return replay(file.name, saved);
    foreignRecord.value = {
      message: `${file.name} is a record of \`${saved.game}\`, not of \`${ours}\`. Open that game first. The table is as you left it.`,
      replay: () => replay(file.name, saved),
    };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    refusal.value = `${file.name}: ${error.message}`;
  }
}
