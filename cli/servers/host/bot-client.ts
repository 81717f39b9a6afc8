import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Tinypool } from "tinypool";
import type { RuleTexts } from "../../../dsl/source.ts";
import { packageFolder } from "../../files/locate.ts";
import type { BotTask } from "./bot-thread.ts";

const TIMEOUT_SECONDS = 60;

/** A thread for bots to think in, so that the phones are answered meanwhile. */
export class BotClient {
  private pool?: Promise<Tinypool>;

  constructor(private readonly rules: RuleTexts) {}

  /** With no turn, it loads the rules, so that a bot's first decision is no slower than its others. */
  async think(turn?: BotTask["turn"]): Promise<string | undefined> {
    const filename = pathToFileURL(join(packageFolder(), "dist", "bot-thread.js")).href;
    this.pool ??= import("tinypool").then(({ Tinypool }) => new Tinypool({ filename, minThreads: 1, maxThreads: 1 }));
    const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
    try {
      const task: BotTask = { rules: this.rules, turn };
      return (await (await this.pool).run(task, { signal })) as string | undefined;
    } catch (error) {
      throw signal.aborted ? new Error(`it thought for more than ${TIMEOUT_SECONDS} seconds`) : error;
    }
  }
}
