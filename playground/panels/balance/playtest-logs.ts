import { computed, signal } from "@preact/signals";
import { beside, fileName } from "../../../dsl/source.ts";
import { logBeside, logNamed } from "../../../workshop/table.ts";
import { listing, pathOnDisk } from "../../storage/folder.ts";
import { sentenceOf } from "../../ui/notices.ts";
import { asyncEffect } from "../../workers/async-effect.ts";
import { WorkerClient } from "../../workers/worker-client.ts";
import { gameName } from "../../workspace/games.ts";
import { base, lastGood, original } from "../../workspace/state.ts";
import { uploadedLogs } from "../../workspace/uploaded-logs.ts";
import type { LoggedGames, tasks } from "./playtests.worker.ts";
import { isBalanceOpen } from "./state.ts";

const worker = new WorkerClient<typeof tasks>(
  () => new Worker(new URL("./playtests.worker.ts", import.meta.url), { type: "module" }),
  { graceSeconds: 2, timeoutSeconds: 60 },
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
export const loggedGames = signal<LoggedGames | string | undefined>(undefined);

asyncEffect(
  async (signal) => {
    if (!isBalanceOpen.value) return;
    const [found, rules] = [logs.value, lastGood.value];
    loggedGames.value =
      found.length > 0 && rules ? await worker.call("read", [found, rules, base.value], { signal }) : undefined;
  },
  (error) => (loggedGames.value = sentenceOf(error)),
);
