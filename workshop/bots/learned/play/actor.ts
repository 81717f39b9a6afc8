import type { Choice } from "../../../../dsl/model.ts";
import type { EngineName } from "../../../../interpreter/engine.ts";
import { keyOfName, maskOf, SEAT, seatAt, tallyOf } from "../../../../interpreter/runtime.ts";
import { Model, Trail } from "../features/model.ts";
import { Rows, type Standpoint } from "../features/standpoint.ts";
import { type BanTest, banTest } from "./bans.ts";
import { decay } from "./decay.ts";
import type { Policy } from "./policy.ts";
import type { Syllabus } from "./syllabus.ts";

/** The tickets of the likeliest option. Each other has its share of these, and at least one. */
const TICKETS = 2 ** 15;
/** The score of an option that gets no ticket. */
const BANNED = -1e9;

interface Question {
  choice: Choice;
  model: Model;
  mask: number;
  words: Int32Array;
  /** For each seat. */
  bans: BanTest[][];
}

/** Weighs a waiting seat's options by a policy. It reads only what that seat knows. */
export class Actor {
  /** These four are of the options that were last weighed. */
  rows = new Rows(64);
  scores = new Float64Array(64);
  tickets = new Int32Array(64);
  total = 0;
  /** Undefined if they were all given the same odds, with no look at them. */
  model: Model | undefined;
  private readonly questions: (Question | undefined)[];
  private readonly ownTrail = new Trail();

  constructor(
    private readonly syllabus: Syllabus,
    private readonly policy: Omit<Policy, "weights">,
    private readonly weights: Float32Array,
    /** Both give the same odds. Only the fast one generates code. */
    private readonly engine: EngineName = "fast",
  ) {
    this.questions = syllabus.program.game.choices.map(() => undefined);
  }

  weigh(at: Standpoint, seat: number, options: number, trail?: Trail): void {
    if (options > this.tickets.length)
      [this.rows, this.scores, this.tickets] = [
        new Rows(2 * options),
        new Float64Array(2 * options),
        new Int32Array(2 * options),
      ];
    const { scores, tickets, policy } = this;
    const number = at.state[seatAt(seat) + SEAT.choice]! - 1;
    const question = this.questions[number] ?? this.prepared(number);
    this.list(at, seat, options, question);
    at.moveTo(seat);
    this.ownTrail.length = 0;
    this.model = tallyOf(at.exec, seat, "decisions") < policy.patience ? question.model : undefined;
    if (this.model) this.model.score(at, this.rows, this.weights, scores, trail ?? this.ownTrail);
    else scores.fill(0, 0, options);
    if (policy.bans.length > 0) this.forbid(at, seat, question);
    let best = BANNED;
    let total = 0;
    for (let row = 0; row < options; row++) if (scores[row]! > best) best = scores[row]!;
    for (let row = 0; row < options; row++)
      total += tickets[row] = scores[row] === BANNED ? 0 : (decay(best - scores[row]!) * (TICKETS - 1) + 1) | 0;
    this.total = total;
  }

  /** The position that holds a ticket, from 0 and below `total`. */
  holderOf(ticket: number): number {
    const { tickets } = this;
    let position = 0;
    for (let left = ticket - tickets[0]!; left >= 0; left -= tickets[position]!) position++;
    return position;
  }

  /** How likely each of the options that were last weighed is. */
  odds(): number[] {
    return Array.from(this.tickets.subarray(0, this.rows.count), (tickets) => tickets / this.total);
  }

  private prepared(number: number): Question {
    const choice = this.syllabus.program.game.choices[number] as Choice;
    const model = Model.of(
      choice.id,
      this.syllabus.ofChoice(choice),
      this.policy.features[choice.id] ?? [],
      this.engine === "fast",
    );
    const words = Int32Array.from(choice.words, ({ id }) => keyOfName(id));
    const { program } = this.syllabus;
    const bans = Array.from({ length: program.players }, (_, seat) =>
      this.policy.bans
        .filter((ban) => ban.seat === seat && (ban.choice ?? choice.id) === choice.id)
        .map((ban) => banTest(program, choice, ban)),
    );
    return (this.questions[number] = { choice, model, mask: maskOf(choice.type), words, bans });
  }

  private list({ state }: Standpoint, seat: number, options: number, { mask, words }: Question): void {
    const { rows } = this;
    const { at, stride } = this.syllabus.program.options;
    const first = at + seat * stride;
    let row = 0;
    for (const values = state[first]!; row < values; row++) {
      rows.values[row] = state[first + 1 + row]! & mask;
      rows.words[row] = 0;
    }
    for (let bits = state[seatAt(seat) + SEAT.words]!; bits !== 0; bits &= bits - 1)
      rows.words[row++] = words[31 - Math.clz32(bits & -bits)]!;
    rows.count = options;
  }

  private forbid({ state }: Standpoint, seat: number, { bans }: Question): void {
    const { rows, scores } = this;
    const tests = bans[seat]!;
    if (tests.length === 0) return;
    const banned: number[] = [];
    for (let row = 0; row < rows.count; row++)
      if (tests.some((isBanned) => isBanned(state, rows, row))) banned.push(row);
    if (banned.length < rows.count) for (const row of banned) scores[row] = BANNED;
  }
}
