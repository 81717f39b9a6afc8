import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Tinypool } from "tinypool";
import type { RuleTexts } from "../../../dsl/source.ts";
import type { Policy } from "../../../workshop/bots.ts";
import { packageFolder } from "../../files/locate.ts";
import type { BotTask } from "./bot-thread.ts";

const TIMEOUT_SECONDS = 60;

/** A thread for bots to think in, so that the phones are answered meanwhile. */
export class BotClient {
  private pool?: Promise<Tinypool>;
  /** By the number of players and the bot. They go with every turn, since a thread that is stuck is replaced. */
  private readonly policies = new Map<string, Policy>();

  constructor(private readonly rules: RuleTexts) {}

  /** Gets a bot going, so that its first decision is no slower than its others. One that has learnt needs its policy. */
  async prepare(bot: string, players: number, policy?: Policy): Promise<void> {
    if (policy) this.policies.set(`${players} ${bot}`, policy);
    await this.run({ bot, players });
  }

  think({ bot, ...turn }: { bot: string } & Required<BotTask>["turn"]): Promise<string | undefined> {
    return this.run({ bot, players: turn.record.players, turn });
  }

  private async run(asked: Pick<BotTask, "bot" | "players" | "turn">): Promise<string | undefined> {
    const filename = pathToFileURL(join(packageFolder(), "dist", "bot-thread.js")).href;
    this.pool ??= import("tinypool").then(({ Tinypool }) => new Tinypool({ filename, minThreads: 1, maxThreads: 1 }));
    const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
    try {
      const task: BotTask = { ...asked, rules: this.rules, policy: this.policies.get(`${asked.players} ${asked.bot}`) };
      return (await (await this.pool).run(task, { signal })) as string | undefined;
    } catch (error) {
      throw signal.aborted ? new Error(`it thought for more than ${TIMEOUT_SECONDS} seconds`) : error;
    }
  }
}
