import { effect } from "@preact/signals";
import { notify } from "../ui/notices.ts";
import { openCount, wantedComparison } from "../workspace/state.ts";
import { rulesAt } from "./commits.ts";
import { readStored, writeStored } from "./local-storage.ts";

// What each game is compared with. It is no part of a draft or a link, since a commit is one folder's.

const PREFIX = "compare:";

/** The opening whose stored choice is still being fetched, and so must not be written over. */
let restoring: number | undefined;

/** For the game that has just been opened. */
export async function restoreComparison(workId: string): Promise<void> {
  const id = readStored(PREFIX + workId);
  if (id === "without") wantedComparison.value = { is: "without" };
  if (id === "without" || id === undefined) return;
  const opening = (restoring = openCount.peek());
  const rules = await rulesAt(id).catch(() => undefined);
  if (opening !== openCount.peek()) return;
  restoring = undefined;
  if (wantedComparison.peek().is !== "game") return;
  wantedComparison.value = rules ? { is: "commit", id, rules } : { is: "game" };
  if (!rules)
    notify("warning", `Commit ${id.slice(0, 7)} is no longer offered, so you now compare with the base game.`);
}

export function forgetComparison(workId: string): void {
  writeStored(PREFIX + workId, undefined);
}

/** `openWorkId` gives nothing for a link, which stores nothing. */
export function storeComparisons(openWorkId: () => string | undefined): void {
  effect(() => {
    const [wanted, workId] = [wantedComparison.value, openWorkId()];
    if (workId === undefined || (wanted.is === "game" && restoring === openCount.peek())) return;
    writeStored(PREFIX + workId, wanted.is === "commit" ? wanted.id : wanted.is === "without" ? wanted.is : undefined);
  });
}
