/** A seat at the table with this invitation. */
export interface StoredSeat {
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
type StorageArea = "sessionStorage" | "localStorage";

const ITEM = "houserules seat";

/** A browser may refuse to store anything. The seat then lasts as long as the page. */
export function storedSeat(area: StorageArea, key: string): StoredSeat | undefined {
  try {
    const seat = JSON.parse(window[area].getItem(ITEM) ?? "null") as StoredSeat | null;
    return seat?.key === key ? seat : undefined;
  } catch {
    return undefined;
  }
}

export function storeSeat(seat: StoredSeat): void {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(ITEM, JSON.stringify(seat));
  } catch {
    // As above.
  }
}

export function forgetSeat({ key, token }: Pick<StoredSeat, "key" | "token">): void {
  for (const area of ["sessionStorage", "localStorage"] as const)
    if (storedSeat(area, key)?.token === token) window[area].removeItem(ITEM);
}
