import { COPY_SHIFT, SOMEWHERE } from "../ir/cards.ts";
import { PILE } from "../ir/layout.ts";
import type { Program } from "../ir/lowered.ts";
import { bitOf, type Observation, type Viewer } from "../ir/observations.ts";
import { PileMemory } from "./pile-memory.ts";

/** What one viewer knows of the variables and piles, from their observations alone. */
export class Memory {
  private readonly values = new Map<number, Map<number, number[]>>();
  private readonly piles = new Map<number, PileMemory>();

  constructor(
    private readonly program: Program,
    private readonly viewer: Viewer,
  ) {}

  /** A variable's value, or the items of its list. Empty until it is seen to change. */
  value(variable: number, index: number): number[] {
    return this.values.get(variable)?.get(index) ?? [];
  }

  pile(place: number): PileMemory {
    if (!this.piles.has(place)) this.piles.set(place, new PileMemory());
    return this.piles.get(place) as PileMemory;
  }

  observe({ event, id, args }: Observation): void {
    const [first = 0, second = 0, third = 0, fourth = 0, fifth = 0] = args;
    if (event === "value")
      this.values.set(id, (this.values.get(id) ?? new Map<number, number[]>()).set(first, args.slice(1)));
    if (event === "mark") this.pile(first).cards[second]?.marks.set(id, third);
    if (event === "start") this.pile(id).start(args);
    if (event === "shuffle") this.pile(id).shuffle((this.program.layout.place(id).seen & bitOf(this.viewer)) !== 0);
    if (event === "move") {
      const face = first === 0 ? fifth : this.pile(first).remove(second, fifth);
      if (third !== 0) this.pile(third).add(fourth, face);
    }
    for (let at = 0; event === "show" && at < args.length; at += 3) {
      const [place = 0, position = 0, face = 0] = args.slice(at, at + 3);
      if (place !== 0) this.pile(place).show(position, face);
    }
  }

  /**
   * A state that holds what is known, with its piles as `writeView` describes them, and zeros for all the rest.
   * Formulas can be worked out on it; it cannot be played on.
   */
  asState(): Int32Array {
    const { layout } = this.program;
    const state = new Int32Array(layout.size);
    const variables = [...layout.variables.values()];
    for (const { number, variable, slot, stride } of variables) {
      for (const [index, items] of this.values.get(number) ?? []) {
        state.set(variable.type.is === "list" ? [items.length, ...items] : items, slot.at + index * stride);
      }
    }
    let copy = 0;
    for (const [number, { cards, somewhere }] of [...this.piles].sort(([a], [b]) => a - b)) {
      const { at, seen } = layout.place(number);
      const loose = somewhere
        .toSorted((a, b) => b - a)
        .map((face) => (seen & bitOf(this.viewer) ? face : face | SOMEWHERE));
      state[at + PILE.size] = cards.length;
      for (const [position, { face, marks }] of cards.entries()) {
        state[at + PILE.cards + position] = (face || (loose.pop() ?? 0)) | (++copy << COPY_SHIFT);
        state[layout.locations.at + copy] = number;
        for (const [variable, value] of marks) state[variables[variable]!.slot.at + copy] = value;
      }
    }
    return state;
  }
}
