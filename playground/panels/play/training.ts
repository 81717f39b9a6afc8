import { computed } from "@preact/signals";
import { LEVELS_LEARNER } from "../../../workshop/bots.ts";
import { snapshotOf } from "../../workers/rules-snapshot.ts";
import { keepTraining, trainerFor } from "../../workers/trainer.ts";
import { gameTab, lastGood, openCount, players } from "../../workspace/state.ts";
import { chartTrainer } from "./chances.ts";
import type { Request } from "./protocol.ts";

/** The training that the table's levels play by. */
export const tableTrainer = computed(() => {
  const rules = lastGood.value;
  const lesson = { players: players.value, bots: [LEVELS_LEARNER], count: 1, opening: openCount.value };
  return rules && trainerFor({ ...lesson, snapshot: snapshotOf(rules) });
});

/** What hands that training to the table's worker, once there is one. */
export const learnRequest = computed<Request | undefined>(() => {
  const policy = tableTrainer.value?.result.value?.trainings?.[LEVELS_LEARNER]?.[0]?.policy;
  return policy && { is: "learn", players: players.value, policy };
});

/** It goes on only while the table is on show, and `isNeeded`, or a chart waits for it. Gives the way to stop. */
export function trainForTable(isNeeded: () => boolean): () => void {
  return keepTraining(() => {
    const trainer = tableTrainer.value;
    const ranks = new Map(trainer ? [[trainer, gameTab.value === "table" && isNeeded() ? 0 : undefined]] : []);
    return chartTrainer.value ? ranks.set(chartTrainer.value, 0) : ranks;
  });
}
