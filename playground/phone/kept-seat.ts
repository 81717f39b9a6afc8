/** A seat at the table with this invitation. */
export interface KeptSeat {
  key: string;
  name: string;
  token: string;
  /** The cover is up, and stays up until it is tapped. */
  isHidden?: boolean;
  /** The last game that this seat was shown. */
  game?: number;
}

/**
 * A tab's own seat is taken up again with no question. The browser's last is only offered, since several tabs on one
 * computer are several players.
 */
type Keeper = "sessionStorage" | "localStorage";

const ITEM = "houserules seat";

/** A browser may refuse to keep anything. The seat then lasts as long as the page. */
export function keptSeat(keeper: Keeper, key: string): KeptSeat | undefined {
  try {
    const seat = JSON.parse(window[keeper].getItem(ITEM) ?? "null") as KeptSeat | null;
    return seat?.key === key ? seat : undefined;
  } catch {
    return undefined;
  }
}

export function keepSeat(seat: KeptSeat): void {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(ITEM, JSON.stringify(seat));
  } catch {
    // As above.
  }
}

export function forgetSeat({ key, token }: Pick<KeptSeat, "key" | "token">): void {
  for (const keeper of ["sessionStorage", "localStorage"] as const)
    if (keptSeat(keeper, key)?.token === token) window[keeper].removeItem(ITEM);
}
