import { BrowserError, Chromium } from "./chromium.ts";

/** The browsers that were found, of which one runs at a time. Where one fails, the next goes on. */
export class Browsers {
  private readonly complaints: string[] = [];
  private running?: Chromium;

  constructor(private readonly programs: readonly string[]) {}

  /** Undefined once every browser has failed. */
  async attempt<Result>(job: (browser: Chromium) => Promise<Result>): Promise<Result | undefined> {
    for (const program of this.programs.slice(this.complaints.length)) {
      try {
        return await job((this.running ??= new Chromium(program)));
      } catch (error) {
        if (!(error instanceof BrowserError)) throw error;
        this.complaints.push(`${program} did not make every PDF and image: ${error.message}.`);
        await this.close();
      }
    }
    return undefined;
  }

  /** Why files are missing, if no browser is left. */
  note(): string | undefined {
    if (this.complaints.length < this.programs.length) return undefined;
    const why = this.complaints.join("\n") || "No Chromium was found, so there are no PDFs or images.";
    return `${why}\nPrint the HTML from a browser, or name a Chromium, Chrome or Edge in HOUSERULES_CHROMIUM.`;
  }

  async close(): Promise<void> {
    await this.running?.close();
    this.running = undefined;
  }
}
