import { createInterface, type Interface } from "node:readline";
import { printable } from "../../../dsl/source.ts";
import { supportsAnsi } from "../../terminal/output.ts";

/** The people have left: they quit, pressed Ctrl-C, or the input ran out. */
export class Quit extends Error {
  override name = "Quit";
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** Home, erase the screen, erase the scrollback. */
const WIPE = "\u001B[H\u001B[2J\u001B[3J";
const RULE = "─".repeat(60);

/** The dialogue with whoever is at the keyboard, or with a pipe. */
export class Keyboard {
  private reader?: Interface;
  private readonly typed: string[] = [];
  private isClosed = false;
  private wake?: () => void;
  /** Someone is typing at a terminal, and reads it. */
  readonly isLive: boolean;

  constructor(private readonly output: NodeJS.WriteStream) {
    this.isLive = process.stdin.isTTY && output.isTTY;
  }

  say(lines: readonly string[]): void {
    if (lines.length > 0) this.output.write(`\n${lines.join("\n")}\n`);
  }

  /** Leaves nothing for the next person to read, and drops keys pressed twice, which would lift the cover. */
  wipe(): void {
    if (this.isLive) this.typed.length = 0;
    if (supportsAnsi(this.output)) this.output.write(WIPE);
    else if (this.output.isTTY) this.output.write("\n".repeat(this.output.rows || 100));
    else this.say([RULE]);
  }

  /** Throws Quit if no line is coming. */
  async ask(prompt: string): Promise<string> {
    const reader = (this.reader ??= this.open());
    this.output.write("\n");
    if (this.isLive && !this.isClosed) {
      reader.setPrompt(prompt);
      reader.prompt();
    } else {
      this.output.write(prompt);
    }
    while (this.typed.length === 0 && !this.isClosed) await new Promise<void>((wake) => (this.wake = wake));
    const line = this.typed.shift();
    if (!this.isLive || line === undefined) this.output.write(`${printable(line ?? "")}\n`);
    if (line === undefined) throw new Quit();
    return line.trim();
  }

  close(): void {
    for (const signal of SIGNALS) process.off(signal, this.interrupt);
    this.reader?.close();
    if (this.reader) process.stdin.destroy();
  }

  private readonly interrupt = (): void => {
    this.typed.length = 0;
    this.reader?.close();
  };

  private open(): Interface {
    // With a history, the up arrow would show what the last person typed.
    const reader = createInterface({
      input: process.stdin,
      output: this.isLive ? this.output : undefined,
      terminal: this.isLive && supportsAnsi(this.output),
      historySize: 0,
    });
    reader.on("line", (line) => {
      this.typed.push(line);
      this.wake?.();
    });
    reader.on("close", () => {
      this.isClosed = true;
      this.wake?.();
    });
    reader.on("SIGINT", this.interrupt);
    for (const signal of SIGNALS) process.on(signal, this.interrupt);
    return reader;
  }
}
