import type { Label, Scene } from "../scene/model.ts";

// What a host and its phones say to each other. A phone imports this file, so it imports no code.

export const HOST_LIMITS = { messageBytes: 4096, nameLength: 20, logLines: 300 } as const;
export const SOCKET_PATH = "/table";

export type HostRequest =
  /** `key` is the invitation, which lets one watch and sit down. `token` is a seat's. */
  | { is: "hello"; key: string; token?: string }
  | { is: "sit"; name: string }
  | { is: "move"; seat: number }
  | { is: "leave" }
  | { is: "resize"; players: number }
  | { is: "bots"; bot: string }
  | { is: "start"; game: number }
  | { is: "choose"; game: number; question: number; option: string }
  | { is: "ping" };

export type HostRefusal =
  | "not invited"
  | "seat lost"
  | "bad message"
  | "bad name"
  | "name taken"
  | "table full"
  | "game on"
  | "no seat"
  | "too late"
  | "no such option";

export type HostNotice =
  | { is: "frame"; frame: PhoneFrame }
  | { is: "seated"; name: string; token: string }
  | { is: "refused"; why: HostRefusal }
  | { is: "pong" };

export interface TableHeading {
  title: string;
  about: string;
  /** The names of the variants that are on. */
  variants: string[];
  version: string;
  language: string;
  /** Whether one player can know what another does not. */
  hasSecrets: boolean;
}

export interface Lobby {
  /** The number of the game that would be started. */
  game: number;
  /** A seat that is not taken has the label of the bot that would play it. */
  seats: { label: Label; isTaken: boolean; isAway: boolean }[];
  fewest: number;
  most: number;
  /** The bots that may be picked for the free seats. There are none if the host has fixed them. */
  bots: string[];
}

/** The bots of the game that is being played, or else of the next. */
export interface BotsStatus {
  names: string[];
  /** While they are not ready. Random bots play meanwhile, unless these are awaited. */
  learning?: { tenths: number; isAwaited: boolean };
}

export interface ScoreSheet {
  /** Each line's points are by seat. */
  lines: { name: string; points: number[] }[];
}

export interface PhonePlay {
  game: number;
  scene: Scene;
  log: string[];
  /** How many decisions this seat has made. An answer quotes it, so that a late one cannot land on the next question. */
  question?: number;
  scores?: ScoreSheet;
  /** The rules went wrong. Only the host's terminal is told how, since that may give secrets away. */
  isBroken?: true;
}

/** All that one phone is shown. Between games there is a lobby, beside the game that has ended. */
export interface PhoneFrame {
  heading: TableHeading;
  you?: string;
  bots: BotsStatus;
  lobby?: Lobby;
  play?: PhonePlay;
}

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === "string";
const isCount: Check = (value) => Number.isSafeInteger(value) && Number(value) >= 0;

const FIELDS = new Map<unknown, Record<string, Check>>(
  Object.entries<Record<string, Check>>({
    hello: { key: isText, token: (value) => value === undefined || isText(value) },
    sit: { name: isText },
    move: { seat: isCount },
    leave: {},
    resize: { players: isCount },
    bots: { bot: isText },
    start: { game: isCount },
    choose: { game: isCount, question: isCount, option: isText },
    ping: {},
  } satisfies Record<HostRequest["is"], Record<string, Check>>),
);

/** Undefined for anything but a request with just its own fields. */
export function requestFrom(text: string): HostRequest | undefined {
  try {
    const { is, ...given } = JSON.parse(text) as Record<string, unknown>;
    const fields = FIELDS.get(is);
    const fits =
      fields &&
      Object.keys(given).every((name) => Object.hasOwn(fields, name)) &&
      Object.entries(fields).every(([name, check]) => check(given[name]));
    return fits ? ({ is, ...given } as HostRequest) : undefined;
  } catch {
    return undefined;
  }
}
