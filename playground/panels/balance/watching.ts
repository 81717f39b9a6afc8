import { signal } from "@preact/signals";
import { gamePool } from "../../workers/game-pool.ts";
import type { StreamedRun } from "../../workers/streamed-run.ts";
import { watch } from "../../workspace/state.ts";

/** What is becoming of the game that was last asked for, if it is not yet on the table. */
export const fetching = signal<string | undefined>(undefined);

let latest = 0;

/** Plays one game of a run again, with a record, and puts it on the table. */
export function watchGame(run: StreamedRun | undefined, index: number): void {
  if (!run) return;
  const turn = ++latest;
  const { deal } = run;
  fetching.value = "Setting the game up…";
  gamePool.ask("record", { deal, index }).then(
    (record) => {
      if (turn !== latest) return;
      fetching.value = undefined;
      watch(record, deal.edition.rules);
    },
    (error: Error) => {
      if (turn === latest) fetching.value = `That game could not be shown: ${error.message}`;
    },
  );
}
