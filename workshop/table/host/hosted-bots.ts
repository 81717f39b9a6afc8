import type { Game } from "../../../interpreter/game.ts";
import { learnerFor, levelsOf, usualBot } from "../../bots/levels.ts";
import { RANDOM } from "../../bots/registry.ts";
import type { BotsStatus } from "./protocol.ts";

/** A share of the way from 0 to 1, or how it ended. */
export type Readiness = number | "ready" | "failed";

/**
 * The bots of a hosted table, and how far those that learn have got. Until the usual bot is ready, a random one stands
 * in for it. One that was named is waited for. Neither depends on anything that happens in a game.
 */
export class HostedBots {
  private readonly readiness = new Map<string, Readiness>();

  /** Those that were `named` take the free seats in turn. */
  constructor(
    private readonly game: Game,
    public named?: readonly string[],
  ) {}

  get names(): readonly string[] {
    return this.named ?? [usualBot(this.game)];
  }

  /** Those that a phone may pick. */
  get offered(): string[] {
    return [RANDOM.id, ...levelsOf(this.game)];
  }

  readinessOf(bot: string, players: number): Readiness {
    return learnerFor(this.game, bot) === undefined ? "ready" : (this.readiness.get(`${players} ${bot}`) ?? 0);
  }

  note(bot: string, players: number, readiness: Readiness): void {
    this.readiness.set(`${players} ${bot}`, readiness);
  }

  /** The bot that decides for a seat of this one's just now. */
  playing(bot: string, players: number): string {
    return this.readinessOf(bot, players) === "ready" ? bot : RANDOM.id;
  }

  /** Of some bots that are seated, or would be. Progress goes in tenths, so that it makes few frames. */
  statusOf(seated: readonly string[], players: number): BotsStatus {
    const names = [...new Set(seated)];
    const shares = names.map((bot) => this.readinessOf(bot, players)).filter((each) => typeof each === "number");
    if (shares.length === 0) return { names: [...new Set(names.map((bot) => this.playing(bot, players)))] };
    return { names, learning: { tenths: Math.floor(10 * Math.min(...shares)), isAwaited: this.named !== undefined } };
  }
}
