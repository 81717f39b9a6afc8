import type { Model } from "../features/model.ts";
import type { Rows, Standpoint } from "../features/standpoint.ts";
import type { Critic } from "../play/critic.ts";
import { Samples } from "./samples.ts";
import { SETTINGS } from "./settings.ts";

/** Some rows that have been written down, and are waiting for their nudges. */
export interface Sample {
  nudges: number[];
  first: number;
  count: number;
}

export interface SurveyPlan {
  /** How much of a turn's credit comes from beyond the next estimate. */
  lambda: number;
  /** Whether a pick is judged only by how its own turn changed the estimate, which is nearly free of noise. */
  isShortSighted: boolean;
  /** The share of the sampling that is of positions, and not of decisions. */
  forCritic: number;
}

/** Writes down decisions and positions for a survey, as often as its share of the work allows, so that they span many games. */
export class Sampler {
  readonly samples = new Map<Model, Samples>();
  private readonly start: number;
  private ofActor = 0;
  private ofCritic = 0;

  constructor(
    private readonly at: Standpoint,
    readonly plan: SurveyPlan,
  ) {
    this.start = at.work;
  }

  decision(model: Model, rows: Rows, game: number): Sample | undefined {
    if (this.ofActor >= SETTINGS.sampling * (1 - this.plan.forCritic) * this.played) return undefined;
    const before = this.at.work;
    const sample = this.record(model, rows, game);
    this.ofActor += this.at.work - before;
    return sample;
  }

  position({ sections }: Critic, seat: number, game: number): Sample[] | undefined {
    if (this.ofCritic >= SETTINGS.sampling * this.plan.forCritic * this.played) return undefined;
    const before = this.at.work;
    const samples = sections.map(({ model, rows }) => this.record(model, rows[seat]!, game));
    this.ofCritic += this.at.work - before;
    return samples;
  }

  private get played(): number {
    return this.at.work - this.start - this.ofActor - this.ofCritic;
  }

  private record(model: Model, rows: Rows, game: number): Sample {
    const samples = this.samples.get(model) ?? new Samples(model.catalogue);
    this.samples.set(model, samples);
    return { nudges: samples.nudges, first: samples.record(this.at, rows, game), count: rows.count };
  }
}
