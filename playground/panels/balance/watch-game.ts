import { signal } from "@preact/signals";
import { counted } from "../../../dsl/source.ts";
import { trainingCount } from "../../../workshop/bots.ts";
import { watch } from "../../workspace/state.ts";
import { recordOf } from "./state.ts";
import type { BalanceRun } from "./wanted.ts";
import { playersText } from "./wording.ts";

/** What is becoming of the game that was last asked for, if it is not yet on the table. */
export const watchStatus = signal<string | undefined>(undefined);

let latest = 0;

/** Where a game was picked: the bar or notice that it is an example of, and whose rules that is about. */
interface Source {
  what: string;
  whose: string;
}

/** Plays one game of a run again, with a record, and puts it on the table. */
export function watchGame(run: BalanceRun | undefined, index: number, { what, whose }: Source): void {
  if (!run) return;
  const { rules, players, trainings } = run.job;
  const training = trainings ? `, training ${(index % trainingCount(trainings)) + 1}` : "";
  const caption = `${what} · ${whose} · ${counted(players, "player")} · ${playersText([run])}${training}`;
  const turn = ++latest;
  watchStatus.value = "Setting the game up…";
  recordOf(run, index).then(
    (record) => {
      if (turn !== latest) return;
      watchStatus.value = undefined;
      watch(record, rules, caption);
    },
    (error: Error) => {
      if (turn === latest) watchStatus.value = `That game could not be shown: ${error.message}`;
    },
  );
}
