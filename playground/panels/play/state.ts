import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { type GameRecord, RECORD_FORMAT } from "../../../interpreter/runtime.ts";
import type { Frame, FrameView, SavedScenario, SavedSession, Viewpoint } from "../../../workshop/table.ts";
import { freshSeed } from "../../workspace/fresh-seed.ts";
import * as workspace from "../../workspace/state.ts";
import { Connection } from "./connection.ts";
import type { Problem, Reply, Request } from "./protocol.ts";
import { learnRequest, tableTrainer, trainForTable } from "./training.ts";

/** How long a moment stays on the table, in milliseconds. */
export const PACES = { slow: 2200, steady: 1000, fast: 300, instant: 0 };

export const frame = signal<Frame | undefined>(undefined);
/** Why the table does not show the newest rules. */
export const tableError = signal<Problem | undefined>(undefined);
/** How many edits have been replayed. */
export const replays = signal(0);
/** The worker is taking long over an answer. */
export const isSlow = signal(false);
/** Why the last thing asked for was not done. */
export const refusal = signal<string | undefined>(undefined);
/** A pause that came of stepping back ends when play goes on; one that was asked for lasts. */
export const pause = signal<"asked" | "looking back" | undefined>(undefined);
export const pace = signal<keyof typeof PACES>("steady");
export const withDetails = signal(false);
/** While "Why can't I?" is open: the option asked about, or `""`. */
export const whyNot = signal<string | undefined>(undefined);
/** While the suspicions are open: the secret that was picked, or `""`. */
export const suspected = signal<string | undefined>(undefined);
/** A change of seats has just dealt a new game. */
export const isRedealt = signal(false);
export const scenario = signal<SavedScenario | undefined>(undefined);

/** Play waits for a level that was picked, unless it cannot learn the game. */
export const isWaitingForBots = computed(() => {
  const [trainer, { seats = [], isRecording } = {}] = [tableTrainer.value, frame.value];
  const unready = isRecording ? [] : seats.filter(({ player, playing }) => player !== playing);
  return trainer?.result.value === undefined && unready.some(({ isNamed }) => isNamed);
});

/** The worker's last word on the visitor's game. It holds every secret, so it is no signal: nothing is drawn from it. */
let saved: SavedSession | undefined;
/** The game that was on the table before that. */
let spoilt: GameRecord | undefined;
let viewpoint: Viewpoint = "players";
let isOpen = false;
let onRecord: ((record: GameRecord) => void) | undefined;
const answers = signal(0);

const connection = new Connection({
  options: () => ({
    isPaused: pause.peek() !== undefined,
    withDetails: withDetails.peek(),
    withSuspicions: suspected.peek() !== undefined,
    whyNot: whyNot.peek(),
  }),
  answered,
  overdue: (isOverdue) => (isSlow.value = isOverdue),
  lost(problem) {
    isOpen = false;
    tableError.value = problem;
    if (!problem) open();
  },
});

function emptyRecord(): GameRecord {
  const [players, seed, index] = [workspace.players.peek(), workspace.seed.peek(), workspace.gameIndex.peek()];
  return { format: RECORD_FORMAT, game: "", variants: [], set: [], players, seed, index, steps: [] };
}

function isDealOf({ seed, index }: GameRecord): boolean {
  return seed === workspace.seed.peek() && index === workspace.gameIndex.peek();
}

function sendTraining(): void {
  const request = learnRequest.peek();
  if (request && isOpen) connection.send(request);
}

/** Starts the worker on the newest rules: from where it left off, or else from the workspace's moves. */
export function open(): void {
  const rules = workspace.lastGood.peek();
  if (!rules) return;
  const fresh = emptyRecord();
  const fromWorkspace = {
    record: { ...fresh, version: workspace.movesVersion.peek(), steps: [...workspace.moves.peek()] },
    seats: [...workspace.seats.peek()],
    asides: [],
  };
  const fits = !saved || (saved.record.players === fresh.players && isDealOf(saved.record));
  // Another number of players with the same luck would be dealt much the same cards.
  const record = saved && isDealOf(saved.record) ? { ...fresh, seed: freshSeed(), index: 0 } : fresh;
  const from = saved && !fits ? { ...saved, record, at: 0 } : (saved ?? fromWorkspace);
  isOpen = true;
  connection.send({ is: "open", rules, language: workspace.language.peek(), saved: from, viewpoint });
  sendTraining();
  const watched = workspace.watched.peek();
  if (watched) connection.send({ is: "watch", watched });
}

function copyToWorkspace(now: SavedSession): void {
  const { steps, seed, index, players, version } = now.record;
  saved = now;
  workspace.movesVersion.value = version;
  if (JSON.stringify(steps) !== JSON.stringify(workspace.moves.peek())) workspace.moves.value = steps;
  if (now.seats.join() !== workspace.seats.peek().join()) workspace.seats.value = now.seats;
  [workspace.seed.value, workspace.gameIndex.value] = [seed, index];
  if (players !== workspace.players.peek()) workspace.wantedPlayers.value = players;
}

function answered(request: Request, reply: Reply): void {
  // An answer about work that has since been closed.
  if (!isOpen || (!saved && request.is !== "open")) return;
  batch(() => {
    const isAboutRules = request.is === "open" || request.is === "edit";
    if (isAboutRules) tableError.value = reply.problem;
    else if (reply.problem) refusal.value = reply.problem.message;
    if (request.is === "edit") replays.value++;
    if (request.is === "open" && reply.problem) isOpen = false;
    if (request.is === "watch" && reply.problem) workspace.watched.value = undefined;
    if (reply.frame) frame.value = reply.frame;
    if (reply.frame && !reply.frame.isRecording) viewpoint = reply.frame.viewpoint;
    if (reply.saved) saved = reply.saved;
    if (reply.saved && connection.isIdle && !tableError.peek()) copyToWorkspace(reply.saved);
    const { moment, moments } = reply.frame?.shown ?? {};
    if (pause.peek() === "looking back" && moment === moments && connection.isIdle) pause.value = undefined;
    // People are seated one by one, and the way back leads to before the first.
    if (reply.spoilt && !isRedealt.peek()) spoilt = reply.spoilt;
    if (reply.spoilt || request.is === "deal" || request.is === "choose") isRedealt.value = reply.spoilt !== undefined;
    if (reply.scenario) showScenario(reply.scenario);
    if (reply.record) onRecord?.(reply.record);
    answers.value++;
  });
}

let scenarioFor: { path: string; text: string | undefined } | undefined;

/** The scenario goes into the house rule only if that has not been typed in meanwhile. */
function showScenario(made: SavedScenario): void {
  const { path = "", text } = scenarioFor ?? {};
  const isWritten = made.written !== undefined && workspace.edited.peek().texts[path] === text;
  if (isWritten && made.written) workspace.setText(path, made.written.text);
  scenario.value = isWritten ? made : { ...made, written: undefined };
}

export function saveAsScenario(): void {
  const path = frame.peek()?.isRecording ? undefined : workspace.houseRule.peek();
  scenarioFor = path === undefined ? undefined : { path, text: workspace.lastGood.peek()?.texts[path] };
  send({ is: "scenario", houseRule: path });
}

export function send(request: Request): void {
  if (request.is !== "step" && request.is !== "redraw") refusal.value = undefined;
  if (isOpen) connection.send(request);
}

export function withRecord(use: (record: GameRecord) => void): void {
  onRecord = use;
  send({ is: "record" });
}

/** Asks for something that makes play go on. */
export function playOn(request: Request): void {
  if (pause.peek() === "looking back") pause.value = undefined;
  if (whyNot.peek()) whyNot.value = "";
  send(request);
}

export function seek(moment: number): void {
  send({ is: "seek", moment });
  pause.value ??= "looking back";
}

/** Deals the first game of a seed. Without one, it is a deal that nobody has seen. */
export function newGame(seed = freshSeed()): void {
  batch(() => {
    workspace.watched.value = undefined;
    [workspace.seed.value, workspace.gameIndex.value] = [seed, 0];
  });
  if (saved && isDealOf(saved.record)) playOn({ is: "deal", record: emptyRecord() });
}

export function takeUpSpoilt(): void {
  if (spoilt) playOn({ is: "deal", record: spoilt });
}

export function takeUp(place: number): void {
  const record = saved?.asides[place];
  if (record) playOn({ is: "deal", record });
}

/** A moment that brought much to read stays longer. This depends only on what the viewer was shown. */
function dwell({ log, moment }: FrameView): number {
  const lines = log.filter((line) => line.moment === moment && !line.detail).length;
  return PACES[pace.value] * Math.min(2.5, 0.75 + lines / 4);
}

function stepAtPace(): (() => void) | undefined {
  const shown = answers.value > 0 ? frame.value?.shown : undefined;
  const isHeld = pause.value || workspace.gameTab.value !== "table" || isWaitingForBots.value;
  if (shown?.awaits !== "step" || isHeld || !connection.isIdle) return undefined;
  const timer = setTimeout(() => send({ is: "step", moments: pace.peek() === "instant" ? 5 : 1 }), dwell(shown));
  return () => clearTimeout(timer);
}

/** Runs `act` when one of the values that `read` gives has changed. */
function onChange(read: () => unknown[], act: () => void): () => void {
  let known: unknown[] | undefined;
  return effect(() => {
    const values = read();
    const isSame = known === undefined || values.every((value, index) => value === known?.[index]);
    known = values;
    if (!isSame) untracked(act);
  });
}

/** Keeps the table in step with the workspace. Gives the way to stop. */
export function startPlaying(): () => void {
  let opening = workspace.openCount.peek();
  const catchUp = (): void => {
    if (opening !== workspace.openCount.peek()) {
      [opening, saved, isOpen, viewpoint] = [workspace.openCount.peek(), undefined, false, "players"];
      for (const each of [frame, tableError, refusal, pause, whyNot, suspected, scenario]) each.value = undefined;
      isRedealt.value = false;
    }
    const [rules, language, players] = [workspace.lastGood.peek(), workspace.language.peek(), workspace.players.peek()];
    if (!isOpen || !rules) return open();
    connection.send({ is: "edit", rules, language, players });
    sendTraining();
  };
  const followWatched = (): void => {
    pause.value = undefined;
    send({ is: "watch", watched: workspace.watched.peek() });
  };
  const followSeed = (): void => {
    if (!isOpen) open();
    else if (saved && !isDealOf(saved.record)) playOn({ is: "deal", record: emptyRecord() });
  };
  open();
  const { openCount, lastGood, language, players, seed, gameIndex, watched } = workspace;
  const stops = [
    onChange(() => [openCount.value, lastGood.value, language.value, players.value], catchUp),
    onChange(() => [watched.value], followWatched),
    onChange(() => [seed.value, gameIndex.value], followSeed),
    onChange(
      () => [pause.value !== undefined, withDetails.value, whyNot.value, suspected.value !== undefined],
      () => send({ is: "redraw" }),
    ),
    onChange(() => [learnRequest.value], sendTraining),
    trainForTable(() => frame.value?.seats.some(({ learns }) => learns) === true),
    effect(stepAtPace),
  ];
  return () => stops.forEach((stop) => stop());
}
