import type { Guest, HostRequest, Person, Room } from "../../../workshop/table.ts";
import type { BotTrainer } from "./bot-trainer.ts";
import { GameLoop, type GameLoopOptions } from "./game-loop.ts";
import type { HostOutput } from "./output.ts";
import type { Recorder } from "./recorder.ts";
import type { Connection, SocketHandler } from "./sockets.ts";

interface Options extends Pick<GameLoopOptions, "beat" | "bots"> {
  room: Room;
  trainer: Pick<BotTrainer, "follow">;
  recorder: Pick<Recorder, "save" | "startClock" | "closeGame">;
  output: HostOutput;
}

/** A guest, with the last frame that they were sent. */
interface Client extends Guest {
  frame?: string;
}

/** Joins a room to its phones, its clock and its files. Every change is saved before any phone hears of it. */
export class Host implements SocketHandler {
  readonly room: Room;
  private readonly clients = new Map<Connection, Client>();
  private loop?: GameLoop;

  constructor(private readonly options: Options) {
    this.room = options.room;
    this.runLoop();
  }

  /** The people whose phones are connected. */
  get present(): Set<Person | undefined> {
    return new Set([...this.clients.values()].map((client) => this.room.personOf(client)));
  }

  onRequest(connection: Connection, request: HostRequest): void {
    const client = this.clients.get(connection);
    if (!client) return this.greet(connection, request);
    if (request.is === "ping") return connection.send({ is: "pong" });
    const [since, before] = [performance.now(), this.room.personOf(client)];
    if (request.is === "hello") return connection.send({ is: "refused", why: "bad message" });
    const why = this.room.take(client, request);
    if (why) return connection.send({ is: "refused", why });
    if (request.is === "start") this.options.recorder.startClock();
    this.options.recorder.save();
    // With nothing dealt for a while, the phones must be told that the game has begun, and what it waits for.
    if (request.is === "start" && this.room.isWaitingForBots) this.publish();
    this.runLoop(since);
    if (request.is === "choose" || request.is === "start") return;
    const person = this.room.personOf(client);
    if (person && !before) connection.send({ is: "seated", name: person.name, token: person.token });
    if (person !== before) this.options.output.say(person ? `${person.name} sits down.` : `${before?.name} leaves.`);
    if (request.is === "leave") client.token = undefined;
    this.publish();
  }

  onClose(connection: Connection): void {
    if (this.clients.delete(connection) && !this.room.isPlaying) this.publish();
  }

  /** Does something to the room from the host's own terminal. */
  change<Result>(act: (room: Room) => Result): Result {
    const result = act(this.room);
    this.options.recorder.save();
    this.publish();
    this.runLoop();
    return result;
  }

  private greet(connection: Connection, request: HostRequest): void {
    if (request.is !== "hello" || !this.room.isInvitation(request.key)) {
      connection.send({ is: "refused", why: "not invited" });
      return connection.close();
    }
    if (!connection.admit()) return;
    this.clients.set(connection, { token: request.token });
    this.publish(this.room.isPlaying ? [connection] : undefined);
  }

  private runLoop(since?: number): void {
    const { room } = this;
    const { recorder, output, beat, bots, trainer } = this.options;
    const hostedGame = room.isWaitingForBots ? undefined : room.hostedGame;
    const follow = (): void =>
      trainer.follow(() => {
        this.publish();
        this.runLoop();
      });
    follow();
    if (this.loop?.hostedGame !== hostedGame) {
      this.loop?.stop();
      const onShown = (): void => {
        recorder.closeGame();
        this.publish();
        follow();
      };
      const playing = (bot: string): string => room.bots.playing(bot, room.players);
      const warn = (text: string): void => output.warn(text);
      this.loop =
        hostedGame &&
        new GameLoop(hostedGame, { beat, bots, playing, onShown, warn, onDecided: () => recorder.save() });
    }
    this.loop?.wake(since);
  }

  /** A phone is sent a frame only if its own has changed, so a step that it cannot see sends it nothing. */
  private publish(only?: readonly Connection[]): void {
    const { room, present } = this;
    for (const [connection, client] of this.clients) {
      if (only && !only.includes(connection)) continue;
      if (client.token !== undefined && !room.personOf(client)) {
        client.token = undefined;
        connection.send({ is: "refused", why: "seat lost" });
      }
      const frame = room.frameFor(client, present);
      const text = JSON.stringify(frame);
      if (text !== client.frame) connection.send({ is: "frame", frame });
      client.frame = text;
    }
  }
}
