import { HEAD } from "../../../interpreter/ir/layout.ts";
import type { Program } from "../../../interpreter/ir/lowered.ts";
import type { Execution } from "../../../interpreter/runtime/execution.ts";
import { addTotals, EXACT, measured, noTotals, Tally, type Totals } from "./tally.ts";

/** Exact totals over pairs of games, so that the order in which they are added up makes no difference. */
export interface PairedTotals {
  before: Totals;
  after: Totals;
  /** The pairs that ended with each outcome of the earlier rules and each of the later, which changes fastest. */
  endings: number[];
  /** For each seat, the pairs in which it won on both sides. */
  sharedWins: number[];
  /** For each metric and then each score line of the later rules: the squared differences of the pairs. */
  squares: bigint[];
}

function placesIn(earlier: readonly { id: string }[], later: readonly { id: string }[]): number[] {
  return later.map(({ id }) => earlier.findIndex((each) => each.id === id));
}

/** Counts pairs of games under two sets of rules, matching their metrics by id. */
export class Pairing {
  /** Where each metric and score line of the later rules is in the earlier ones; -1 if it is new. */
  readonly measures: number[];

  constructor(
    private readonly before: Program,
    private readonly after: Program,
  ) {
    const [was, is] = [before.game, after.game];
    const lines = placesIn(was.scoring, is.scoring).map((line) => (line < 0 ? line : was.metrics.length + line));
    this.measures = [...placesIn(was.metrics, is.metrics), ...lines];
  }

  noTotals(): PairedTotals {
    return {
      before: noTotals(this.before),
      after: noTotals(this.after),
      endings: this.before.game.outcomes.flatMap(() => this.after.game.outcomes.map(() => 0)),
      sharedWins: Array.from({ length: this.after.players }, () => 0),
      squares: this.measures.map(() => 0n),
    };
  }

  /** `before` and `after` each give an ended game. */
  count(
    from: number,
    to: number,
    before: (index: number) => Execution,
    after: (index: number) => Execution,
  ): PairedTotals {
    const totals = this.noTotals();
    const { endings, sharedWins, squares } = totals;
    const tallies = [new Tally(this.before), new Tally(this.after)] as const;
    const outcomes = this.after.game.outcomes.length;
    const small = new Float64Array(this.measures.length);
    for (let index = from; index < to; index++) {
      const was = before(index);
      const is = after(index);
      tallies[0].add(was);
      tallies[1].add(is);
      endings[was.state[HEAD.outcome]! * outcomes + is.state[HEAD.outcome]!]!++;
      const winners = was.state[HEAD.winners]! & is.state[HEAD.winners]!;
      for (let seat = 0; seat < sharedWins.length; seat++) sharedWins[seat]! += (winners >>> seat) & 1;
      for (let measure = 0; measure < small.length; measure++) {
        const earlier = this.measures[measure]!;
        const gap = earlier < 0 ? 0 : measured(is, measure) - measured(was, earlier);
        if (small[measure]! + gap * gap < EXACT) small[measure]! += gap * gap;
        else squares[measure]! += BigInt(gap) ** 2n;
      }
    }
    small.forEach((sum, measure) => (squares[measure]! += BigInt(sum)));
    return { ...totals, before: tallies[0].totals(), after: tallies[1].totals() };
  }
}

export function addPairedTotals(totals: PairedTotals, more: PairedTotals): void {
  addTotals(totals.before, more.before);
  addTotals(totals.after, more.after);
  for (const part of ["endings", "sharedWins"] as const)
    more[part].forEach((games, index) => (totals[part][index]! += games));
  more.squares.forEach((sum, index) => (totals.squares[index]! += sum));
}
