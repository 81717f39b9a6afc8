import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import type { Readable, Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { type ImagePage, type PagePicture, type PrintedPage, pictureRule } from "../../../workshop/print.ts";
import { diskErrorText } from "../../files/disk.ts";
import { makeTempFolder } from "../../files/writing.ts";
import { ADD_PICTURE, SHOW_PICTURES, SHRINK } from "./page-scripts.ts";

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
  // On Windows, an administrator's Chrome or Edge would start itself afresh, as a process that lacks our pipes.
  "--do-not-de-elevate",
  "--edge-skip-compat-layer-relaunch",
  // The keychain of macOS and the keyrings of Linux would wait for a password.
  "--use-mock-keychain",
  "--password-store=basic",
  // A container's /dev/shm is too small for a deck sheet.
  "--disable-dev-shm-usage",
  "--disable-extensions",
  "--force-color-profile=srgb",
  // Chromium will not start its sandbox as root.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
/** In milliseconds. A helper process can keep standard error open for long after the browser has gone. */
const TIMEOUTS = { start: 60_000, answer: 180_000, close: 5_000, lastWords: 500 };
const MOST_LOGGED = 20_000;

export class BrowserError extends Error {
  override name = "BrowserError";
}

interface Reply {
  id?: number;
  result?: object;
  error?: { message: string };
}

/** What a browser wrote before it failed. Chromium logs harmless errors as it starts, so a fatal one is given alone. */
function complaintIn(log: string): string {
  const lines = log.split(/[\r\n]+/).filter((line) => line.trim() !== "");
  const fatal = lines.find((line) => /^\[[^\]]*:FATAL:/.test(line));
  const words = (fatal ? [fatal] : lines.slice(-3)).map((line) => line.replace(/^\[[^\]]*\]/, "").trim());
  return words.join(" ").slice(0, 500);
}

function newProfile(): string {
  try {
    return makeTempFolder();
  } catch (error) {
    throw new BrowserError(diskErrorText(error));
  }
}

/** One headless page, driven through the DevTools pipe: JSON messages, each ended by a zero byte. */
export class Chromium {
  private readonly profile = newProfile();
  private readonly child: ChildProcess;
  private readonly ended: Promise<void>;
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private lastId = 0;
  private failure?: string;
  private log = "";
  private tab?: { sessionId: string; frameId: string };

  /** Throws a BrowserError, as every method but `close` does. */
  constructor(program: string) {
    try {
      this.child = spawn(program, [...FLAGS, `--user-data-dir=${this.profile}`], {
        stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
      });
    } catch (error) {
      rmSync(this.profile, { recursive: true, force: true });
      throw new BrowserError(`it could not be started: ${diskErrorText(error)}`);
    }
    this.ended = this.whyItEnded().then((why) => this.fail(why));
    // A broken pipe is followed by the exit, which is what is reported.
    for (const pipe of this.child.stdio) pipe?.on("error", () => undefined);
    this.child.stderr?.setEncoding("utf8").on("data", (chunk: string) => {
      this.log = (this.log + chunk).slice(-MOST_LOGGED);
    });
    let unread = "";
    (this.child.stdio[4] as Readable | undefined)?.setEncoding("utf8").on("data", (chunk: string) => {
      const [first = "", ...others] = chunk.split("\0");
      const messages = [unread + first, ...others];
      unread = messages.pop() ?? "";
      for (const text of messages) this.receive(text);
    });
  }

  private async whyItEnded(): Promise<string> {
    const { child } = this;
    try {
      await once(child, "exit");
    } catch (error) {
      return `it could not be started (${(error as Error).message})`;
    }
    if (child.stderr)
      await finished(child.stderr, { signal: AbortSignal.timeout(TIMEOUTS.lastWords) }).catch(() => undefined);
    return `it stopped with ${child.signalCode ?? `status ${child.exitCode}`}`;
  }

  /** From here on, everything that is asked gets the first failure for its answer. */
  private fail(why: string): void {
    const complaint = complaintIn(this.log);
    this.failure ??= complaint ? `${why}, and said "${complaint}"` : why;
    for (const answer of this.waiting.values()) answer({ error: { message: this.failure } });
  }

  private receive(text: string): void {
    try {
      const reply = JSON.parse(text) as Reply;
      this.waiting.get(reply.id ?? 0)?.(reply);
    } catch {
      this.fail("it does not answer as a Chromium does");
    }
  }

  private send<Result = Record<string, string>>(
    method: string,
    params: object,
    sessionId = this.tab?.sessionId,
  ): Promise<Partial<Result>> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(new BrowserError(this.failure));
      const timer = setTimeout(() => this.fail("it did not answer"), id === 1 ? TIMEOUTS.start : TIMEOUTS.answer);
      this.waiting.set(id, ({ result = {}, error }) => {
        clearTimeout(timer);
        this.waiting.delete(id);
        if (error) reject(new BrowserError(error.message));
        else resolve(result);
      });
      (this.child.stdio[3] as Writable | undefined)?.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });
  }

  private async open(): Promise<string> {
    if (!this.tab) {
      const { targetId = "" } = await this.send("Target.createTarget", { url: "about:blank" });
      const { sessionId = "" } = await this.send("Target.attachToTarget", { targetId, flatten: true });
      this.tab = { sessionId, frameId: targetId };
    }
    return this.tab.frameId;
  }

  /** Runs one of our own functions in the page. Its arguments go as JSON, and it gives a text or nothing. */
  private async call(source: string, ...values: (string | number)[]): Promise<string | undefined> {
    await this.open();
    const expression = `(${source})(...${JSON.stringify(values)})`;
    const { result } = await this.send<{ result: { value?: string } }>("Runtime.evaluate", {
      expression,
      awaitPromise: true,
    });
    return result?.value;
  }

  /** The pictures follow one by one, since together they may be more than a message can hold. */
  private async show({ html, pictures }: PrintedPage, addresses: ReadonlyMap<string, string>): Promise<void> {
    await this.send("Page.setDocumentContent", { frameId: await this.open(), html });
    for (const picture of pictures) {
      await this.call(ADD_PICTURE, pictureRule(picture, addresses.get(picture.path) ?? ""));
    }
    if (pictures.length > 0) await this.call(SHOW_PICTURES);
  }

  /** A picture with no more pixels than cover its room. Undefined for one that the browser cannot read. */
  shrunk(address: string, { width, height }: PagePicture): Promise<string | undefined> {
    return this.call(SHRINK, address, width, height);
  }

  async pdf(page: PrintedPage, addresses: ReadonlyMap<string, string>): Promise<Buffer> {
    await this.show(page, addresses);
    const { data = "" } = await this.send("Page.printToPDF", { preferCSSPageSize: true, printBackground: true });
    return Buffer.from(data, "base64");
  }

  async png(page: ImagePage, addresses: ReadonlyMap<string, string>): Promise<Buffer> {
    const { width, height } = page;
    await this.show(page, addresses);
    await this.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false });
    const { data = "" } = await this.send("Page.captureScreenshot", { format: "png", optimizeForSpeed: true });
    return Buffer.from(data, "base64");
  }

  async close(): Promise<void> {
    this.tab = undefined;
    const timer = setTimeout(() => this.child.kill("SIGKILL"), this.failure ? 0 : TIMEOUTS.close);
    await this.send("Browser.close", {}).catch(() => undefined);
    await this.ended;
    clearTimeout(timer);
    for (const pipe of this.child.stdio) pipe?.destroy();
    // On Windows, a helper of the browser's may hold a file for longer. The folder is then left to the system.
    await rm(this.profile, { recursive: true, force: true, maxRetries: 5 }).catch(() => undefined);
  }
}
