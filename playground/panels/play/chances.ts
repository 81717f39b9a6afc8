import { computed, signal } from "@preact/signals";
import type { RuleTexts } from "../../../dsl/source.ts";
import type { GameRecord } from "../../../interpreter/runtime.ts";
import { LEVELS_LEARNER } from "../../../workshop/bots.ts";
import type { Chances } from "../../../workshop/lab.ts";
import { asyncEffect } from "../../workers/async-effect.ts";
import { GameThread } from "../../workers/game-thread.ts";
import { snapshotOf } from "../../workers/rules-snapshot.ts";
import { reasonFor } from "../../workers/serve.ts";
import { trainerFor } from "../../workers/trainer.ts";
import { language, openCount } from "../../workspace/state.ts";

/** The game whose chances of winning are on show. */
export const charted = signal<{ rules: RuleTexts; record: GameRecord } | undefined>(undefined);
openCount.subscribe(() => (charted.value = undefined));

/** Neither is there while they are being worked out. */
export const chart = signal<{ chances?: Chances; failure?: string }>({});

/** It is the table's own, unless the game was played by other rules. */
export const chartTrainer = computed(() => {
  if (!charted.value) return undefined;
  const { rules, record } = charted.value;
  const lesson = { players: record.players, bots: [LEVELS_LEARNER], count: 1, opening: openCount.value };
  return trainerFor({ ...lesson, snapshot: snapshotOf(rules) });
});

const thread = new GameThread();

asyncEffect(
  async (signal) => {
    const [game, { trainings, error } = {}] = [charted.value, chartTrainer.value?.result.value];
    const policy = trainings?.[LEVELS_LEARNER]?.[0]?.policy;
    chart.value = error ? { failure: reasonFor(error) } : {};
    if (!game || !policy) return;
    const voice = { language: language.value };
    chart.value = { chances: await thread.chances([snapshotOf(game.rules).rules, game.record, voice, policy], signal) };
  },
  ({ message }) => (chart.value = { failure: message }),
);
