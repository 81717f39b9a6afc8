import { HEAD, type Program } from "../../../interpreter/runtime.ts";
import type { Collector } from "./collector.ts";
import { addTotals, EXACT, firstAim, measured, Tally, type Totals } from "./tally.ts";

/** Exact totals over pairs of games. */
export interface PairedTotals {
  before: Totals;
  after: Totals;
  /** The pairs that ended with each outcome of the earlier rules and each of the later, which changes fastest. */
  endings: number[];
  /** For each seat, the pairs in which it won on both sides. */
  sharedWins: number[];
  /** For each metric, score line and aim of the later rules: the squared differences of the pairs. */
  squares: bigint[];
}

function placesIn(earlier: readonly { id: string }[], later: readonly { id: string }[]): number[] {
  return later.map(({ id }) => earlier.findIndex((each) => each.id === id));
}

/** Where each metric, score line and aim of the later rules is in the earlier ones, going by its id or seat; -1 if it is new. */
export function pairMeasures(earlier: Program, later: Program): number[] {
  const [was, is] = [earlier.game, later.game];
  const lines = placesIn(was.scoring, is.scoring).map((line) => (line < 0 ? line : was.metrics.length + line));
  const aims = Array.from({ length: later.layout.aims.size }, (_, seat) =>
    seat < earlier.layout.aims.size ? firstAim(earlier) + seat : -1,
  );
  return [...placesIn(was.metrics, is.metrics), ...lines, ...aims];
}

/** Counts each game together with the same game under the job's baseline, which it must have. */
export const pairedTally: Collector<true, PairedTotals> = {
  start({ program, baseline }) {
    if (!baseline) throw new Error("there is no baseline to pair the games with");
    const [before, after] = [new Tally(baseline), new Tally(program)];
    const measures = pairMeasures(baseline, program);
    const outcomes = program.game.outcomes.length;
    const endings = Array.from({ length: baseline.game.outcomes.length * outcomes }, () => 0);
    const sharedWins = Array.from({ length: program.players }, () => 0);
    const [small, large] = [new Float64Array(measures.length), measures.map(() => 0n)];
    return {
      add(is, _, paired) {
        const was = paired!;
        before.add(was);
        after.add(is);
        endings[was.state[HEAD.outcome]! * outcomes + is.state[HEAD.outcome]!]!++;
        const winners = was.state[HEAD.winners]! & is.state[HEAD.winners]!;
        for (let seat = 0; seat < sharedWins.length; seat++) sharedWins[seat]! += (winners >>> seat) & 1;
        for (let measure = 0; measure < small.length; measure++) {
          const earlier = measures[measure]!;
          const gap = earlier < 0 ? 0 : measured(is, measure) - measured(was, earlier);
          if (small[measure]! + gap * gap < EXACT) small[measure]! += gap * gap;
          else large[measure]! += BigInt(gap) ** 2n;
        }
      },
      result() {
        const squares = large.map((sum, measure) => sum + BigInt(small[measure]!));
        return { before: before.result(), after: after.result(), endings, sharedWins, squares };
      },
    };
  },
  merge(totals, later) {
    addTotals(totals.before, later.before);
    addTotals(totals.after, later.after);
    for (const part of ["endings", "sharedWins"] as const)
      later[part].forEach((games, index) => (totals[part][index]! += games));
    later.squares.forEach((sum, index) => (totals.squares[index]! += sum));
  },
};
