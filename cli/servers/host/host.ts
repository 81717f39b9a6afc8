import type { HostRequest } from "../../../workshop/table/host/protocol.ts";
import type { Guest, Room } from "../../../workshop/table/host/room.ts";
import type { Person } from "../../../workshop/table/host/seats.ts";
import type { Bookkeeper } from "./bookkeeper.ts";
import { Dealer, type DealerOptions } from "./dealer.ts";
import type { Connection, Listener } from "./sockets.ts";
import type { HostOutput } from "./voice.ts";

interface Options extends Pick<DealerOptions, "beat" | "thinker"> {
  room: Room;
  books: Pick<Bookkeeper, "save" | "startClock" | "closeGame">;
  voice: HostOutput;
}

/** A guest, with the last frame that they were sent. */
interface Visit extends Guest {
  frame?: string;
}

/** Joins a room to its phones, its clock and its files. Every change is saved before any phone hears of it. */
export class Host implements Listener {
  readonly room: Room;
  private readonly visits = new Map<Connection, Visit>();
  private dealer?: Dealer;

  constructor(private readonly options: Options) {
    this.room = options.room;
    this.deal();
  }

  /** The people whose phones are connected. */
  get present(): Set<Person | undefined> {
    return new Set([...this.visits.values()].map((visit) => this.room.personOf(visit)));
  }

  heard(connection: Connection, request: HostRequest): void {
    const visit = this.visits.get(connection);
    if (!visit) return this.greet(connection, request);
    if (request.is === "ping") return connection.send({ is: "pong" });
    const [since, before] = [performance.now(), this.room.personOf(visit)];
    if (request.is === "hello") return connection.send({ is: "refused", why: "bad message" });
    const why = this.room.take(visit, request);
    if (why) return connection.send({ is: "refused", why });
    if (request.is === "start") this.options.books.startClock();
    this.options.books.save();
    if (request.is === "choose" || request.is === "start") return this.deal(since);
    const person = this.room.personOf(visit);
    if (person && !before) connection.send({ is: "seated", name: person.name, token: person.token });
    if (person !== before) this.options.voice.say(person ? `${person.name} sits down.` : `${before?.name} leaves.`);
    if (request.is === "leave") visit.token = undefined;
    this.publish();
  }

  lost(connection: Connection): void {
    if (this.visits.delete(connection) && !this.room.isPlaying) this.publish();
  }

  /** Does something to the room from the host's own terminal. */
  change<Result>(act: (room: Room) => Result): Result {
    const result = act(this.room);
    this.options.books.save();
    this.publish();
    this.deal();
    return result;
  }

  private greet(connection: Connection, request: HostRequest): void {
    if (request.is !== "hello" || !this.room.isInvitation(request.key)) {
      connection.send({ is: "refused", why: "not invited" });
      return connection.close();
    }
    if (!connection.admit()) return;
    this.visits.set(connection, { token: request.token });
    this.publish(this.room.isPlaying ? [connection] : undefined);
  }

  private deal(since?: number): void {
    const { round } = this.room;
    const { books, voice, beat, thinker } = this.options;
    if (this.dealer?.round !== round) {
      this.dealer?.dismiss();
      const onShown = (): void => {
        books.closeGame();
        this.publish();
      };
      const warn = (text: string): void => voice.warn(text);
      this.dealer = round && new Dealer(round, { beat, thinker, onShown, warn, onDecided: () => books.save() });
    }
    this.dealer?.wake(since);
  }

  /** A phone is sent a frame only if its own has changed, so a step that it cannot see sends it nothing. */
  private publish(only?: readonly Connection[]): void {
    const { room, present } = this;
    for (const [connection, visit] of this.visits) {
      if (only && !only.includes(connection)) continue;
      if (visit.token !== undefined && !room.personOf(visit)) {
        visit.token = undefined;
        connection.send({ is: "refused", why: "seat lost" });
      }
      const frame = room.frameFor(visit, present);
      const text = JSON.stringify(frame);
      if (text !== visit.frame) connection.send({ is: "frame", frame });
      visit.frame = text;
    }
  }
}
