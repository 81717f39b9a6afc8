import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { BotTrainer } from "../../../../cli/servers/host/bot-trainer.ts";
import { Host } from "../../../../cli/servers/host/host.ts";
import { answerTo } from "../../../support/hosting.ts";
import { nightWith, roomOf } from "../../../workshop/table/host/support.ts";

// The clock is a false one, so these times are exact.
beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "performance", "setImmediate"] }));
afterEach(() => void vi.useRealTimers());

/** Ann plays against two bots, which take so long over a secret step. Gives all that her phone is sent, and when. */
async function night({ steps, thinking = 0, think, table = { bots: ["slow"] }, train, answersAt = 500 }) {
  const { room, guests } = roomOf(nightWith({ steps }), ["Ann"], table);
  const [heard, warnings] = [[], []];
  think ??= ({ seat }) => new Promise((resolve) => setTimeout(() => resolve("1"), seat === 1 ? thinking : 0));
  const output = { say() {}, link() {}, warn: (text) => warnings.push(text) };
  const host = new Host({
    room,
    output,
    trainer: new BotTrainer({ room, output, train, bots: { async prepare() {} } }),
    beat: 1000,
    bots: { think },
    recorder: { save() {}, startClock() {}, closeGame() {} },
  });
  const start = performance.now();
  const phone = { send: (notice) => heard.push([performance.now() - start, notice]), admit: () => true, close() {} };
  host.onRequest(phone, { is: "hello", key: room.key, token: guests[0].token });
  host.onRequest(phone, { is: "start", game: 1 });
  await vi.advanceTimersByTimeAsync(answersAt);
  host.onRequest(phone, answerTo(heard.at(-1)[1].frame));
  await vi.advanceTimersByTimeAsync(20);
  host.onRequest(phone, { is: "ping" });
  await vi.advanceTimersByTimeAsync(60_000);
  return { heard, warnings, room };
}

test("a phone is sent the same at the same times whether or not a bot takes secret steps", async () => {
  const none = await night({ steps: 0 });
  expect(none.heard.map(([time]) => time)).toEqual([0, 150, 520, 650, 1650]);
  expect((await night({ steps: 3, thinking: 40 })).heard).toEqual(none.heard);
});

test("phones are answered while a slow bot thinks", async () => {
  const { heard, room } = await night({ steps: 1, thinking: 30_000 });
  expect(heard[2]).toEqual([520, { is: "pong" }]);
  expect(room.isPlaying).toBe(false);
});

test("a bot that fails chooses at random, and is complained of once", async () => {
  const { warnings, room } = await night({ steps: 3, think: () => Promise.reject(new Error("it tripped")) });
  expect(warnings).toEqual(["the bot `slow` failed, so it chose at random: it tripped"]);
  expect(room.record).toMatchObject({ outcome: "dawn", bots: ["human", "random", "random"] });
});

const takes = (milliseconds) => () => new Promise((resolve) => setTimeout(resolve, milliseconds));
const USUAL = { bots: undefined };

test("random bots stand in for the usual ones, which take over when ready, and no frame tells of a secret step", async () => {
  const game = (steps, training) => night({ steps, thinking: 40, table: USUAL, train: takes(training) });
  const [early, late] = [await game(3, 300), await game(3, 30_000)];
  expect(early.heard.map(([time, { frame }]) => [time, frame?.bots.learning?.isAwaited]).slice(0, 3)).toEqual([
    [0, false],
    [150, false],
    [300, undefined],
  ]);
  expect(early.room.playedBy).toEqual([["human"], ["practised"], ["practised"]]);
  expect(late.room.playedBy).toEqual([["human"], ["random"], ["random"]]);
  expect((await game(0, 300)).heard).toEqual(early.heard);
  expect((await game(0, 30_000)).heard).toEqual(late.heard);
});

test("a level that was named is waited for before anything is dealt, and nobody stands in for it", async () => {
  const { heard, room } = await night({ steps: 1, table: { bots: ["easy"] }, train: takes(5000), answersAt: 6000 });
  expect(heard.find(([, { frame }]) => frame?.play)[0]).toBe(5150);
  expect(heard[1]).toMatchObject([0, { frame: { bots: { names: ["easy"], learning: { isAwaited: true } } } }]);
  expect(room.playedBy).toEqual([["human"], ["easy"], ["easy"]]);
});

test("if a named level cannot learn the game, the host is told why, and random bots play", async () => {
  const train = () => Promise.reject(new Error("it never ends"));
  const { warnings, room } = await night({ steps: 1, table: { bots: ["easy"] }, train });
  expect(warnings).toEqual([expect.stringMatching(/easy bots could not learn.*random ones play: it never ends/)]);
  expect(room.record).toMatchObject({ outcome: "dawn", bots: ["human", "random", "random"] });
});
