import { RulesError } from "../../../dsl/source.ts";
import { DEFAULT_GAMES } from "../../simulation/runner/defaults.ts";
import { playWhole } from "../../simulation/scheduler/scheduler.ts";
import { type KnobSetting, rulesWith } from "../experiments/knobs.ts";
import { collectedIn, invariantRun, type Lab } from "../experiments/measure.ts";

/** Random games at each number of players: a few for whichever candidate leads, and those of `houserules test` for the answer. */
const GAMES = { quick: 3, full: DEFAULT_GAMES.trial };

export type VettingDepth = keyof typeof GAMES;

/** Finds the changes that break a game where a target does not look: at other numbers of players, or in its invariants. */
export class Vetting {
  private readonly known = new Map<string, number[]>();

  constructor(private readonly lab: Lab) {}

  /** A change is not blamed for a number of players at which the game fails without it. */
  async breaks(settings: readonly KnobSetting[], depth: VettingDepth): Promise<boolean> {
    const failing = settings.length > 0 ? await this.failingCounts(settings, GAMES[depth]) : [];
    if (failing.length === 0) return false;
    const excused = await this.failingCounts([], GAMES.full);
    return failing.some((players) => !excused.includes(players));
  }

  private async failingCounts(settings: readonly KnobSetting[], games: number): Promise<number[]> {
    const key = JSON.stringify([games, settings.map(({ knob, value }) => [knob.id, value])]);
    const known = this.known.get(key);
    if (known) return known;
    const { lab } = this;
    const experiment = { rules: rulesWith(lab.rules, settings), seed: 0, bots: ["random"], games };
    const runs = lab.game.playerCounts.map((players) => invariantRun({ ...experiment, players }));
    await playWhole(lab, runs, "Trying every number of players");
    const failing = runs
      .filter((run) => run.error instanceof RulesError || collectedIn(run).failures.length > 0)
      .map(({ job }) => job.players);
    this.known.set(key, failing);
    return failing;
  }
}
