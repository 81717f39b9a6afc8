import { type Choice, isMark } from "../../../dsl/model.ts";
import {
  absorb,
  audienceAt,
  FACE,
  PILE,
  type Place,
  type Program,
  SEAT,
  seatAt,
} from "../../../interpreter/runtime.ts";

/** Whether the others see the answer before they next choose. */
export function isOpenChoice(program: Program, choice: Choice): boolean {
  return (
    !choice.secret && !choice.words.some((word) => word.secret) && !program.choiceSites.get(choice)?.statement.together
  );
}

/** Whether the rules give a seat a choice, a zone or a variable that the others do not see. */
export function allowsSecrets(program: Program): boolean {
  const { choices, zones, variables } = program.game;
  return (
    choices.some((choice) => choice.isFaceDown || !isOpenChoice(program, choice)) ||
    [...zones, ...variables].some(({ seenBy }) => seenBy === "owner")
  );
}

/** What one seat can see of the table and of its own options, as one number. */
export class InformationSet {
  /** Addresses, each followed by its mask. */
  private readonly values: number[] = [];
  private readonly lists: number[] = [];
  private readonly piles: Place[];

  constructor(
    program: Program,
    private readonly seat: number,
  ) {
    const { layout, players, options } = program;
    for (const { variable, slot, stride, extents, mask } of layout.variables.values()) {
      for (let index = 0; !isMark(variable) && index * stride < slot.size; index++) {
        if (audienceAt(variable.seenBy, extents, index, players) & (1 << seat))
          (variable.type.is === "list" ? this.lists : this.values).push(slot.at + index * stride, mask);
      }
    }
    this.values.push(seatAt(seat) + SEAT.choice, -1, seatAt(seat) + SEAT.words, -1);
    this.lists.push(options.at + seat * options.stride, FACE);
    this.piles = layout.places.filter((place) => place.counted & (1 << seat));
  }

  /** Call it while the seat is being asked. The order of a pile is left out. */
  digest(state: Int32Array, start: number): number {
    const { values, lists } = this;
    let digest = start;
    for (let index = 0; index < values.length; index += 2)
      digest = absorb(digest, (state[values[index]!]! & values[index + 1]!) + 1);
    for (let index = 0; index < lists.length; index += 2) {
      const at = lists[index]!;
      digest = absorb(digest, state[at]!);
      for (let item = 1; item <= state[at]!; item++) digest = absorb(digest, state[at + item]! & lists[index + 1]!);
    }
    for (const { at, seen } of this.piles) {
      let faces = state[at + PILE.size]!;
      for (let card = 0; seen & (1 << this.seat) && card < state[at + PILE.size]!; card++)
        faces = (faces + absorb(absorb(0, state[at + PILE.cards + card]! & FACE), 1)) | 0;
      digest = absorb(digest, faces);
    }
    return digest;
  }
}
