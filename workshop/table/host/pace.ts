/** A person's own choice shows after this long, which is time enough for quick bots to take any secret steps. */
const REPLY_MILLISECONDS = 150;
const LONGEST_MILLISECONDS = 3_000;
const MARGIN = 1.25;

/** What a wait follows: a person's choice, or the stop before. */
export type Wait = "reply" | "beat";

/**
 * How long the phones wait for the next stop. Every wait of a sort is as long, whatever the bots did in it.
 * If slow bots overrun one, all later ones are lengthened, so that thinking cannot be told from not thinking.
 */
export class Pace {
  private readonly lengths: Record<Wait, number>;

  /** With a beat of 0, nothing is ever waited for. */
  constructor(private readonly beat: number) {
    this.lengths = { reply: Math.min(REPLY_MILLISECONDS, beat), beat };
  }

  lengthOf(wait: Wait): number {
    return this.lengths[wait];
  }

  overran(wait: Wait, milliseconds: number): void {
    if (this.beat > 0)
      this.lengths[wait] = Math.max(this.lengths[wait], Math.min(LONGEST_MILLISECONDS, milliseconds * MARGIN));
  }
}
