import { signal } from "@preact/signals";
import { watch } from "../../workspace/state.ts";
import { type BalanceRun, recordOf } from "./state.ts";

/** What is becoming of the game that was last asked for, if it is not yet on the table. */
export const watchStatus = signal<string | undefined>(undefined);

let latest = 0;

/** Plays one game of a run again, with a record, and puts it on the table. */
export function watchGame(run: BalanceRun | undefined, index: number): void {
  if (!run) return;
  const turn = ++latest;
  watchStatus.value = "Setting the game up…";
  recordOf(run, index).then(
    (record) => {
      if (turn !== latest) return;
      watchStatus.value = undefined;
      watch(record, run.job.rules);
    },
    (error: Error) => {
      if (turn === latest) watchStatus.value = `That game could not be shown: ${error.message}`;
    },
  );
}
