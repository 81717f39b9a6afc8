import { counted } from "../../../dsl/source.ts";
import type { Policy } from "../../../workshop/bots.ts";
import type { Readiness, Room } from "../../../workshop/table.ts";
import type { BotClient } from "./bot-client.ts";
import type { HostOutput } from "./output.ts";

export interface BotTrainerOptions {
  room: Room;
  bots: Pick<BotClient, "prepare">;
  output: HostOutput;
  train(bot: string, players: number, signal: AbortSignal, onProgress: (done: number) => void): Promise<Policy>;
}

/** Trains the bots that a room wants, one after another, and gives up any that it no longer does. */
export class BotTrainer {
  private running?: { bot: string; players: number; controller: AbortController };

  constructor(private readonly options: BotTrainerOptions) {}

  /** Call whenever the room has changed. `onChange` is called when its bots have got further. */
  follow(onChange: () => void): void {
    const { room } = this.options;
    const [[bot], { players }] = [room.untrainedBots, room];
    if (this.running && this.running.bot === bot && this.running.players === players) return;
    this.running?.controller.abort();
    this.running = bot === undefined ? undefined : { bot, players, controller: new AbortController() };
    if (this.running) void this.train(this.running.bot, players, this.running.controller.signal, onChange);
  }

  private async train(bot: string, players: number, signal: AbortSignal, onChange: () => void): Promise<void> {
    const { room, bots, output } = this.options;
    const note = (readiness: Readiness): void => {
      room.bots.note(bot, players, readiness);
      onChange();
    };
    let isSaid = false;
    const onProgress = (done: number): void => {
      if (signal.aborted || done === 0 || done === 1) return;
      const meanwhile = room.bots.named ? "A game with them waits for that." : "Random ones play until then.";
      if (!isSaid) output.say(`The ${bot} bots are learning the game for ${counted(players, "player")}. ${meanwhile}`);
      isSaid = true;
      note(done);
    };
    try {
      await bots.prepare(bot, players, await this.options.train(bot, players, signal, onProgress));
      if (signal.aborted) return;
      output.say(`The ${bot} bots are ready for ${counted(players, "player")}.`);
      note("ready");
    } catch (error) {
      if (signal.aborted) return;
      output.warn(`the ${bot} bots could not learn the game, so random ones play: ${(error as Error).message}`);
      note("failed");
    }
  }
}
