import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Host } from "../../../../cli/servers/host/host.ts";
import { answerTo } from "../../../support/hosting.ts";
import { nightWith, roomOf } from "../../../workshop/table/host/support.ts";

// The clock is a false one, so these times are exact.
beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "performance", "setImmediate"] }));
afterEach(() => void vi.useRealTimers());

/** Ann plays against two bots, which take so long over a secret step. Gives all that her phone is sent, and when. */
async function night({ steps, thinking = 0, think }) {
  const { room, guests } = roomOf(nightWith({ steps }), ["Ann"], { bots: ["slow"] });
  const [heard, warnings] = [[], []];
  think ??= ({ seat }) => new Promise((resolve) => setTimeout(() => resolve("1"), seat === 1 ? thinking : 0));
  const host = new Host({
    room,
    beat: 1000,
    bots: { think },
    recorder: { save() {}, startClock() {}, closeGame() {} },
    output: { say() {}, link() {}, warn: (text) => warnings.push(text) },
  });
  const start = performance.now();
  const phone = { send: (notice) => heard.push([performance.now() - start, notice]), admit: () => true, close() {} };
  host.onRequest(phone, { is: "hello", key: room.key, token: guests[0].token });
  host.onRequest(phone, { is: "start", game: 1 });
  await vi.advanceTimersByTimeAsync(500);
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
  expect(room.record!.outcome).toBe("dawn");
});
