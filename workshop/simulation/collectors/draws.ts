import { isCard, type Kind } from "../../../dsl/model.ts";
import {
  chanceSite,
  chanceValue,
  copyOf,
  type Execution,
  FACE,
  HEAD,
  PHYSICAL,
  type Place,
  type Program,
  placeOfCard,
  type VariableLayout,
} from "../../../interpreter/runtime.ts";
import { kindIn, ownVariables } from "./things.ts";

/** One of chance's picks. `card` is 0 unless it gave a card, a row or a word. */
export interface Draw {
  card: number;
  kind?: Kind;
  /** The place that it came from, or 0 if it is only a name. */
  place: number;
  /** Tells one source of cards from another: the zone's id, or else what the rules call this use of chance. */
  source: string;
}

/** A seat's first card from one source. */
export interface Dealt {
  seat: number;
  /** Its place among the game's draws. */
  at: number;
  /** Every card that it might have been, itself included. */
  pool: number[];
  /** For those that went elsewhere earlier in the same deal, their places among the draws. */
  earlier: Map<number, number>;
}

export function ownerOf(place: Place | undefined, { layout, players }: Program): number {
  if (place?.zone.per[0]?.is !== "players") return -1;
  const size = layout.zones.get(place.zone)!.extents.reduce((product, extent) => product * extent.size, 1);
  return Math.floor(place.index / (size / players));
}

export function faceOf(kind: Kind, card: number): number {
  return kind.is === "cards" ? card & FACE : card;
}

/** What chance would give for an entry. */
export function cardAt(exec: Execution, entry: number): number {
  return chanceValue(exec, entry) & (isCard(chanceSite(exec).type) ? PHYSICAL : -1);
}

/** Follows a game's draws. One is dealt to a seat if it is among that seat's things before anyone has decided anything more. */
export class Draws {
  all: Draw[] = [];
  dealt: Dealt[] = [];
  /** The draws since the last decision, each with what was left to draw. */
  private pending: { at: number; entries: Int32Array }[] = [];
  /** For each source, a bit for each seat that has had a card from it. */
  private readonly served = new Map<string, number>();
  private readonly variables: VariableLayout[];
  private readonly owners: number[];

  constructor(private readonly exec: Execution) {
    const { program } = exec;
    this.variables = ownVariables(program);
    this.owners = Array.from(program.layout.places, (place) => ownerOf(place, program));
  }

  begin(): void {
    [this.all, this.dealt, this.pending] = [[], [], []];
    this.served.clear();
  }

  note(size: number, entry: number): void {
    const { exec } = this;
    const { type, name } = chanceSite(exec);
    const first = exec.state[HEAD.chanceAt]!;
    if (type.is !== "item" || first === 0) return void this.all.push({ card: 0, place: 0, source: "" });
    const card = cardAt(exec, entry);
    const place = isCard(type) && copyOf(card) > 0 ? placeOfCard(exec, card) : 0;
    const source = exec.program.layout.places[place]?.zone.id ?? name;
    if (this.served.get(source) !== (1 << exec.program.players) - 1)
      this.pending.push({ at: this.all.length, entries: exec.state.slice(first, first + size) });
    this.all.push({ card, kind: type.kind, place, source });
  }

  /** Call it at each decision, and at the end. */
  settle(): void {
    if (this.pending.length === 0) return;
    const { all, served, pending } = this;
    for (const [order, { at, entries }] of pending.entries()) {
      const { source, place, kind } = all[at]!;
      const seat = this.holderOf(all[at]!);
      if (seat < 0 || (served.get(source) ?? 0) & (1 << seat)) continue;
      served.set(source, (served.get(source) ?? 0) | (1 << seat));
      const pool: number[] = [];
      for (const card of entries) pool.push(kind!.is === "cards" ? card & PHYSICAL : card);
      const earlier = new Map<number, number>();
      for (const each of place > 0 ? pending.slice(0, order) : []) {
        const draw = all[each.at]!;
        if (draw.place === place && !pool.includes(draw.card)) earlier.set(draw.card, each.at);
      }
      this.dealt.push({ seat, at, pool: [...pool, ...earlier.keys()], earlier });
    }
    this.pending = [];
  }

  private holderOf({ card, kind, place }: Draw): number {
    const { exec } = this;
    const lies = place > 0 ? placeOfCard(exec, card) : 0;
    if (lies !== place && (this.owners[lies] ?? -1) >= 0) return this.owners[lies]!;
    let holders = 0;
    for (const variable of this.variables)
      for (let seat = 0; kindIn(variable) === kind && seat < exec.program.players; seat++)
        if ((exec.state[variable.slot.at + seat]! & PHYSICAL) === card) holders |= 1 << seat;
    return holders & (holders - 1) ? -1 : 31 - Math.clz32(holders);
  }
}
