import type { Game } from "../../../interpreter/game.ts";
import { Match } from "../../../interpreter/match.ts";
import { PERSON, type SavedGame } from "../play/saved-game.ts";
import { seatLook } from "../scene/looks.ts";
import { HostedBots } from "./hosted-bots.ts";
import { HostedGame } from "./hosted-game.ts";
import type { BotsStatus, HostRefusal, HostRequest, Lobby, PhoneFrame, TableHeading } from "./protocol.ts";
import { type Person, SeatAssignment } from "./seats.ts";

/** What a room cannot make for itself, being pure. */
export interface RandomSource {
  token(): string;
  /** For the game with this number, counted from 1. */
  seed(game: number): number;
  /** Takes as long wherever the two differ. */
  isSame(one: string, other: string): boolean;
}

export interface RoomOptions {
  game: Game;
  heading: TableHeading;
  /** They take the free seats in turn. With none, the usual bot does. */
  bots?: readonly string[];
  /** The phones may not pick others. */
  areBotsFixed?: boolean;
  /** Fixes the number of seats. */
  players?: number;
  secrets: RandomSource;
}

export interface SavedRoom {
  key: string;
  /** How many games have been started. */
  games: number;
  seats: (Person | null)[];
  record?: SavedGame;
  /** As in a hosted game. Release 1.0 did not say. */
  playedBy?: string[][];
}

/** One phone or screen that has shown the invitation. */
export interface Guest {
  token?: string;
}

/** An evening at one table: who sits where, and the game that they are playing. It has no clock and no sockets. */
export class Room {
  /** The invitation. */
  readonly key: string;
  readonly seats: SeatAssignment;
  readonly bots: HostedBots;
  hostedGame?: HostedGame;
  private games: number;

  /** Throws a ReplayError if the saved game does not fit the rules. */
  constructor(
    private readonly options: RoomOptions,
    saved?: SavedRoom,
  ) {
    const { game, players, secrets, heading } = options;
    const range = players === undefined ? game.players : { min: players, max: players };
    this.key = saved?.key ?? secrets.token();
    this.games = saved?.games ?? 0;
    const places = saved?.seats ?? Array.from({ length: game.players.default }, () => null);
    this.seats = new SeatAssignment(range, places);
    this.bots = new HostedBots(game, options.bots);
    if (!saved?.record) return;
    const { record } = saved;
    const match = game.resume(record, { language: heading.language, names: record.names });
    this.hostedGame = new HostedGame(this.games, match, [...(record.bots ?? [])], saved.playedBy).catchUp();
  }

  get isPlaying(): boolean {
    return this.hostedGame?.isOver === false;
  }

  /** How many play the game that is on, or else would play the next. */
  get players(): number {
    return this.isPlaying && this.hostedGame ? this.hostedGame.players.length : this.seats.all.length;
  }

  /** Those of the game that is on, or else those that would take the free seats of the next. */
  private get seatedBots(): readonly string[] {
    return this.isPlaying && this.hostedGame ? this.hostedGame.players.filter((id) => id !== PERSON) : this.bots.names;
  }

  get botsStatus(): BotsStatus {
    return this.bots.statusOf(this.seatedBots, this.players);
  }

  get untrainedBots(): string[] {
    return this.seatedBots.filter((bot) => typeof this.bots.readinessOf(bot, this.players) === "number");
  }

  /** The whole game stands still then. To wait only where a bot has to decide would show that it had. */
  get isWaitingForBots(): boolean {
    return this.isPlaying && this.botsStatus.learning?.isAwaited === true;
  }

  /** For each seat, `human`, or the bots that have played it. */
  get playedBy(): string[][] {
    const { players = [], playedBy = [] } = this.hostedGame ?? {};
    return players.map((id, seat) =>
      id === PERSON ? [id] : playedBy[seat]?.length ? playedBy[seat] : [this.bots.playing(id, players.length)],
    );
  }

  /** While the game is on, it names the bots that are to go on with it. Once it is over, those that ended it. */
  get record(): SavedGame | undefined {
    if (!this.hostedGame) return undefined;
    const { match, players } = this.hostedGame;
    const { language, names = [] } = match.deal;
    const bots = this.isPlaying ? [...players] : this.playedBy.map((ids) => ids.at(-1) ?? PERSON);
    return { ...match.record, bots, names: [...names], language, outcome: match.result?.outcome };
  }

  get saved(): SavedRoom {
    const seats = this.seats.all.map((person) => (person ? { ...person } : null));
    const playedBy = this.hostedGame?.playedBy.map((ids) => [...ids]);
    return { key: this.key, games: this.games, seats, record: this.record, playedBy };
  }

  isInvitation(key: string): boolean {
    return this.options.secrets.isSame(key, this.key);
  }

  /** It is looked up afresh each time, so a token that has been replaced is worth nothing from that moment. */
  personOf({ token }: Guest): Person | undefined {
    if (token === undefined) return undefined;
    return this.seats.people.filter((person) => this.options.secrets.isSame(token, person.token))[0];
  }

  /** Does what a guest asks, or says why not and changes nothing. Sitting down gives the guest a token. */
  take(guest: Guest, request: Exclude<HostRequest, { is: "hello" | "ping" }>): HostRefusal | undefined {
    const person = this.personOf(guest);
    if (request.is === "choose") {
      if (person?.playing === undefined || !this.hostedGame) return "no seat";
      if (request.game !== this.hostedGame.number) return "too late";
      return this.hostedGame.answer(person.playing, request.question, request.option);
    }
    if (request.is === "start" && request.game !== this.games + 1) return "too late";
    if (this.isPlaying) return "game on";
    if (request.is === "sit") return person ? "too late" : this.sit(guest, request.name);
    if (request.is === "start" && this.seats.people.length === 0) return "no seat";
    if (request.is === "bots" && !this.offeredBots.includes(request.bot)) return "no such option";
    if (request.is === "start") this.start();
    else if (request.is === "bots") this.bots.named = [request.bot];
    else if (request.is === "resize") this.seats.resize(request.players);
    else if (!person) return "no seat";
    else if (request.is === "move") this.seats.move(person, request.seat);
    else this.seats.leave(person);
    return undefined;
  }

  /** For a lost phone: the old token stops working. */
  renew(person: Person): string {
    return (person.token = this.options.secrets.token());
  }

  /** Frees a person's seat. In a game, a bot plays on under their name. */
  dismiss(person: Person): void {
    if (this.hostedGame && this.isPlaying && person.playing !== undefined)
      this.hostedGame.players[person.playing] = this.bots.names[0] ?? "";
    this.seats.leave(person);
  }

  /** Clears the table, and keeps the people. */
  abandon(): void {
    this.hostedGame = undefined;
  }

  /** `present` are the people whose phones are connected. */
  frameFor(guest: Guest, present: ReadonlySet<Person | undefined>): PhoneFrame {
    const person = this.personOf(guest);
    const play = this.hostedGame?.playFor(person?.playing ?? "onlooker");
    return {
      heading: this.options.heading,
      ...(person && { you: person.name }),
      bots: this.botsStatus,
      ...(!this.isPlaying && { lobby: this.lobby(present) }),
      ...(play && { play }),
    };
  }

  private get offeredBots(): string[] {
    return this.options.areBotsFixed ? [] : this.bots.offered;
  }

  private lobby(present: ReadonlySet<Person | undefined>): Lobby {
    const { seats } = this;
    return {
      game: this.games + 1,
      seats: seats.names().map((text, seat) => {
        const person = seats.all[seat];
        const label = { text, ...seatLook(this.options.game.rules, seat) };
        return { label, isTaken: person !== undefined, isAway: person !== undefined && !present.has(person) };
      }),
      fewest: seats.fewest,
      most: seats.range.max,
      bots: this.offeredBots,
    };
  }

  private sit(guest: Guest, name: string): HostRefusal | undefined {
    const person = this.seats.sit(name, this.options.secrets.token());
    if (typeof person === "string") return person;
    guest.token = person.token;
    return undefined;
  }

  private start(): void {
    const { game, secrets, heading } = this.options;
    const [seats, bots] = [this.seats, this.bots.names];
    const deal = { seed: secrets.seed(this.games + 1), index: 0, language: heading.language, names: seats.names() };
    const match = new Match(game.program(seats.all.length), game.origin, deal);
    let free = 0;
    const players = seats.all.map((person) => (person ? PERSON : (bots[free++ % bots.length] ?? "")));
    for (const [seat, person] of seats.all.entries()) if (person) person.playing = seat;
    this.hostedGame = new HostedGame(++this.games, match, players);
  }
}
