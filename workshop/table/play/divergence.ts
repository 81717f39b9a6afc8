import { inWords, type Span, spaced } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { type Match, ReplayError } from "../../../interpreter/match.ts";
import { everyone, type GameRecord, seatsIn, type Viewer } from "../../../interpreter/runtime.ts";
import {
  type Decision,
  type Happening,
  type Option,
  type RulePlace,
  rulePlace,
  type Voice,
} from "../../../interpreter/view.ts";
import { observationKey, valuesSet } from "./observation-keys.ts";

/** A record under some rules, as far as they allow. */
export interface Followed {
  /** If a result of chance was refused, fresh luck has taken the match on to its next decision. */
  match: Match;
  refusal?: ReplayError;
}

export function follow(game: Game, record: GameRecord, voice: Voice = {}): Followed {
  try {
    return { match: game.resume(record, voice) };
  } catch (error) {
    if (!(error instanceof ReplayError)) throw error;
    return { refusal: error, match: game.resume({ ...record, steps: record.steps.slice(0, error.step) }, voice) };
  }
}

/** The first point at which the same game goes differently under other rules. */
export interface Divergence {
  kind: "announcement" | "value" | "cards" | "options" | "chance" | "result" | "fault";
  /** How many decisions both games have in common by then. */
  decisions: number;
  /** What happened there by the first rules, and what happens by the second. Either may be nothing. */
  before: string | null;
  after: string | null;
  /** The line of the second rules that does it. */
  rule?: RulePlace;
}

type Difference = Omit<Divergence, "decisions">;

/** One of the two games, read one stretch between decisions at a time. */
class ComparedGame {
  happenings: Happening[] = [];
  readonly values = new Map<string, Happening>();

  constructor(
    readonly match: Match,
    private readonly viewer: Viewer,
  ) {}

  /** Gives the variables that were set in the stretch. */
  readStretch(decisions: number): string[] {
    this.happenings = this.match.history.stretch(this.viewer, decisions);
    const set = valuesSet(this.match.program, this.happenings);
    for (const [id, happening] of set) this.values.set(id, happening);
    return [...set.keys()];
  }

  only(...events: Happening["observation"]["event"][]): Happening[] {
    return this.happenings.filter(({ observation }) => events.includes(observation.event));
  }

  key(happening: Happening | undefined): string | undefined {
    return happening && observationKey(this.match.program, happening.observation);
  }

  sentence(happening: Happening | undefined): string | null {
    return happening ? this.match.history.narrator.sentence(happening.observation) : null;
  }

  /** Who hears a thing is itself a secret. */
  audience(happening: Happening | undefined): string {
    const { players, history } = this.match;
    if (this.viewer !== "all-seeing" || !happening || happening.audience === everyone(players)) return "";
    const names = seatsIn(happening.audience, players).map((seat) => history.narrator.speaker.player(seat));
    return ` (told to ${names.length > 0 ? `${inWords(names, "and")} only` : "nobody"})`;
  }

  offers(): (Decision & { span: Span })[] {
    return this.only("offer").map(({ observation, span }) => ({
      ...this.match.history.narrator.decision(observation),
      span,
    }));
  }
}

function difference(kind: Difference["kind"], before: string | null, after: string | null, span?: Span): Difference {
  return { kind, before, after, ...(span && { rule: rulePlace(span) }) };
}

function inAnnouncements(old: ComparedGame, now: ComparedGame): Difference | undefined {
  const [was, is] = [old.only("say", "show", "end"), now.only("say", "show", "end")];
  const areAlike = (a?: Happening, b?: Happening): boolean =>
    (old.key(a) === now.key(b) || old.sentence(a) === now.sentence(b)) && old.audience(a) === now.audience(b);
  for (let at = 0; at < Math.max(was.length, is.length); at++) {
    if (areAlike(was[at], is[at])) continue;
    // A line that was only added or only dropped is not set against its neighbour.
    const a = is.length > was.length && areAlike(was[at], is[at + 1]) ? undefined : was[at];
    const b = was.length > is.length && areAlike(was[at + 1], is[at]) ? undefined : is[at];
    const kind = [a, b].some((each) => each?.observation.event === "end") ? "result" : "announcement";
    const told = (side: ComparedGame, happening?: Happening): string | null =>
      happening ? side.sentence(happening) + side.audience(happening) : null;
    return difference(kind, told(old, a), told(now, b), b?.span);
  }
  return undefined;
}

/** Only where a value ends up counts, and only for variables that both games have. */
function inValues(old: ComparedGame, now: ComparedGame, changed: readonly string[]): Difference | undefined {
  for (const id of changed) {
    const [a, b] = [old.values.get(id), now.values.get(id)];
    if (a && b && old.key(a) !== now.key(b)) return difference("value", old.sentence(a), now.sentence(b), b.span);
  }
  return undefined;
}

/** The order in which cards move between two decisions makes no difference. */
function inCards(old: ComparedGame, now: ComparedGame): Difference | undefined {
  const unmatched = (side: ComparedGame, other: ComparedGame): Happening | undefined => {
    const keys = other.only("move").map((move) => other.key(move));
    return side.only("move").find((move) => {
      const twin = keys.indexOf(side.key(move));
      if (twin >= 0) keys[twin] = undefined;
      return twin < 0;
    });
  };
  const [a, b] = [unmatched(old, now), unmatched(now, old)];
  return a || b ? difference("cards", old.sentence(a), now.sentence(b), b?.span) : undefined;
}

const MOST_OPTIONS_NAMED = 8;

function labelsOf(options: readonly Option[]): string {
  const labels = options.slice(0, MOST_OPTIONS_NAMED).map(({ label }) => label);
  if (options.length > labels.length) labels.push(`${options.length - labels.length} more`);
  return inWords(labels, "or");
}

function inOptions(old: ComparedGame, now: ComparedGame): Difference | undefined {
  const [was, is] = [old.offers(), now.offers()];
  for (let at = 0; at < Math.max(was.length, is.length); at++) {
    const [a, b] = [was[at], is[at]];
    const told = (offer?: Decision, other?: Decision): [text: string | null, isAlike: boolean] => {
      if (!offer) return [null, false];
      const isMine = ({ id }: Option): boolean =>
        other?.seat !== offer.seat || !other.options.some((each) => each.id === id);
      const own = offer.options.filter(isMine);
      const name = now.match.history.narrator.speaker.player(offer.seat);
      const options = [...own, ...offer.options.filter((option) => !isMine(option))];
      const shown = options.length > MOST_OPTIONS_NAMED ? options : offer.options;
      return [`${name} may choose ${labelsOf(shown)}.`, own.length === 0];
    };
    const [[before, isKept], [after, isOld]] = [told(a, b), told(b, a)];
    if (!isKept || !isOld) return difference("options", before, after, b?.span);
  }
  return undefined;
}

function inScores({ result: was, history }: Match, { result: is }: Match): Difference | undefined {
  for (const [seat, lines] of (was?.scores ?? []).entries()) {
    const others = is?.scores?.[seat] ?? {};
    const [old, now] = [new Map(Object.entries(lines)), new Map(Object.entries(others))];
    const line = [...old.keys(), ...now.keys()].find((id) => (old.get(id) ?? 0) !== (now.get(id) ?? 0));
    if (!is || line === undefined) continue;
    const scored = (points = 0): string =>
      `${history.narrator.speaker.player(seat)} scores ${points} for ${spaced(line)}.`;
    return difference("result", scored(old.get(line)), scored(now.get(line)));
  }
  return undefined;
}

/** Where the second game cannot go on by the record, for a reason that its story would not show. */
function replayFailure(record: GameRecord, before: Match, { match, refusal }: Followed): Difference | undefined {
  const [fault] = (match.failure?.message === before.failure?.message ? [] : match.failure?.diagnostics) ?? [];
  const step = refusal && record.steps[refusal.step];
  if (step && "chance" in step)
    return difference(
      "chance",
      `Chance gives \`${step.result}\` at \`${step.chance}\`.`,
      "Chance cannot give that there.",
    );
  if (!fault) return undefined;
  const { file, line, column, message } = fault;
  return { kind: "fault", before: null, after: `The rules go wrong: ${message}.`, rule: { file, line, column } };
}

/**
 * Compares a match with its own record as other rules follow it. For a seat or an onlooker, only what they observe is
 * compared, so the answer gives away no secret. A change of odds alone is no difference: the recorded luck is kept.
 */
export function firstDivergence(before: Match, after: Followed, viewer: Viewer = "all-seeing"): Divergence | undefined {
  const [old, now] = [new ComparedGame(before, viewer), new ComparedGame(after.match, viewer)];
  const last = after.match.decisionsMade();
  const broken = replayFailure(before.record, before, after);
  for (let decisions = 0; decisions <= last; decisions++) {
    const changed = [...now.readStretch(decisions), ...old.readStretch(decisions)];
    if (decisions === last && broken) return viewer === "all-seeing" ? { ...broken, decisions } : undefined;
    const found = inAnnouncements(old, now) ?? inValues(old, now, changed) ?? inCards(old, now) ?? inOptions(old, now);
    if (found) return { ...found, decisions };
  }
  const scored = viewer === "all-seeing" ? inScores(before, after.match) : undefined;
  return scored && { ...scored, decisions: last };
}
