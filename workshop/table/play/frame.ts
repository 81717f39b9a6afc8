import { PLAYER } from "../../../dsl/model.ts";
import type { Diagnostic } from "../../../dsl/source.ts";
import type { Match } from "../../../interpreter/match.ts";
import { everyone, seatsIn } from "../../../interpreter/runtime.ts";
import {
  type Happening,
  isLogged,
  type LogEntry,
  type Option,
  type RulePlace,
  rulePlace,
  type View,
} from "../../../interpreter/view.ts";
import { learnerFor, tableBotIds } from "../../bots/levels.ts";
import { seatLook } from "../scene/looks.ts";
import type { Label, Scene } from "../scene/model.ts";
import { sceneOf } from "../scene/scene.ts";
import { secretsOf } from "../suspicions/secrets.ts";
import { type Suspicions, suspicionsOf } from "../suspicions/suspicions.ts";
import type { Reason } from "../why/reasons.ts";
import { withheldFrom } from "../why/why-not.ts";
import { type Divergence, firstDivergence } from "./divergence.ts";
import type { Cue, HandOverReason } from "./hand-over.ts";
import { PERSON } from "./saved-game.ts";
import { decisionsIn, type Session, type Viewpoint } from "./session.ts";

export interface LogLine extends LogEntry {
  /** The viewer's moment that brought it. */
  moment: number;
  /** Only for the all-seeing. */
  rule?: RulePlace;
  /** Likewise: those who were told, if not everyone was. */
  toldTo?: string;
}

/** What an edit did to the game, as far as the viewer may know. */
export interface EditEffect {
  /** Absent if the viewer can see no difference, or the rules that the game was played by are not known. */
  first?: Omit<Divergence, "decisions"> & { moment: number };
  /** The rules do not allow the rest of the game. Only the all-seeing are told why. */
  cut?: { moment: number; reason?: string };
  /** Why a game that was stored may not be the one that is shown. */
  mismatch?: string;
}

export interface FrameView {
  scene: Scene;
  log: LogLine[];
  moment: number;
  /** The latest moment that there is to go to. */
  moments: number;
  /** What is awaited: the next moment, a choice here, a choice by someone whose view this is not, the cover, or nothing. */
  awaits: "step" | "choice" | "another" | "put down" | "nothing";
  /** The holder was visited only so that a round gives nobody away. */
  isPretending: boolean;
  /** Only for the all-seeing, when asked for. */
  withheld?: (Option & { reasons?: Reason[] })[];
  /** The view is a seat's, in a game in which players have secrets. */
  canSuspect: boolean;
  /** Only then, and when asked for. */
  suspicions?: Suspicions;
  editEffect?: EditEffect;
  fault?: Diagnostic;
}

/** Everything that goes on the screen. It is made from one viewer's observations; under a cover, from nobody's. */
export interface Frame {
  viewpoint: Viewpoint;
  /** `playing` differs from `player` while a random bot stands in for one that `learns`. */
  seats: { label: Label; player: string; playing: string; isNamed: boolean; learns: boolean }[];
  bots: string[];
  isRecording: boolean;
  /** By their place in the session's list. Only the all-seeing are told how long each is. */
  asides: { place: number; isSameDeal: boolean; decisions?: number }[];
  cover?: { seat: number; visit: HandOverReason };
  shown?: FrameView;
}

export interface FrameOptions {
  /** Bots are not moving, so their decisions are put to whoever can see them. */
  isPaused?: boolean;
  withDetails?: boolean;
  withSuspicions?: boolean;
  /** Lists what cannot be chosen, and explains the option with this id. */
  whyNot?: string;
}

function sourceOf({ history, players }: Match, { observation, audience, span }: Happening): Partial<LogLine> {
  const isPrivate = ["say", "show"].includes(observation.event) && audience !== everyone(players);
  const hearers = seatsIn(audience, players).map((seat) => seat + 1);
  return { rule: rulePlace(span), ...(isPrivate && { toldTo: history.narrator.speaker.list(PLAYER, hearers) }) };
}

function logOf(match: Match, view: View, stops: readonly number[], withDetails = false): LogLine[] {
  const lines: LogLine[] = [];
  for (let position = 0, moment = 0; lines.length < view.log.length; position++) {
    if (stops[moment] === position - 1) moment++;
    for (const happening of match.history.stretch(view.viewer, position)) {
      const entry = isLogged(happening.observation) && view.log[lines.length];
      if (entry) lines.push({ ...entry, moment, ...(view.viewer === "all-seeing" && sourceOf(match, happening)) });
    }
  }
  return withDetails ? lines : lines.filter(({ detail }) => !detail);
}

function editEffectOf({ replay, viewer, isCutShort }: Session, stops: readonly number[]): EditEffect | undefined {
  if (!replay) return undefined;
  const { before, after, mismatch, divergences } = replay;
  if (!divergences.has(viewer)) divergences.set(viewer, before && firstDivergence(before, after, viewer));
  const momentAt = (position: number): number => stops.filter((stop) => stop < position).length;
  const effect: EditEffect = mismatch ? { mismatch } : {};
  const found = divergences.get(viewer);
  if (found) {
    const { decisions, ...first } = found;
    effect.first = { ...first, moment: momentAt(decisions), rule: viewer === "all-seeing" ? first.rule : undefined };
  }
  const reason = viewer === "all-seeing" ? after.refusal?.reason : undefined;
  if (isCutShort) effect.cut = { moment: momentAt(after.match.decisionsMade()), reason };
  return effect;
}

function suspicionsAt({ program, history }: Match, seat: number, position: number): Suspicions {
  return suspicionsOf(program, seat, history.observations(seat, 0, history.starts[position]), history.narrator.speaker);
}

function awaited(session: Session, cue: Cue | undefined, isAsking: boolean): FrameView["awaits"] {
  if (session.canStep) return "step";
  if (cue?.is === "put down") return "put down";
  return isAsking ? "choice" : cue?.is === "decide" && !session.isCutShort ? "another" : "nothing";
}

function frameViewOf(session: Session, cue: Cue | undefined, options: FrameOptions): FrameView {
  const { isPaused, withDetails, withSuspicions, whyNot } = options;
  const { viewer, shown, latest, timeline, people, isRecording } = session;
  const { match, handOver } = timeline;
  const isPretending = cue?.is === "put down" && cue.after === "nothing";
  const position = cue && !isPretending ? match.decisionsMade() : shown;
  const stops = timeline.stopsBefore(viewer, Math.max(position, latest));
  const moment = stops.filter((stop) => stop < position).length;
  // With no secrets there is no cover, and the table is seen from the side of whoever is to choose.
  const isOpenTable = session.viewpoint === "players" && people.length > 1 && !handOver.isCovered;
  const next = isOpenTable
    ? match.history.view("all-seeing", position).waitingFor.find((seat) => people.includes(seat))
    : undefined;
  const view = match.history.view(viewer, position);
  const asked = next === undefined ? view : match.history.view(next, position);
  const isHeld = isPaused === true || shown < latest || session.isCutShort || isRecording;
  // A question that is about to answer itself is not put: a click meant for it would land on the next.
  const open = cue?.is === "put down" || (session.canStep && !isHeld) ? [] : asked.decisions;
  const chooser = (open.find(({ seat }) => people.includes(seat)) ?? (isHeld ? open[0] : undefined))?.seat;
  const withheld =
    viewer === "all-seeing" && whyNot !== undefined && chooser !== undefined
      ? withheldFrom(position === match.decisionsMade() ? match : match.copy(position), chooser)
      : undefined;
  const fault = shown === timeline.end ? timeline.fault : undefined;
  const canSuspect = typeof viewer === "number" && match.players > 1 && secretsOf(match.program).length > 0;
  return {
    scene: {
      ...sceneOf(match.program, { ...asked, viewer }, { ...match.deal, chooser: chooser ?? -1 }),
      ...(fault && { status: "Stopped at an error in the rules." }),
    },
    log: logOf(match, view, stops, withDetails),
    moment,
    moments: stops.length,
    awaits: awaited(session, cue, chooser !== undefined && !isRecording),
    isPretending,
    withheld: withheld?.map((each) => ({
      id: each.id,
      label: each.label,
      ...(each.id === whyNot && { reasons: each.reasons() }),
    })),
    canSuspect,
    suspicions: canSuspect && withSuspicions ? suspicionsAt(match, viewer, position) : undefined,
    editEffect: editEffectOf(session, stops),
    fault,
  };
}

export function frameOf(session: Session, options: FrameOptions = {}): Frame {
  const { timeline, game, viewpoint, isRecording, shown } = session;
  const { history, deal, players } = timeline.match;
  const cue = shown === timeline.end ? timeline.cue : undefined;
  const playing = session.playing();
  return {
    viewpoint,
    seats: session.seating().map((player, seat) => ({
      label: { text: history.narrator.speaker.player(seat), ...seatLook(game.rules, seat) },
      player,
      playing: playing[seat] ?? player,
      isNamed: player === PERSON || player === session.seats[seat],
      learns: learnerFor(game, player) !== undefined,
    })),
    bots: tableBotIds(game),
    isRecording,
    asides: session.asides.flatMap((record, place) => {
      const isSameDeal = record.seed === deal.seed && record.index === deal.index && record.players === players;
      const length = viewpoint === "all-seeing" && { decisions: decisionsIn(record) };
      return game.playerCounts.includes(record.players) ? [{ place, isSameDeal, ...length }] : [];
    }),
    ...(cue?.is === "hand over"
      ? { cover: { seat: cue.seat, visit: cue.visit } }
      : { shown: frameViewOf(session, cue, options) }),
  };
}
