import { type CheckedGame, formOf, PLAYER, typeOfDomain } from "../../../dsl/model.ts";
import { capitalised } from "../../../dsl/source.ts";
import type { Program } from "../../../interpreter/runtime.ts";
import { idOf, Speaker, type View, type Voice } from "../../../interpreter/view.ts";
import { AreaBuilder } from "./areas.ts";
import type { Area, Scene, Seat, Tracks } from "./model.ts";
import { OptionMatcher } from "./option-matcher.ts";
import { scenePhrasesIn } from "./phrases.ts";
import { Pieces } from "./pieces.ts";
import { questionOf } from "./question.ts";
import { type Reading, readingsOf } from "./readings.ts";

export interface SceneOptions extends Voice {
  /** Whose decision to ask, when the view has several. The first by default. */
  chooser?: number;
  /**
   * For a table in text. The game's `layout` is ignored, and nothing that the view shows is left out. Each variable and
   * zone has an area of its own: at the viewer's seat if they see only their own part of it, and else in the middle.
   */
  isPlain?: boolean;
}

/** A track with no goal grows in steps of this many spaces. */
const TRACK_STEP = 10;

/** What part a variable or zone plays in the scene. A `role` names one player, and a `trait` is true or false of each. */
type Part = "track" | "life" | "role" | "trait" | "owned" | "shared" | "nothing";

function partOf({ game }: Pieces, { stored }: Reading): Part {
  const form = formOf(game, stored);
  const holds = "type" in stored ? stored.type.is : undefined;
  if (form === "nothing" || form === "track") return form;
  if (form === "in play" || form === "out of play") return "life";
  if (stored.per[0]?.is === "players") return holds === "truth" && stored.per.length === 1 ? "trait" : "owned";
  return holds === "player" && stored.per.length === 0 && form !== "token" ? "role" : "shared";
}

function plainPartOf({ indexes: [first], at }: Reading, { viewer, players }: View): Part {
  const seen = first?.domain.is === "players" ? first.entries.filter(({ id }) => at([id]) !== undefined) : [];
  const isOwn = typeof viewer === "number" && seen.length === 1 && seen[0] === first?.entries[viewer];
  return isOwn && players > 1 ? "owned" : "shared";
}

function withoutLayout(game: CheckedGame): CheckedGame {
  return { ...game, hints: { ...game.hints, players: [], kinds: new Map(), stored: new Map() } };
}

function trackOf(pieces: Pieces, { stored, indexes: [index], at }: Reading): Area[] {
  const lanes = (index?.entries ?? [undefined]).flatMap((entry, place): Tracks["lanes"] => {
    const value = at(entry ? [entry.id] : []);
    if (typeof value !== "number") return [];
    if (!entry || !index) return [{ value }];
    const type = typeOfDomain(index.domain);
    return [{ marker: pieces.token(type, type.is === "player" ? place : entry.id), value }];
  });
  const goal = pieces.game.hints.stored.get(stored)?.goal;
  const values = lanes.map(({ value }) => value);
  const highest = Math.max(1, ...values);
  const to = goal ? Math.max(highest, pieces.constants.number(goal)) : Math.ceil(highest / TRACK_STEP) * TRACK_STEP;
  const track: Tracks = { is: "tracks", from: Math.min(0, ...values), to, lanes };
  return lanes.length > 0 ? [{ key: stored.id, label: pieces.title(stored), things: [track] }] : [];
}

/**
 * A player's card is drawn once, though the rules may keep it in several variables. Its back gives way to a later face of
 * its kind, as when a secret role is shown, and a token for it gives way to the card itself.
 */
function withoutDoubles({ game, isPlain }: Pieces, areas: Area[]): Area[] {
  if (isPlain) return areas;
  const lone = areas.map(({ things: [thing, more] }) => (more ? undefined : thing));
  const cards = lone.map((thing) => (thing?.is === "card" && thing.face ? thing : undefined));
  const tokens = game.variables.filter((variable) => formOf(game, variable) === "token").map(({ id }) => id);
  return areas.filter(({ key }, at) => {
    const thing = lone[at];
    if (thing?.is === "token" && tokens.includes(key))
      return !cards.some((card) => card?.face?.text === capitalised(thing.text));
    if (thing?.is !== "card") return true;
    const later = cards.slice(at + 1).filter((card) => card?.back.text === thing.back.text);
    return !later.some((card) => !thing.face || thing.face.text === card?.face?.text);
  });
}

function statusOf({ game, speaker }: Pieces, { result, waitingFor }: View, language: string): string {
  const phrases = scenePhrasesIn(language);
  const players = (result?.winners ?? waitingFor).map((seat) => seat + 1);
  const names = players.length > 0 ? speaker.list(PLAYER, players) : "";
  if (!result) return phrases.waitingFor(names);
  const outcome = game.outcomes.find(({ id }) => id === result.outcome);
  const name = capitalised(outcome ? speaker.localised(outcome.name) : "");
  return `${name}. ${phrases.winners(names, players.length)}`;
}

/** Draws a game from its rules and one viewer's view. The program holds no state, so the scene holds nothing that the view does not. */
export function sceneOf(
  program: Program,
  view: View,
  { language = "en", names = [], chooser, isPlain = false }: SceneOptions = {},
): Scene {
  const { players } = program;
  const game = isPlain ? withoutLayout(program.game) : program.game;
  const pieces = new Pieces(game, players, new Speaker(language, names), isPlain);
  const asked = view.decisions.findIndex(({ seat }) => chooser === undefined || seat === chooser);
  const decision = view.decisions[asked];
  const asking = decision && new OptionMatcher(game, decision, view.quoted[asked] ?? []);
  const readings = readingsOf(program, pieces.speaker, view);
  const parts = (part: Part): Reading[] =>
    readings.filter((reading) => (isPlain ? plainPartOf(reading, view) : partOf(pieces, reading)) === part);
  const areas = new AreaBuilder(pieces, asking);

  const seats = Array.from({ length: players }, (_, seat): Seat => {
    const id = idOf(PLAYER, seat + 1);
    const held = [...parts("role").filter(({ at }) => at([]) === seat), ...parts("trait").filter(({ at }) => at([id]))];
    const owned = areas.of(parts("owned"), { ids: [id], asking: asking?.subject === seat ? asking : undefined });
    return {
      seat,
      label: pieces.player(seat),
      isChoosing: view.waitingFor.includes(seat),
      isOut: parts("life").some(({ stored, at }) => at([id]) === (formOf(game, stored) === "out of play")),
      isWinner: view.result?.winners.includes(seat) ?? false,
      badges: held.map(({ stored }) => pieces.title(stored)),
      areas: withoutDoubles(pieces, owned),
      ...asking?.claim({ is: "players" }, id),
    };
  });
  const shared = parts("shared").filter(({ isSeen }) => isSeen);
  const tracks = parts("track").flatMap((reading) => trackOf(pieces, reading));
  const middle = [...areas.of(shared, { ids: [], asking }), ...tracks];

  return {
    title: pieces.speaker.localised(game.name),
    language,
    ...(game.hints.table && { cloth: game.hints.table }),
    ...(game.hints.tablePicture && { picture: game.hints.tablePicture }),
    ...(typeof view.viewer === "number" && { viewer: view.viewer }),
    seats,
    middle,
    ...(asking && { question: questionOf(asking, pieces) }),
    status: statusOf(pieces, view, language),
    isOver: view.result !== undefined,
    words: { ...scenePhrasesIn(language).words },
  };
}
