import { type ChildProcess, spawn } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable, Writable } from "node:stream";
import type { Picture } from "../../workshop/print/pages/deck-sheets.ts";

const FLAGS = [
  "--headless",
  "--remote-debugging-pipe",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--hide-scrollbars",
  // Chromium will not start its sandbox as root.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
const PATIENCE_MILLISECONDS = 180_000;

export class BrowserError extends Error {
  override name = "BrowserError";
}

interface Reply {
  id?: number;
  result?: Record<string, string>;
  error?: { message: string };
}

/** One headless page, driven through the DevTools pipe: JSON messages, each ended by a zero byte. */
export class Chromium {
  private readonly profile = mkdtempSync(join(tmpdir(), "houserules-"));
  private readonly child: ChildProcess;
  private readonly ended: Promise<void>;
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private lastId = 0;
  private failure?: string;
  private tab?: { sessionId: string; frameId: string };

  constructor(program: string) {
    this.child = spawn(program, [...FLAGS, `--user-data-dir=${this.profile}`], {
      stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
    });
    this.ended = new Promise((resolve) => {
      const end = (reason: string): void => {
        this.failure ??= reason;
        for (const answer of this.waiting.values()) answer({ error: { message: this.failure } });
        resolve();
      };
      this.child.on("error", (error) => end(`it could not be started (${error.message})`));
      this.child.on("exit", () => end("it stopped before it had finished"));
    });
    // A broken pipe is followed by the exit, which is what is reported.
    for (const pipe of this.child.stdio.slice(3)) pipe?.on("error", () => undefined);
    let unread = "";
    (this.child.stdio[4] as Readable | undefined)?.setEncoding("utf8").on("data", (chunk: string) => {
      const [first = "", ...others] = chunk.split("\0");
      const messages = [unread + first, ...others];
      unread = messages.pop() ?? "";
      for (const reply of messages.map((text) => JSON.parse(text) as Reply)) this.waiting.get(reply.id ?? 0)?.(reply);
    });
  }

  private send(method: string, params: object, sessionId = this.tab?.sessionId): Promise<Record<string, string>> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(new BrowserError(this.failure));
      const timer = setTimeout(
        () => this.waiting.get(id)?.({ error: { message: "it did not answer" } }),
        PATIENCE_MILLISECONDS,
      );
      this.waiting.set(id, ({ result = {}, error }) => {
        clearTimeout(timer);
        this.waiting.delete(id);
        if (error) reject(new BrowserError(error.message));
        else resolve(result);
      });
      (this.child.stdio[3] as Writable | undefined)?.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });
  }

  private async show(html: string): Promise<void> {
    if (!this.tab) {
      const { targetId = "" } = await this.send("Target.createTarget", { url: "about:blank" });
      const { sessionId = "" } = await this.send("Target.attachToTarget", { targetId, flatten: true });
      this.tab = { sessionId, frameId: targetId };
    }
    await this.send("Page.setDocumentContent", { frameId: this.tab.frameId, html });
  }

  async pdf(html: string): Promise<Buffer> {
    await this.show(html);
    const { data = "" } = await this.send("Page.printToPDF", { preferCSSPageSize: true, printBackground: true });
    return Buffer.from(data, "base64");
  }

  async png({ html, width, height }: Picture): Promise<Buffer> {
    await this.show(html);
    await this.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false });
    const { data = "" } = await this.send("Page.captureScreenshot", { format: "png", optimizeForSpeed: true });
    return Buffer.from(data, "base64");
  }

  async close(): Promise<void> {
    this.tab = undefined;
    const timer = setTimeout(() => this.child.kill("SIGKILL"), 5_000);
    await this.send("Browser.close", {}).catch(() => undefined);
    await this.ended;
    clearTimeout(timer);
    // On Windows, a helper of the browser's may hold a file for longer. The folder is then left to the system.
    await rm(this.profile, { recursive: true, force: true, maxRetries: 5 }).catch(() => undefined);
  }
}
