import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { WebSocket } from "ws";
import { folderWith } from "../../../support/command.ts";
import { answerTo, clientOf, hostIn, playOut, seatedAt, until } from "../../../support/hosting.ts";
import { COINS } from "../../small-games.ts";

function withNoughts() {
  const place = folderWith();
  cpSync("rules/tic-tac-toe", join(place.folder, "noughts"), { recursive: true });
  return place;
}

test("other sites and bad messages are refused, and the table plays on against a bot in its own thread", async () => {
  const { folder } = withNoughts();
  const host = await hostIn(folder, "noughts --bots search --seed 1");
  const ann = await seatedAt(host, "Ann");
  await ann.ask({ is: "start", game: 1 });

  const { origin } = host;
  for (const options of [
    {},
    { origin: "http://elsewhere.example" },
    { origin, headers: { Host: "elsewhere.example" } },
  ]) {
    const [error] = await once(new WebSocket(`${origin.replace("http", "ws")}/table`, options), "error");
    expect(error.message).toContain("403");
  }
  const status = async (path, headers = {}) => (await fetch(origin + path, { headers })).status;
  expect(await status("/", { Origin: "http://elsewhere.example" })).toBe(403);
  expect(await Promise.all(["/", "/index.html", `/${host.saved}`].map((path) => status(path)))).toEqual([
    200, 404, 404,
  ]);

  const guest = () => clientOf(host, { key: host.key });
  const [garbled, large, hasty] = [await guest(), await guest(), await guest()];
  expect(await garbled.ask({ is: "sit", name: 5 })).toEqual([{ is: "refused", why: "bad message" }]);
  large.send({ is: "sit", name: "x".repeat(5000) });
  expect(await large.closed).toBe(1009);
  for (let count = 0; count < 5000; count++) hasty.send({ is: "ping" });
  expect(await hasty.closed).toBe(1008);

  await playOut(ann);
  // Taking the first free square each time loses to anyone who looks ahead.
  expect(ann.frame().play.scene.seats.map(({ isWinner }) => isWinner)).toEqual([false, true]);
  expect(host.said()).not.toContain("warning");
});

test("a game is logged once, beside its rules, even if the log refuses it at first or the host is killed", async () => {
  const { folder, read, write, readJson, run } = withNoughts();
  const log = join(folder, "noughts/playtests.csv");
  mkdirSync(log);
  let host = await hostIn(folder, "noughts --seed 1");
  const ann = await seatedAt(host, "=Ann");
  await ann.ask({ is: "start", game: 1 });
  await playOut(ann);
  await until(() => host.said().includes("playtests.csv cannot be added to"));
  await host.kill();
  const beforeLogging = read(host.saved);
  const { outcome } = readJson("noughts.record.json");
  expect(statSync(join(folder, host.saved)).mode & 0o077).toBe(0);

  rmSync(log, { recursive: true });
  write("noughts/playtests.csv", "Esito;Giocatori;Note;Versione\r\n");
  const row = new RegExp(`^${outcome};2;Played by =Ann and 1 random bot.*;${host.version}\r\n$`);
  const rows = () =>
    read("noughts/playtests.csv")
      .split(/(?<=\n)/)
      .slice(1);
  await (await hostIn(folder, "noughts")).kill();
  expect(rows()).toEqual([expect.stringMatching(row)]);

  // As if it had been killed between adding the row and noting that it had.
  write(host.saved, beforeLogging);
  host = await hostIn(folder, "noughts --seed 1");
  expect(rows()).toHaveLength(1);
  const back = await clientOf(host, { key: host.key, token: ann.token() });
  await back.ask({ is: "start", game: 2 });
  await playOut(back, 2);
  expect(rows()).toHaveLength(2);
  expect(run("replay noughts-2.record.json").stdout).toContain("=Ann");
});

test("the terminal recovers a lost seat, and a save that does not fit the rules is kept", async () => {
  const { folder, read, write, run } = folderWith();
  const host = await hostIn(folder, "pig --set params.goal=30");
  const [ann] = [await seatedAt(host, "Ann"), await seatedAt(host, "Bo")];
  await ann.ask({ is: "start", game: 1 });
  await until(() => ann.frame().play?.scene.question);
  const before = ann.frame();
  host.type("seat ann");
  await until(() => /&seat=\S+\n/.test(host.said()) && ann.frame().you === undefined);
  const token = /&seat=(\S+)/.exec(host.said())![1];
  expect(Buffer.from(token, "base64url")).toHaveLength(16);
  expect((await clientOf(host, { key: host.key, token })).frame()).toEqual(before);
  expect(await ann.ask(answerTo(before))).toEqual([{ is: "refused", why: "no seat" }]);
  await expect(hostIn(folder, "pig --set params.goal=30")).rejects.toThrow("being hosted already");
  await host.kill();

  const saved = read(host.saved);
  await expect(hostIn(folder, "pig")).rejects.toThrow(/not over.*version[^]*with --set 'params.goal=30'/);
  expect(read(host.saved)).toBe(saved);
  const fresh = await hostIn(folder, "pig --new");
  expect(fresh.key).not.toBe(host.key);
  expect(JSON.parse(read("pig.record.json"))).toMatchObject({ set: ["params.goal=30"], names: ["Ann", "Bo"] });
  await fresh.kill();

  write(host.saved, saved.slice(0, 200));
  expect(run("host pig --port 0")).toMatchObject({ status: 2, stderr: expect.stringContaining("is damaged") });
  const newer = saved.replace('"table":1', '"table":2');
  write(host.saved, newer);
  expect(run("host pig --new --port 0")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/format 2.*upgrade/),
  });
  expect(read(host.saved)).toBe(newer);
  expect(readdirSync(folder).sort()).toEqual([".houserules", "pig.record.json"]);
});

test("bots are picked from a phone or the console, resume with their cache gone, and are logged as they played", async () => {
  const { folder, read } = folderWith({ "coins.yaml": COINS });
  const env = { HOUSERULES_CACHE: join(folder, "cache") };
  let host = await hostIn(folder, "coins.yaml", { env, isAsTyped: true });
  const ann = await seatedAt(host, "Ann");
  expect(ann.frame().bots).toMatchObject({ names: ["practised"], learning: { isAwaited: false } });
  expect(await ann.ask({ is: "bots", bot: "search:100000" })).toEqual([{ is: "refused", why: "no such option" }]);
  await ann.ask({ is: "bots", bot: "random" });
  expect(ann.frame().bots).toEqual({ names: ["random"] });

  host.type("bots learned:2");
  await until(() => ann.frame().bots.names[0] === "learned:2");
  await ann.ask({ is: "start", game: 1 });
  await until(() => ann.frame().play?.question === 0);
  ann.send(answerTo(ann.frame()));
  await until(() => ann.frame().play?.question === 1);
  await host.kill();
  rmSync(env.HOUSERULES_CACHE, { recursive: true });

  host = await hostIn(folder, "coins.yaml", { env, isAsTyped: true });
  await playOut(await clientOf(host, { key: host.key, token: ann.token() }));
  await until(() => host.said().includes("The result is in"));
  expect(read("coins.playtests.csv")).toContain("Played by Ann and 1 learned:2 bot.");
  expect(host.said()).not.toContain("warning");
});
