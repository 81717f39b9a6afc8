import { expect, test } from "vitest";
import { openGame } from "../../../cli/files/locate.ts";
import { sceneOf } from "../../../workshop/table/scene/scene.ts";
import { openPlayground } from "../../support/browser.ts";
import { folderWith } from "../../support/command.ts";
import { answerTo, clientOf, hostIn, until } from "../../support/hosting.ts";

const NAMES = ["Ann", "Bo", "Zoë", "<b>Di</b>"];
const TABLE = "infection2 --players 4 --seed 3";

async function phoneAt(address, name) {
  const page = await openPlayground({
    address,
    viewport: { width: 390, height: 844 },
    isMobile: true,
    hasTouch: true,
    expectedErrors: /WebSocket connection to .* failed/,
    prepare: (blank) => {
      blank.on("request", (request) => loaded.push(request.url()));
      blank.on("websocket", (socket) =>
        socket.on("framereceived", ({ payload }) => heard.get(name)!.push(JSON.parse(String(payload)))),
      );
    },
  });
  await page.getByRole("textbox", { name: "Your name" }).fill(name);
  await page.getByRole("button", { name: "Take a seat" }).tap();
  await page.getByRole("button", { name: "Leave" }).waitFor();
  return page;
}

const coverOf = (page) => page.getByRole("button", { name: /Your cards are hidden/ });
const loaded: string[] = [];
const heard = new Map(NAMES.map((name) => [name, []]));
const framesOf = (seat) => heard.get(NAMES[seat])!.flatMap((notice) => notice.frame ?? []);
const latest = (seat) => framesOf(seat).at(-1);
const tokenOf = (seat) => heard.get(NAMES[seat])!.find(({ is }) => is === "seated").token;

/** All that a seat may be sent of a game at each position, from the library's own view of it. */
function allowedFor(record, seat) {
  const match = openGame({ game: "infection2", variants: [], set: [] }).resume(record, { names: NAMES });
  return Array.from({ length: match.decisionsMade() + 1 }, (_, decisions) => {
    const then = match.copy(decisions);
    const view = then.view(seat);
    const log = view.log.filter(({ detail }) => !detail).map(({ text }) => text);
    const drawn = (decisions) => sceneOf(match.program, { ...view, decisions }, { names: NAMES });
    const asking = view.decisions.map(() => ({
      scene: drawn(view.decisions),
      log,
      question: then.decisionsMade(seat),
    }));
    return [{ scene: drawn([]), log }, ...asking].map((play) => JSON.stringify({ game: 1, ...play }));
  });
}

test("four phones play Infection² to the end, through a reload and a killed host, each seeing only its own", async () => {
  const { folder, read, readJson } = folderWith();
  let host = await hostIn(folder, TABLE);
  const pages = [];
  for (const name of NAMES) pages.push(await phoneAt(host.join, name));
  await pages[3].getByRole("button", { name: "Start the game" }).tap();
  const decisions = () => readJson(host.saved).room.record.steps.filter((step) => "seat" in step);

  const answered = NAMES.map(() => -1);
  const asked = () => NAMES.findIndex((_, seat) => latest(seat).play?.question > answered[seat]);
  const isOver = () => NAMES.every((_, seat) => latest(seat).play?.scene.isOver);
  const nextToChoose = async () => {
    await until(() => asked() >= 0 || isOver());
    return asked();
  };
  let taps = 0;
  const play = async (most) => {
    for (let seat = await nextToChoose(); seat >= 0 && taps < most; seat = await nextToChoose(), taps++) {
      const { question, scene } = latest(seat).play;
      const ids = scene.question.offers.map(({ option }) => option);
      // Killing brings the end nearer.
      const option = ids.includes("kill") ? "kill" : ids[0];
      await pages[seat].locator(`[data-option="${option}"]:enabled`).last().tap();
      answered[seat] = question;
    }
  };

  await play(3);
  const reloading = await nextToChoose();
  const prompt = latest(reloading).play.scene.question.prompt;
  await pages[reloading].reload();
  await expect.poll(() => pages[reloading].getByRole("status").textContent()).toContain(prompt);
  await expect.poll(() => pages[reloading].getByRole("heading", { level: 1 }).textContent()).toBe(NAMES[reloading]);

  await play(6);
  const turn = await nextToChoose();
  const [before, theirs, other] = [decisions(), answerTo(latest(turn)), (turn + 1) % 4];
  for (const request of [theirs, { is: "hello", key: "", token: "" }]) {
    const stranger = await clientOf(host);
    stranger.send(request);
    await stranger.closed;
    expect(stranger.heard).toEqual([{ is: "refused", why: "not invited" }]);
  }
  const watcher = await clientOf(host, { key: host.key, token: "a guess" });
  expect(await watcher.ask(theirs)).toEqual([{ is: "refused", why: "no seat" }]);
  const neighbour = await clientOf(host, { key: host.key, token: tokenOf(other) });
  expect(neighbour.frame()).toEqual(latest(other));
  expect(await neighbour.ask(theirs)).toEqual([{ is: "refused", why: "too late" }]);
  expect(await neighbour.ask({ ...theirs, seat: turn })).toEqual([{ is: "refused", why: "bad message" }]);
  expect(decisions()).toEqual(before);

  const { join } = host;
  await host.kill();
  await expect.poll(() => pages[0].getByRole("alert").textContent()).toContain("out of reach");
  const counts = NAMES.map((_, seat) => framesOf(seat).length);
  const frames = NAMES.map((_, seat) => latest(seat));
  host = await hostIn(folder, TABLE);
  expect(host.join).toBe(join);
  await until(() => counts.every((count, seat) => framesOf(seat).length > count));
  expect(NAMES.map((_, seat) => latest(seat))).toEqual(frames);

  await play(Infinity);
  const { record } = readJson(host.saved).room;
  expect(taps).toBeGreaterThan(8);
  expect(decisions()).toHaveLength(taps);
  for (const page of pages)
    await expect.poll(() => page.getByRole("dialog").textContent()).toContain(latest(0).play.scene.status);
  expect(await pages[0].locator("[data-seat]", { hasText: NAMES[3] }).count()).toBe(1);

  for (const [seat, name] of NAMES.entries()) {
    const allowed = allowedFor(record, seat);
    let position = 0;
    for (const { heading, you, lobby, play: shown, ...more } of framesOf(seat)) {
      expect([heading, more]).toEqual([latest(seat).heading, { bots: { names: lobby ? ["random"] : [] } }]);
      if (!shown) continue;
      expect([you, lobby !== undefined]).toEqual([name, shown.scene.isOver]);
      position = allowed.findIndex((plays, at) => at >= position && plays.includes(JSON.stringify(shown)));
      expect(position, `${name} was sent what is not their view`).not.toBe(-1);
    }
    expect(position).toBe(taps);
    const rest = heard.get(name)!.filter(({ is }) => is !== "frame" && is !== "pong");
    expect(rest).toEqual([{ is: "seated", name, token: tokenOf(seat) }]);
    for (const each of NAMES.keys()) expect(JSON.stringify(framesOf(seat))).not.toContain(tokenOf(each));
  }
  const watched = watcher.heard.flatMap(({ frame }) => frame?.play ?? []).map((shown) => JSON.stringify(shown));
  expect(watched).toEqual(allowedFor(record, "onlooker")[before.length]);

  expect(read("infection2.playtests.csv").trim().split("\n").slice(1)).toEqual([
    expect.stringContaining(`,${host.version},,4,${record.outcome},`),
  ]);
  expect(loaded.filter((address) => /monaco|worker|editor/i.test(address))).toEqual([]);

  // A phone whose tab was closed comes back by the invitation, and the same people play again.
  const again = await pages[1].context().newPage();
  await pages[1].close();
  await again.goto(join);
  await again.getByRole("button", { name: "Go on as Bo" }).tap();
  await again.getByRole("dialog").getByRole("button", { name: "Play again" }).tap();
  await pages[2].getByRole("dialog").getByRole("button", { name: "Play again" }).tap();
  await pages[0].getByRole("button", { name: "See the table" }).tap();
  await pages[0].getByRole("button", { name: "Hide" }).tap();
  await pages[0].reload();
  await coverOf(pages[0]).waitFor();
  await again.getByRole("button", { name: "Start the game" }).tap();
  await until(() => latest(0).play.game === 2);

  // One phone was hidden, one lay open at the seats and one at the result. Only whoever dealt is shown their role unasked.
  await again.getByRole("button", { name: "Hide" }).waitFor();
  for (const seat of [3, 2, 0]) {
    await coverOf(pages[seat]).waitFor();
    expect(await pages[seat].locator(".phone").textContent()).toBe(`${NAMES[seat]}Your cards are hidden. Tap to look.`);
  }
  await coverOf(pages[2]).tap();
  await pages[2].reload();
  await pages[2].getByRole("button", { name: "Hide" }).waitFor();
  const reopened = await pages[3].context().newPage();
  await reopened.goto(join);
  await reopened.getByRole("button", { name: `Go on as ${NAMES[3]}` }).tap();
  await coverOf(reopened).waitFor();
  expect(latest(0).play.scene.seats.map(({ label }) => label.text)).toEqual(NAMES);

  host.type("seat Bo");
  await expect.poll(() => again.getByRole("alert").textContent()).toContain("no longer holds a seat");
  await until(() => /&seat=\S+\n/.test(host.said()));
  await again.goto(/http\S+&seat=\S+/.exec(host.said())![0]);
  await expect.poll(() => again.getByRole("heading", { level: 1 }).textContent()).toBe("Bo");
  expect(again.url()).toBe(join);
});
