import type { Span } from "../../dsl/source.ts";
import type { Program } from "../ir/lowered.ts";
import { bitOf, type Observation, type Sink, type Viewer } from "../ir/observations.ts";
import { Speaker } from "../text/speaker.ts";
import { type Decision, Narrator } from "./narrator.ts";
import { type View, ViewBuilder } from "./view.ts";

export interface Happening {
  observation: Observation;
  audience: number;
  span: Span;
}

export interface Voice {
  /** The language of names and texts, where the game has it. English by default. */
  language?: string;
  /** What to call the players, in seat order. */
  names?: readonly string[];
}

/** Everything that was observed in one game, and each viewer's share of it. */
export class History {
  readonly narrator: Narrator;
  readonly happenings: Happening[] = [];
  /** For each decision that was made, how many things had happened before it. */
  readonly starts: number[] = [];
  private readonly offers = new Map<number, Observation>();
  private readonly builders = new Map<Viewer, { builder: ViewBuilder; next: number }>();

  constructor(
    private readonly program: Program,
    voice: Voice,
  ) {
    this.narrator = new Narrator(program, new Speaker(voice.language ?? "en", voice.names ?? []));
  }

  readonly sink: Sink = (observation, audience, span) => {
    this.happenings.push({ observation, audience, span });
    if (observation.event === "offer") this.offers.set((observation.args[0] ?? 0) - 1, observation);
  };

  /** The last decision that a seat was offered. */
  decision(seat: number): Decision {
    return this.narrator.decision(this.offers.get(seat) as Observation);
  }

  observations(viewer: Viewer, from = 0, to = this.happenings.length): Observation[] {
    const bit = bitOf(viewer);
    return this.happenings
      .slice(from, to)
      .flatMap(({ observation, audience }) => (audience & bit ? [observation] : []));
  }

  /** What a viewer saw happen from that many decisions having been made, up to the next. Set-up is stretch 0. */
  stretch(viewer: Viewer, decisions: number): Happening[] {
    const bit = bitOf(viewer);
    if (decisions > this.starts.length) return [];
    return this.happenings
      .slice(this.starts[decisions - 1] ?? 0, this.starts[decisions])
      .filter(({ audience }) => audience & bit);
  }

  /** The view now, or as it was when only that many decisions had been made. */
  view(viewer: Viewer, decisions = this.starts.length): View {
    const end = this.starts[decisions] ?? this.happenings.length;
    const kept = this.builders.get(viewer);
    const { builder, next } =
      kept && kept.next <= end ? kept : { builder: new ViewBuilder(this.program, this.narrator, viewer), next: 0 };
    for (const observation of this.observations(viewer, next, end)) builder.observe(observation);
    this.builders.set(viewer, { builder, next: end });
    return builder.view();
  }
}
