import { letBotChoose, RANDOM } from "../../../workshop/bots.ts";
import { type AutomaticDecision, type HostedGame, Pace, type Wait } from "../../../workshop/table.ts";
import type { BotClient } from "./bot-client.ts";

export interface GameLoopOptions {
  /** Milliseconds from one stop to the next. */
  beat: number;
  bots: Pick<BotClient, "think">;
  /** The bot that decides for a seat of this one's just now. */
  playing(bot: string): string;
  onDecided(): void;
  onShown(): void;
  warn(text: string): void;
}

/** Keeps one game moving: bots decide as fast as they can, and the phones follow by the clock. */
export class GameLoop {
  private readonly pace: Pace;
  private waiting?: { wait: Wait; since: number; isDue: boolean };
  private isWorking = false;
  private isStopped = false;
  /** A bot's first thought includes getting the rules ready, and says nothing of how long its others will take. */
  private isWarm = false;
  private readonly faults = new Set<string>();

  constructor(
    readonly hostedGame: HostedGame,
    private readonly options: GameLoopOptions,
  ) {
    this.pace = new Pace(options.beat);
  }

  /** Call when the game has started, a person has chosen, or a bot has taken a seat. `since` is when that was. */
  wake(since = performance.now()): void {
    if (!this.waiting && this.hostedGame.isBehind) this.wait("reply", since);
    if (!this.isWorking) void this.work();
  }

  stop(): void {
    this.isStopped = true;
  }

  private wait(wait: Wait, since: number): void {
    const waiting = { wait, since, isDue: false };
    this.waiting = waiting;
    const due = (): void => {
      waiting.isDue = true;
      this.show();
    };
    setTimeout(due, Math.max(0, since + this.pace.lengthOf(wait) - performance.now()));
  }

  private show(isLate = false): void {
    const { waiting, hostedGame } = this;
    if (this.isStopped || !waiting?.isDue || !hostedGame.show()) return;
    const now = performance.now();
    if (isLate && this.isWarm && hostedGame.hasSecrets) this.pace.overran(waiting.wait, now - waiting.since);
    this.waiting = undefined;
    if (hostedGame.isBehind) this.wait("beat", now);
    this.options.onShown();
  }

  private async work(): Promise<void> {
    const { hostedGame } = this;
    this.isWorking = true;
    for (let decision = hostedGame.automaticDecision; decision; decision = hostedGame.automaticDecision) {
      const { seat } = decision;
      const { option, bot } = await this.answerTo(decision);
      if (this.isStopped) return;
      // Among choices made at once, a person's may have stopped the game meanwhile.
      if (!hostedGame.match.pending.some((each) => each.seat === seat)) continue;
      if (bot !== undefined) hostedGame.noteBot(seat, bot);
      hostedGame.decide((match) => (option === undefined ? letBotChoose(match, seat) : match.choose(seat, option)));
      this.options.onDecided();
      this.show(true);
      this.isWarm ||= "bot" in decision;
    }
    this.isWorking = false;
  }

  /** With no option, it is left to the random bot, which needs no thread, and stands in for one that fails. */
  private async answerTo(decision: AutomaticDecision): Promise<{ option?: string; bot?: string }> {
    await new Promise((resolve) => setImmediate(resolve));
    if ("option" in decision) return decision;
    const bot = this.options.playing(decision.bot);
    if (bot === RANDOM.id) return { bot };
    try {
      return { bot, option: await this.options.bots.think({ ...decision, record: this.hostedGame.match.record }) };
    } catch (error) {
      if (!this.faults.has(bot))
        this.options.warn(`the bot \`${bot}\` failed, so it chose at random: ${(error as Error).message}`);
      this.faults.add(bot);
      return { bot: RANDOM.id };
    }
  }
}
