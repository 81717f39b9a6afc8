import type { Match } from "../../../interpreter/match.ts";
import type { Decision } from "../../../interpreter/view.ts";
import { hasSecrets, isInTheOpen, isWhollySecret, seatsKnownOut } from "./secrecy.ts";

/** Why the screen comes to someone. */
export type HandOverReason = "turn" | "round" | "first look" | "last look";

/** The next thing to do. It must be done before another cue is asked for. */
export type Cue =
  /** Cover the screen, name this seat, and wait for them. */
  | { is: "hand over"; seat: number; visit: HandOverReason }
  /** Have a person or a bot make this decision. */
  | { is: "decide"; decision: Decision }
  /**
   * Let the holder read, and wait until they hide the screen. After "nothing" they must be shown no news: it would tell
   * whether the hidden step came before their visit or is still to come.
   */
  | { is: "put down"; seat: number; after: "turn" | "look" | "nothing" };

type Cues = Generator<Cue, void, void>;

/**
 * The order of play at one screen, and who holds it.
 *
 * Everyone sees whom the cover asks for, so it names a seat only if that seat's turn is in the open. For any other
 * decision the screen goes round to every living person, and those with nothing to decide are told so in private.
 * A bot's hidden step sends it round too, or a round would prove that a person holds the hidden role.
 */
export class HandOver {
  /** The seat whose secrets are on the screen. */
  holder?: number;
  /** While the screen goes round: how many decisions had been made before. What came after must not be shown to all. */
  roundStart?: number;
  /** Who made the last decision, and how many announcements there had been by then. */
  private last?: { seat: number; announcements: number };

  constructor(
    private readonly match: Match,
    private readonly people: readonly number[],
    /** Whether several people share the screen, in a game with secrets. */
    readonly isCovered = people.length > 1 && hasSecrets(match.program),
  ) {}

  /** Everyone learns what they hold before play starts. Whoever openly goes first sees it on their turn. */
  *firstLooks(): Cues {
    const first = this.next()?.seat;
    if (this.isCovered && first !== undefined)
      yield* this.looks(isInTheOpen(this.match, first) ? first : undefined, "first look");
  }

  /** From where the match stands to its end. */
  *play(): Cues {
    for (let decision = this.next(); decision; decision = this.next()) yield* this.step(decision);
    if (this.isCovered && this.match.result) yield* this.looks(this.holder, "last look");
  }

  /** Call after decisions were taken back, and then ask for new cues. The holder goes on with their turn. */
  rewound(): void {
    this.last = { seat: this.holder ?? -1, announcements: this.announcements() };
    this.roundStart = undefined;
  }

  private isPerson(seat: number): boolean {
    return this.people.includes(seat);
  }

  /** Among those who choose at once, bots go first. */
  private next(): Decision | undefined {
    const { pending } = this.match;
    return pending.find(({ seat }) => !this.isPerson(seat)) ?? pending[0];
  }

  private *step(decision: Decision): Cues {
    const { seat } = decision;
    if (this.isCovered && !this.goesOn(decision) && !isInTheOpen(this.match, seat)) return yield* this.round();
    if (this.isCovered && this.isPerson(seat) && this.holder !== seat) {
      yield* this.putDown("turn");
      yield* this.handTo(seat, "turn");
    }
    yield* this.decide(decision);
  }

  private *decide(decision: Decision): Cues {
    if (this.isCovered) this.last = { seat: decision.seat, announcements: this.announcements() };
    yield { is: "decide", decision };
  }

  private *handTo(seat: number, visit: HandOverReason): Cues {
    yield { is: "hand over", seat, visit };
    this.holder = seat;
  }

  private *putDown(after: "turn" | "look" | "nothing"): Cues {
    if (this.holder !== undefined) yield { is: "put down", seat: this.holder, after };
    this.holder = undefined;
  }

  private announcements(): number {
    return this.match.observations("onlooker").filter(({ event }) => event === "say").length;
  }

  /**
   * Whether this is more of the turn that the seat is taking, so that nothing need change hands. A wholly secret choice
   * after an announcement is not: were night to fall with no round, whoever had the screen would be the wolf.
   */
  private goesOn({ seat, choice }: Decision): boolean {
    if (this.last?.seat !== seat || this.match.pending.length > 1) return false;
    return !isWhollySecret(this.match.program, choice) || this.last.announcements === this.announcements();
  }

  /** Visits every living person once, in seat order. If one who is out has the hidden step, it visits all of those too. */
  private *round(): Cues {
    const { match } = this;
    yield* this.putDown("turn");
    this.roundStart = match.decisionsMade();
    const out = seatsKnownOut(match);
    const visitsAll = match.pending.some(({ seat }) => out.includes(seat));
    for (const person of this.people.filter((seat) => visitsAll || !out.includes(seat))) {
      yield* this.hiddenSteps(undefined);
      yield* this.handTo(person, "round");
      const before = match.decisionsMade(person);
      yield* this.hiddenSteps(person);
      yield* this.putDown(match.decisionsMade(person) > before ? "turn" : "nothing");
    }
    if (this.roundStart === match.decisionsMade()) yield* this.hiddenSteps(undefined);
    [this.last, this.roundStart] = [undefined, undefined];
  }

  /** Lets the bots and one person take the steps that nobody knows they were asked for. */
  private *hiddenSteps(person: number | undefined): Cues {
    const { match } = this;
    for (;;) {
      const { waitingFor } = match.view("onlooker");
      const decision = match.pending.find(
        ({ seat }) => (seat === person || !this.isPerson(seat)) && !waitingFor.includes(seat),
      );
      if (!decision) return;
      yield* this.decide(decision);
    }
  }

  private *looks(except: number | undefined, visit: HandOverReason): Cues {
    yield* this.putDown("turn");
    for (const person of this.people.filter((seat) => seat !== except)) {
      yield* this.handTo(person, visit);
      yield* this.putDown("look");
    }
  }
}
