import type { Span } from "../dsl/source.ts";
import type { Program } from "./lowered.ts";
import { Speaker } from "./naming.ts";
import { type Decision, Narrator } from "./narrator.ts";
import { bitOf, type Observation, type Sink, type Viewer } from "./observations.ts";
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

  observations(viewer: Viewer, from = 0): Observation[] {
    const bit = bitOf(viewer);
    return this.happenings.slice(from).flatMap(({ observation, audience }) => (audience & bit ? [observation] : []));
  }

  view(viewer: Viewer): View {
    const entry = this.builders.get(viewer) ?? {
      builder: new ViewBuilder(this.program, this.narrator, viewer),
      next: 0,
    };
    for (const observation of this.observations(viewer, entry.next)) entry.builder.observe(observation);
    this.builders.set(viewer, { ...entry, next: this.happenings.length });
    return entry.builder.view();
  }
}
