import type { Variable, Zone } from "../../model/game.ts";

/**
 * What can be said of a value before play: which secrets it follows from, and a name that another mention of the same
 * value shares.
 *
 *     player.shown = player.role        the value is named role[player], and follows from that secret
 *     announce "{player.role}"          this reveals the name role[player], which covers the secret
 *
 * A secret is covered once anything on the way from it to the value has been revealed. So announcing a card covers its
 * suit, but announcing its suit does not cover its rank.
 */
export interface Traced {
  name: number;
  secrets: Taint[];
  /** Which zone it is, if it is one. */
  zone?: Zone;
}

export interface Taint {
  source: "choice" | "card" | "variable" | "chance";
  /** The names of the values on the way from it. */
  path: number[];
  /** The value is the zone that holds it, the secret itself, a column of it, or something picked out by it. */
  via: "pile" | "value" | "column" | "selection";
  /** The name of the player whose secret it is. A drawn card is that of whoever gets it, as is a test of each player's own. */
  holder?: number | "taker" | "each";
  /** Everyone knows whether it is none, or how many cards the pile has. */
  showsPresence?: boolean;
  /** What a test of it came to is told in private. */
  isPrivateAnswer?: boolean;
  /** For chance: where it was called on, and the variable that the result was read back from. */
  site?: object;
  keptIn?: Variable;
  /** For a card chosen in the open: how many loops deep. It may be shown at any time in that turn of the loop. */
  loopDepth?: number;
}

/** More than anyone writes in one formula. It keeps definitions that each use the next twice from doubling the work. */
const MOST_SECRETS = 24;

export function reachedVia(via: Taint["via"], secrets: readonly Taint[]): Taint[] {
  return secrets.map((secret) => (secret.via === "selection" ? secret : { ...secret, via }));
}

/** What the table has been shown so far, on the way through the rules that is being followed. */
export class Knowledge {
  private readonly names = new Map<string, number>();
  private readonly ids = new Map<object, number>();
  private readonly versions = new Map<object, number>();
  private revealed = new Set<number>();
  private readonly order: number[] = [];
  private count = 0;

  fresh(): number {
    return ++this.count;
  }

  /** The same parts give the same name, until one of them is `changed`. */
  name(...parts: (string | number | object)[]): number {
    const key = parts
      .map((part) => (typeof part === "object" ? `${this.idOf(part)}@${this.versions.get(part) ?? 0}` : part))
      .join();
    const name = this.names.get(key) ?? this.fresh();
    this.names.set(key, name);
    return name;
  }

  changed(thing: object): void {
    this.versions.set(thing, (this.versions.get(thing) ?? 0) + 1);
  }

  traced(name: number, secrets: readonly Taint[], ...aliases: number[]): Traced {
    const kept = this.uncovered(secrets).slice(0, MOST_SECRETS);
    return { name, secrets: kept.map((secret) => ({ ...secret, path: [...secret.path, name, ...aliases] })) };
  }

  reveal(name: number): void {
    if (this.revealed.has(name)) return;
    this.revealed.add(name);
    this.order.push(name);
  }

  isRevealed(name: number): boolean {
    return this.revealed.has(name);
  }

  confide(name: number, player: number): void {
    this.reveal(this.name("known to", name, player));
  }

  uncovered(secrets: readonly Taint[]): Taint[] {
    return secrets.filter(({ path }) => !path.some((name) => this.revealed.has(name)));
  }

  isConfidedTo({ path }: Taint, player: number): boolean {
    return path.some((name) => this.revealed.has(this.name("known to", name, player)));
  }

  isKnownTo(secret: Taint, player: number): boolean {
    return this.isConfidedTo(secret, player) || secret.holder === player || typeof secret.holder === "string";
  }

  asIfNothingWereRevealed<Result>(follow: () => Result): Result {
    const { revealed } = this;
    this.revealed = new Set();
    const result = follow();
    this.revealed = revealed;
    return result;
  }

  /** Follows a branch, and then forgets what only that branch revealed, which it gives. */
  branch(follow: () => void): number[] {
    const start = this.order.length;
    follow();
    const names = this.order.splice(start);
    for (const name of names) this.revealed.delete(name);
    return names;
  }

  private idOf(thing: object): number {
    const id = this.ids.get(thing) ?? this.fresh();
    this.ids.set(thing, id);
    return id;
  }
}
