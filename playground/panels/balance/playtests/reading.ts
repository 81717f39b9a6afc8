import { computed, effect, signal } from "@preact/signals";
import { beside, fileName } from "../../../../dsl/source/files.ts";
import { logBeside, logNamed } from "../../../../workshop/table/playtests/log-path.ts";
import { listing, pathOnDisk } from "../../../storage/folder.ts";
import { WorkerClient } from "../../../workers/worker-client.ts";
import { sentenceOf } from "../../../workspace/notices.ts";
import { gameName } from "../../../workspace/shelf.ts";
import { base, lastGood, original } from "../../../workspace/state.ts";
import { isBalanceOpen } from "../measuring.ts";
import type { Played, PlaytestTasks } from "./playtests.worker.ts";
import { uploadedLogs } from "./uploaded.ts";

const errands = new WorkerClient<PlaytestTasks>(
  () => new Worker(new URL("./playtests.worker.ts", import.meta.url), { type: "module" }),
  { outdated: 2_000, utmost: 60_000 },
);

/** The open game's logs, by path: those that were uploaded, or else those in the served folder. */
export const logs = computed<[string, string][]>(() => {
  const { id, game, home, ownFolder } = original.value;
  const isInFolder = home === "folder" && ownFolder === undefined;
  const isItsOwn = ([path]: [string, string]): boolean =>
    isInFolder ? path === pathOnDisk(beside(game, logBeside(game))) : fileName(path) === logNamed(gameName(game));
  const uploaded = uploadedLogs.value.get(id);
  return uploaded ? Object.entries(uploaded) : Object.entries(listing.value?.logs ?? {}).filter(isItsOwn);
});

/** A text says why the log could not be read. */
export const played = signal<Played | string | undefined>(undefined);

let latest = 0;

effect(() => {
  if (!isBalanceOpen.value) return;
  const [found, rules] = [logs.value, lastGood.value];
  const request = ++latest;
  if (found.length === 0 || !rules) return void (played.value = undefined);
  const settle = (result: Played | string | undefined): void => {
    if (result !== undefined && request === latest) played.value = result;
  };
  errands.ask("read", [found, rules, base.value]).then(settle, (error: unknown) => settle(sentenceOf(error)));
});
