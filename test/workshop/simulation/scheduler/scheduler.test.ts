import { expect, test } from "vitest";
import { Run } from "../../../../workshop/simulation/scheduler/run.ts";
import { Scheduler } from "../../../../workshop/simulation/scheduler/scheduler.ts";
import { CALLING_THREAD, runnerFor } from "../../../../workshop/simulation/scheduler/thread.ts";
import { labFrom, WAGER } from "../../../support/lab.ts";

function jobOf(parts) {
  return { rules: labFrom(parts).rules, players: 2, seed: 0, bots: ["random"], collect: { tally: true } } as const;
}

/** It answers only after so many turns, and plays at most so many games of each batch. */
function slowThread(turns: number, most = Infinity) {
  return {
    batchMilliseconds: 1,
    async play(batch) {
      for (let turn = 0; turn < turns; turn++) await Promise.resolve();
      return structuredClone(await CALLING_THREAD.play({ ...batch, to: Math.min(batch.to, batch.from + most) }));
    },
  };
}

const uneven = () => new Scheduler([slowThread(200, 3), slowThread(0), slowThread(17, 40)]);

test("a run stops at the earliest game that fails, though later ones are heard of first", async () => {
  const job = jobOf({ ...WAGER, rules: WAGER.rules.replace("roll(params.sides)", "100 / (roll(30) - 1)") });
  const run = new Run(job, 5_000, 50);
  await uneven().play([run]);
  expect(run.collected?.failures).toHaveLength(1);
  expect(run.collected).toEqual(runnerFor(job).play(0, 5_000));
});

test("a run that is aborted has the games from the first with no gap, and can be played on", async () => {
  const [job, controller] = [jobOf(WAGER), new AbortController()];
  const run = new Run(job, 5_000, 50);
  await uneven().play([run], { signal: controller.signal, onProgress: (done) => done > 0.3 && controller.abort() });
  expect(run.isOver).toBe(false);
  expect(run.collected).toEqual(runnerFor(job).play(0, run.played));
  await uneven().play([run]);
  expect(run.collected).toEqual(runnerFor(job).play(0, 5_000));
});

test("rules that do not load end their own run, and no other", async () => {
  const job = jobOf(WAGER);
  const [broken, sound] = [{ ...job, rules: { ...job.rules, set: ["params.egde=1"] } }, job].map(
    (each) => new Run(each, 100),
  );
  await uneven().play([broken, sound]);
  expect([broken.error?.name, sound.played]).toEqual(["RulesError", 100]);
});
