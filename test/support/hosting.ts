import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { COMMAND } from "./command.ts";

const PATIENT = { timeout: 60_000, interval: 10 };

export async function until(isSo: () => unknown) {
  await expect.poll(() => Boolean(isSo()), PATIENT).toBe(true);
}

/** Runs `houserules host` on loopback, until it is killed or the test ends. Unless `isAsTyped`, no bot trains that was not named. */
export async function hostIn(folder: string, args: string, { env = {}, isAsTyped = false } = {}) {
  const bots = isAsTyped || /--bots|--seed/.test(args) ? [] : ["--bots", "random"];
  const words = [COMMAND, "host", "--json", "--port", "0", "--pace", "0", ...bots, ...args.split(" ")];
  const child = spawn(process.execPath, words, { cwd: folder, env: { ...process.env, ...env } });
  const exit = once(child, "exit");
  const kill = async () => {
    child.kill("SIGKILL");
    await exit;
  };
  onTestFinished(kill);
  const output = { json: "", said: "" };
  child.stdout.on("data", (data) => (output.json += data));
  child.stderr.on("data", (data) => (output.said += data));
  await until(() => output.json.endsWith("}\n") || child.exitCode !== null);
  const { join, screen, version, saved, error } = JSON.parse(output.json || "{}");
  if (!join) throw new Error(error ?? output.said);
  const { origin, hash } = new URL(join);
  const type = (line) => child.stdin.write(`${line}\n`);
  return { join, screen, version, saved, origin, key: hash.split("=")[1], kill, type, said: () => output.said };
}

/** A phone with no page: it keeps all that it is sent. */
export async function clientOf({ origin }, hello?: { key: string; token?: string }) {
  const socket = new WebSocket(`${origin.replace("http", "ws")}/table`, { origin });
  onTestFinished(() => socket.terminate());
  const heard = [];
  socket.on("message", (data: Buffer) => heard.push(JSON.parse(data.toString())));
  socket.on("error", () => undefined);
  const closed = new Promise((resolve) => socket.on("close", resolve));
  await once(socket, "open");
  const send = (request) => socket.send(JSON.stringify(request));
  const last = (is) => heard.findLast((notice) => notice.is === is);
  /** Gives all that came in answer, by way of a ping behind it. */
  const ask = async (request) => {
    const from = heard.length;
    for (const each of [request, { is: "ping" }]) send(each);
    await until(() => heard.slice(from).some(({ is }) => is === "pong"));
    return heard.slice(from).filter(({ is }) => is !== "pong");
  };
  if (hello) await ask({ is: "hello", ...hello });
  return { socket, heard, closed, send, ask, frame: () => last("frame")?.frame, token: () => last("seated")?.token };
}

export async function seatedAt(host, name) {
  const client = await clientOf(host, { key: host.key });
  await client.ask({ is: "sit", name });
  return client;
}

/** What answers the question in a frame with its first option. */
export function answerTo({ play: { game, question, scene } }) {
  return { is: "choose", game, question, option: scene.question.offers[0].option };
}

/** Takes the first option every time, to the end of a game. */
export async function playOut(client, game = 1) {
  for (let answered = -1; ; ) {
    const play = () => client.frame().play;
    await until(() => play()?.game === game && (play().scene.isOver || play().question > answered));
    if (play().scene.isOver) return;
    answered = play().question;
    client.send(answerTo(client.frame()));
  }
}
