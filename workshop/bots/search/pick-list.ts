import { type Choice, isCard } from "../../../dsl/model.ts";
import { absorb, copyOf, type Execution, FACE, HEAD, SEAT, seatAt } from "../../../interpreter/runtime.ts";
import { optionCode } from "./evidence.ts";
import { type Rng, SEEDS } from "./rng.ts";

/** One draw in this many ignores the favourite, which may be a wrong guess. */
const DOUBT = { sure: 64, unsure: 2 } as const;
const MOST_TRIES = 20_000;

/** A result of chance that the seat seems to have seen. */
export interface Sighting {
  meaning: number;
  isSure: boolean;
}

function scramble(seed: number, id: number): number {
  return absorb(absorb(absorb(seed, id), seed), 1) >>> 1;
}

/** An id only seeds a ranking, so it does no harm if two cards of a vast deck share one. */
function idOfCopy(card: number): number {
  return (card & FACE) ^ (copyOf(card) << 12);
}

/**
 * What an imagined game may pick at one pause, given what the seat observed.
 *
 * A seed puts everything that could ever be picked in a random order, and the first that is in the list is taken. So
 * a fresh seed draws evenly, and the same seed takes the same card from a deck that an earlier change has disturbed.
 */
export class PickList {
  /** How many picks are allowed, of the `size` that the rules offer. */
  count = 0;
  private size = 0;
  /** If the picks are just the numbers from this one, they are not listed. */
  private low?: number;
  private readonly picks: number[] = [];
  private readonly meanings: number[] = [];
  private readonly ids: number[] = [];
  private readonly fromPiles: boolean[] = [];
  private lastSeed = -1;
  private lastDrawn = 0;
  private favourite = 0;
  private favoured = 0;
  private doubt: number = DOUBT.sure;

  ofChance({ state }: Execution, areCards: boolean, size: number, sighting: Sighting | undefined): void {
    const at = state[HEAD.chanceAt]!;
    this.size = size;
    this.count = at === 0 ? size : 0;
    this.low = at === 0 ? state[HEAD.chanceLow]! : undefined;
    for (let entry = 0; at !== 0 && entry < size; entry++) this.allowValue(entry, state[at + entry]!, areCards);
    this.favour(sighting?.meaning, sighting?.isSure);
  }

  /** Allows the answer that was seen, and if the seat may have missed this one, every secret option. */
  ofDecision(
    table: Execution,
    seat: number,
    choice: Choice,
    size: number,
    seen: number | undefined,
    own: boolean,
  ): void {
    const { program, state } = table;
    const at = program.options.at + seat * program.options.stride;
    const areCards = isCard(choice.type);
    this.size = size;
    this.count = 0;
    this.low = undefined;
    const isUnseen = !own && (choice.secret || (choice.isFaceDown === true && seen === 0));
    let pick = 0;
    for (; pick < state[at]!; pick++) {
      const value = state[at + 1 + pick]!;
      if (isUnseen || (areCards ? value & FACE : value) === seen) this.allowValue(pick, value, areCards);
    }
    for (let words = state[seatAt(seat) + SEAT.words]!; words !== 0; words &= words - 1, pick++) {
      const word = 32 - Math.clz32(words & -words);
      const meaning = optionCode(word, 0);
      if ((choice.words[word - 1]!.secret && !own) || meaning === seen) this.allow(pick, meaning, meaning);
    }
    this.favour(seen);
  }

  /** Makes nearly every draw give this, if it is in the list. */
  favour(meaning: number | undefined, isSure = true): void {
    this.doubt = isSure ? DOUBT.sure : DOUBT.unsure;
    this.lastSeed = -1;
    this.favourite = meaning ?? 0;
    this.favoured = meaning === undefined ? 0 : this.countOf(meaning);
  }

  get hasFavourite(): boolean {
    return this.favoured > 0;
  }

  /** The option's or the entry's position in the game, for a place in the list. */
  pick(place: number): number {
    return this.low === undefined ? this.picks[place]! : place;
  }

  meaning(place: number): number {
    return this.low === undefined ? this.meanings[place]! : this.low + place;
  }

  isFromPile(place: number): boolean {
    return this.low === undefined && this.fromPiles[place]!;
  }

  has(meaning: number): boolean {
    return this.countOf(meaning) > 0;
  }

  draw(seed: number): number {
    if (seed !== this.lastSeed) this.lastDrawn = this.firstBy((this.lastSeed = seed));
    return this.lastDrawn;
  }

  private firstBy(seed: number): number {
    const keepsToFavourite = this.favoured > 0 && scramble(~seed, 0) % this.doubt !== 0;
    if (this.low !== undefined) return keepsToFavourite ? this.favourite - this.low : seed % this.count;
    let first = 0;
    let best = -1;
    for (let place = 0; place < this.count; place++) {
      if (keepsToFavourite && this.meanings[place] !== this.favourite) continue;
      const rank = scramble(seed, this.ids[place]!);
      if (rank <= best) continue;
      best = rank;
      first = place;
    }
    return first;
  }

  /** A random one of the seeds that draw a meaning in the list: `seed` itself, if it does. */
  seedFor(meaning: number, seed: number, rng: Rng): number {
    const { low, count } = this;
    let tried = seed;
    for (let tries = 0; tries < MOST_TRIES && this.meaning(this.draw(tried)) !== meaning; tries++)
      tried = low === undefined ? rng.below(SEEDS) : meaning - low + count * rng.below(Math.floor(SEEDS / count));
    return tried;
  }

  /** How much likelier a pick is in a game of random players than it is to be drawn here. */
  weight(place: number): number {
    const { count, favoured, size, doubt } = this;
    if (favoured === 0) return count / size;
    const share = this.meaning(place) === this.favourite ? (doubt - 1) / favoured : 0;
    return doubt / (share + 1 / count) / size;
  }

  private allowValue(pick: number, value: number, isACard: boolean): void {
    if (isACard && copyOf(value) !== 0) return this.allow(pick, value & FACE, idOfCopy(value), true);
    const meaning = isACard ? value & FACE : value;
    this.allow(pick, meaning, absorb(absorb(0, meaning), this.countOf(meaning)));
  }

  private allow(pick: number, meaning: number, id: number, isFromPile = false): void {
    this.picks[this.count] = pick;
    this.fromPiles[this.count] = isFromPile;
    this.meanings[this.count] = meaning;
    this.ids[this.count++] = id;
  }

  private countOf(meaning: number): number {
    if (this.low !== undefined) return Number(meaning >= this.low && meaning < this.low + this.count);
    let found = 0;
    for (let place = 0; place < this.count; place++) if (this.meanings[place] === meaning) found++;
    return found;
  }
}
