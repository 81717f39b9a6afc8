import { counted, inWords } from "../../dsl/source.ts";
import { notify, sentenceOf } from "../ui/notices.ts";
import { gameName } from "../workspace/games.ts";
import { inBatches } from "../workspace/in-batches.ts";
import { shownPath } from "../workspace/own-files.ts";
import { pictureBlobs, picturesAmong } from "../workspace/pictures.ts";
import { edited, houseRule, wantedPlayers } from "../workspace/state.ts";
import { offeredVariants } from "../workspace/variants.ts";
import { zipOf } from "./archive.ts";
import { download } from "./download.ts";
import { settingsFile } from "./zip-settings.ts";

const MOST_NAMED = 3;

/** A picture that cannot be had does not keep the rest from being saved. */
export async function downloadAll(): Promise<void> {
  const { texts, game, variants } = edited.peek();
  const settings = { game, variants, houseRule: houseRule.peek(), players: wantedPlayers.peek() };
  const isPlain = offeredVariants.peek().length + variants.length === 0 && settings.players === undefined;
  const files: Record<string, string | Uint8Array> = { ...texts, ...(isPlain ? {} : settingsFile(settings)) };
  const blobs = await pictureBlobs(texts);
  const lacking: string[] = [];
  await inBatches(picturesAmong(texts), async ([path]) => {
    const bytes = await blobs[path]?.arrayBuffer().catch(() => undefined);
    if (bytes) files[path] = new Uint8Array(bytes);
    else {
      delete files[path];
      lacking.push(shownPath(path));
    }
  });
  try {
    download(`${gameName(game)}.zip`, zipOf(files));
  } catch (error) {
    return notify("danger", `The zip could not be made. ${sentenceOf(error)}`);
  }
  const which = lacking.length > MOST_NAMED ? counted(lacking.length, "picture") : inWords(lacking, "and");
  if (lacking.length > 0) notify("warning", `The zip leaves out ${which}, which could not be read.`);
}
