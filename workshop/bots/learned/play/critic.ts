import type { EngineName } from "../../../../interpreter/engine.ts";
import type { Part } from "../features/catalogues.ts";
import { Model, Trail } from "../features/model.ts";
import { Rows, type Standpoint } from "../features/standpoint.ts";
import { squashed } from "./decay.ts";
import type { Policy } from "./policy.ts";
import type { Syllabus } from "./syllabus.ts";

/** A part of a position, and its rows from each seat. */
export interface Section {
  part: Part;
  model: Model;
  rows: Rows[];
}

function rowsOf({ isOfOthers, kind }: Part, seat: number, players: number): Rows {
  const holders = Array.from({ length: players }, (_, each) => each + 1).filter(
    (each) => (each !== seat + 1) === isOfOthers,
  );
  const values = kind ? kind.members.map(({ value }) => value) : [0];
  const rows = new Rows(holders.length * values.length);
  for (const holder of holders)
    for (const value of values) [rows.holders[rows.count], rows.values[rows.count++]] = [holder, value];
  return rows;
}

/**
 * Estimates what a seat will get from a position, if everyone goes on as they have learnt to. It sees every secret, so it
 * may judge a bot's picks and imagined worlds, but never make a pick.
 */
export class Critic {
  readonly sections: Section[];
  private readonly used: Section[];
  private readonly isShare: boolean;
  private readonly scores: Float64Array;
  private readonly ownTrail = new Trail();

  constructor(
    syllabus: Syllabus,
    private readonly policy: Omit<Policy, "weights">,
    private readonly weights: Float32Array,
    engine: EngineName = "fast",
  ) {
    const { players, game } = syllabus.program;
    this.sections = syllabus.parts.map((part) => ({
      part,
      model: Model.of(part.id, syllabus.ofPart(part), policy.features[part.id] ?? [], engine === "fast"),
      rows: Array.from({ length: players }, (_, seat) => rowsOf(part, seat, players)),
    }));
    this.used = this.sections.filter(({ model }) => model.features.length > 0);
    this.isShare = game.aim === undefined;
    this.scores = new Float64Array(Math.max(...this.sections.map(({ rows }) => rows[0]!.count)));
  }

  /** In the units in which it learns. */
  value(at: Standpoint, seat: number, trail?: Trail): number {
    const { scores, used } = this;
    let sum = 0;
    at.moveTo(seat);
    this.ownTrail.length = 0;
    for (let index = 0; index < used.length; index++) {
      const section = used[index]!;
      const rows = section.rows[seat]!;
      section.model.score(at, rows, this.weights, scores, trail ?? this.ownTrail);
      for (let row = 0; row < rows.count; row++) sum += scores[row]!;
    }
    return this.isShare ? squashed(sum) : sum / 4;
  }

  /** In the units of the aim. */
  aim(at: Standpoint, seat: number): number {
    const { centre, scale } = this.policy.aim;
    return centre + scale * this.value(at, seat);
  }
}
