import { RulesError } from "../../../dsl/source.ts";
import type { Engine } from "../../../interpreter/engine.ts";
import { aimOf, type Execution, HEAD } from "../../../interpreter/runtime.ts";

const SAMPLE_GAMES = 64;
/** In a game with points, this much of a reward is for the lead, which says more than a win does about a random game. */
const LEAD_SHARE = 0.6;

function pointsOf({ program: { game, layout }, state }: Execution, seat: number): number {
  let points = 0;
  for (let line = 0; line < game.scoring.length; line++)
    points += state[layout.scores.at + seat * game.scoring.length + line]!;
  return points;
}

/** The usual gap between a winner's points and a loser's, in random games. It is negative where few points win. */
function winningGap(engine: Engine): number {
  const seats = Array.from({ length: engine.program.players }, (_, seat) => seat);
  const gaps: number[] = [];
  for (let index = 0; index < SAMPLE_GAMES && engine.program.game.scoring.length > 0; index++) {
    try {
      engine.playAtRandom(0, index);
    } catch (error) {
      if (error instanceof RulesError) break;
      throw error;
    }
    const won = (seat: number): boolean => (engine.state[HEAD.winners]! & (1 << seat)) !== 0;
    for (const winner of seats.filter(won))
      for (const loser of seats) if (!won(loser)) gaps.push(pointsOf(engine, winner) - pointsOf(engine, loser));
  }
  const total = gaps.reduce((sum, gap) => sum + gap, 0);
  const spread = gaps.reduce((sum, gap) => sum + Math.abs(gap), 0);
  // Points that often go against the result are no guide to it.
  return Math.abs(total) > 0.8 * spread ? total / gaps.length : 0;
}

/** What an imagined game that has ended is worth to each seat: its aim, or without one, something from 0 to 1. */
export class Rewards {
  /** Whether there is no telling beforehand how high or low a reward can be. */
  readonly isUnbounded: boolean;
  private readonly gap: number;
  private readonly points: number[] = [];

  constructor(private readonly engine: Engine) {
    this.isUnbounded = engine.program.game.aim !== undefined;
    this.gap = this.isUnbounded ? 0 : winningGap(engine);
  }

  /** Whether a lead in points is part of the reward. */
  get countsLead(): boolean {
    return this.gap !== 0;
  }

  fill(rewards: Float64Array): void {
    const { engine, gap, points } = this;
    const { players } = engine.program;
    for (let seat = 0; seat < players; seat++) rewards[seat] = aimOf(engine, seat);
    if (gap === 0) return;
    for (let seat = 0; seat < players; seat++) points[seat] = pointsOf(engine, seat) / gap;
    for (let seat = 0; seat < players; seat++) {
      let rival = -Infinity;
      for (let other = 0; other < players; other++) if (other !== seat) rival = Math.max(rival, points[other]!);
      const lead = points[seat]! - rival;
      rewards[seat] = (1 - LEAD_SHARE) * rewards[seat]! + (LEAD_SHARE * (1 + lead / (1 + Math.abs(lead)))) / 2;
    }
  }
}
