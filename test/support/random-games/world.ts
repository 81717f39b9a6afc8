import { Stream } from "../../../interpreter/runtime/random.ts";

/** Every random game has these kinds, in sizes of its own: a set, a table, a grid and a kind of card. */
export const KINDS = ["player", "hue", "item", "cell", "card"];
export const TYPES = ["number", "number", "truth", ...KINDS];

/** The ways that rules go wrong in play. A game leaves out its guards against at most one of them, here and there. */
export const HAZARDS = [
  "overflow",
  "zero",
  "none",
  "place",
  "range",
  "extreme",
  "room",
  "empty zone",
  "missing card",
  "bare name",
  "no option",
  "no outcome",
  "die",
  "steps",
  "decisions",
  "nesting",
];

/** Sizes on both sides of what fits in the bits of one number. */
const SIZES = [1, 2, 2, 3, 3, 3, 4, 4, 5, 6, 8, 9, 16, 30, 31, 32, 33, 40];

export interface Shape {
  type: string;
  list?: boolean;
  /** It may be none. */
  optional?: boolean;
}

export interface Name extends Shape {
  id: string;
  /** It was given by `let`, and may be changed. */
  changes?: boolean;
  /** It is a card that lies in a zone. */
  lies?: boolean;
}

export interface Routine {
  id: string;
  isRule: boolean;
  takes: Name[];
  gives?: Shape;
  /** About how many formulas one call works out. */
  cost: number;
}

/** Where a formula or step stands. */
export interface Place {
  names: Name[];
  /** How many times the loops round it run it. */
  weight: number;
  /** It may change the game, ask and roll. */
  acts: boolean;
  inLoop?: boolean;
  inAtOnce?: boolean;
  inside?: Routine;
}

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

export class World {
  private readonly luck: Stream;
  private draws = 0;
  private named = 0;
  readonly hazard: string | undefined;
  /** Most of its steps handle cards. */
  readonly lovesCards: boolean;
  readonly columns: number;
  readonly lanes: number;
  /** The ends of the range `level`. */
  readonly levels: [number, number];
  readonly sizes: Record<string, number>;
  /** The most copies that a card has. */
  readonly copies: number;
  readonly variables: (Name & { per: string[]; size: number })[] = [];
  readonly zones: { id: string; per: string[] }[] = [];
  readonly routines: Routine[] = [];
  /** The cells with formulas or steps that are written so far, and so may be used. */
  readonly ready = new Set<string>();
  /** The cost of the routine being written. */
  spent = 0;

  constructor(seed: number) {
    this.luck = new Stream(seed, 0, 0);
    this.hazard = seed % 5 < 3 ? HAZARDS[(3 * Math.floor(seed / 5) + (seed % 5)) % HAZARDS.length] : undefined;
    this.lovesCards = this.chance(35);
    this.columns = this.between(1, 7);
    this.lanes = this.between(1, 5);
    const lowest = this.pick([1, 1, 0, -2, 5]);
    this.levels = [lowest, lowest + this.pick(SIZES) - 1];
    const [hue, item, card] = times(3, () => this.pick(SIZES));
    this.sizes = { player: this.between(1, 5), hue, item, card, cell: this.columns * this.lanes };
    this.copies = card > 9 ? this.between(1, 2) : this.between(1, 4);
  }

  between(low: number, high: number): number {
    return low + this.luck.below(high - low + 1, this.draws++);
  }

  chance(percent: number): boolean {
    return this.between(1, 100) <= percent;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)];
  }

  /** Makes one of the things that can be made here; the others are `false`. */
  oneOf<Made>(...makers: (false | undefined | (() => Made))[]): Made {
    return this.pick(makers.filter((maker) => !!maker))();
  }

  /** Whether to leave out a guard. */
  dares(hazard: string): boolean {
    return this.hazard === hazard && this.chance(40);
  }

  fresh(stem: string): string {
    return `${stem}${++this.named}`;
  }

  /** The id of a word, row or card. */
  member(kind: string, index = this.between(0, this.sizes[kind] - 1)): string {
    if (kind === "player") return `players[${index + 1}]`;
    if (kind === "cell") return `cell_${1 + (index % this.columns)}_${1 + Math.floor(index / this.columns)}`;
    return `${kind}_${index}`;
  }

  shape(): Shape {
    const type = this.pick(TYPES);
    if (type === "truth") return { type };
    return this.chance(30) ? { type, list: true } : { type, optional: type !== "number" && this.chance(40) };
  }
}

export const typeText = ({ type, list, optional }: Shape): string =>
  list ? `list of ${type}` : optional && type === "number" ? "optional number" : type;
