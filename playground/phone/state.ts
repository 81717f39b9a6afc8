import { batch, computed, signal } from "@preact/signals";
import type { HostNotice, HostRefusal, HostRequest, PhoneFrame } from "../../workshop/table.ts";
import { fetchArt } from "./art.ts";
import { HostConnection } from "./host-connection.ts";
import { phonePhrasesIn } from "./phrases.ts";
import { forgetSeat, type StoredSeat, storedSeat, storeSeat } from "./stored-seat.ts";

const DOUBLE_TAP_MILLISECONDS = 350;

// Keys travel after the `#`, which a browser never sends or logs.
const link = new URLSearchParams(location.hash.slice(1));
const key = link.get("join") ?? link.get("screen") ?? "";

/** The screen that everyone sees. It never holds a seat. */
export const IS_SCREEN = link.has("screen");
export const INVITATION = `${location.origin}/#join=${key}`;

export const frame = signal<PhoneFrame | undefined>(undefined);
export const connection = signal<"connecting" | "open" | "not invited">(key ? "connecting" : "not invited");
export const refusal = signal<HostRefusal | undefined>(undefined);
/** The question that has been answered, until the host moves on. */
export const answered = signal<number | undefined>(undefined);
/** Just after a tap, so that a second one does not answer the next question unread. */
export const isDebouncing = signal(false);
/** The seat that this browser held in another tab. */
export const offeredSeat = signal<StoredSeat | undefined>(IS_SCREEN ? undefined : storedSeat("localStorage", key));
/** The bots that had stood in for others in this game have given way. */
export const haveBotsTakenOver = signal(false);
export const phrases = computed(() => phonePhrasesIn(frame.value?.heading.language ?? navigator.language));

const stored = IS_SCREEN ? undefined : storedSeat("sessionStorage", key);
/** The phone lies covered. Only a tap lifts that: no reload does, and nothing that the host sends. */
export const isHidden = signal(stored?.isHidden === true);

let token = IS_SCREEN ? undefined : (link.get("seat") ?? stored?.token);
/** The last game that this phone was shown, or asked to start. */
let knownGame = stored?.game;
let host: HostConnection | undefined;

function saveSeat(name = frame.peek()?.you ?? ""): void {
  if (token !== undefined) storeSeat({ key, name, token, isHidden: isHidden.peek(), game: knownGame });
}

export function setHidden(isSo: boolean): void {
  isHidden.value = isSo;
  saveSeat();
}

export function start(game: number): void {
  knownGame = game;
  send({ is: "start", game });
}

export function send(request: HostRequest): void {
  refusal.value = undefined;
  host?.send(request);
}

export function choose(option: string): void {
  const { game, question } = frame.peek()?.play ?? {};
  if (game === undefined || question === undefined || answered.peek() === question) return;
  answered.value = question;
  isDebouncing.value = true;
  setTimeout(() => (isDebouncing.value = false), DOUBLE_TAP_MILLISECONDS);
  send({ is: "choose", game, question, option });
}

function giveUpSeat(): void {
  if (token !== undefined) forgetSeat({ key, token });
  token = knownGame = offeredSeat.value = undefined;
  isHidden.value = false;
}

export function takeOfferedSeat(): void {
  const seat = offeredSeat.peek();
  [token, knownGame, isHidden.value] = [seat?.token, seat?.game, seat?.isHidden === true];
  host?.reopen();
}

function show(next: PhoneFrame): void {
  const last = frame.peek();
  if (next.play?.question !== answered.peek()) answered.value = undefined;
  const game = next.play?.scene.viewer === undefined ? knownGame : next.play.game;
  const isNewDeal = game !== undefined && game > (knownGame ?? 0);
  // Between games a phone may be lying face up for all to see, so a deal that someone else starts comes face down.
  if (isNewDeal && knownGame !== undefined && next.heading.hasSecrets) isHidden.value = true;
  if (isNewDeal) knownGame = game;
  if (next.you !== undefined && (next.you !== last?.you || next.play?.game !== last.play?.game)) saveSeat(next.you);
  if (last?.you !== undefined && next.you === undefined) giveUpSeat();
  if (connection.peek() !== "open") fetchArt(key).catch(() => undefined);
  if (next.lobby) haveBotsTakenOver.value = false;
  else if (!last?.lobby && last?.bots.learning?.isAwaited === false && !next.bots.learning)
    haveBotsTakenOver.value = true;
  frame.value = next;
  connection.value = "open";
  document.title = next.heading.title;
  document.documentElement.lang = next.heading.language;
}

function received(notice: HostNotice): void {
  if (notice.is === "frame") show(notice.frame);
  if (notice.is === "seated") token = notice.token;
  if (notice.is !== "refused") return;
  refusal.value = notice.why;
  answered.value = undefined;
  if (notice.why === "seat lost") giveUpSeat();
  if (notice.why !== "not invited") return;
  host?.end();
  connection.value = "not invited";
}

export function joinTable(): void {
  // Another link pasted into this tab changes only what is after the `#`.
  addEventListener("hashchange", () => location.reload());
  if (token !== undefined && link.has("seat")) {
    saveSeat();
    // A seat's token must not stay in an address that may be passed on as the invitation.
    history.replaceState(null, "", INVITATION);
  }
  if (!key) return;
  host = new HostConnection({
    opened: () => host?.send({ is: "hello", key, token }),
    received: (notice) => batch(() => received(notice)),
    dropped: () => {
      // An answer may have been lost on the way. If so, the host asks again.
      answered.value = undefined;
      connection.value = "connecting";
    },
  });
}
