const PREFIX = "houserules:";
const COPY = "copy ";

// A browser may refuse a page its store, which then reads as empty.

/** For the key of a new entry. Later ones sort later. */
export function newId(): string {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
}

export function newCopyId(): string {
  return COPY + newId();
}

export function isCopyId(id: string): boolean {
  return id.startsWith(COPY);
}

export function readStored(key: string): string | undefined {
  try {
    return localStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Without a text, the entry is removed. False if the store is full or refused. */
export function writeStored(key: string, text: string | undefined): boolean {
  try {
    if (text === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

/** What follows `start` in each key that begins with it. */
export function storedKeysAfter(start: string): string[] {
  try {
    const whole = PREFIX + start;
    return Object.keys(localStorage)
      .flatMap((key) => (key.startsWith(whole) ? key.slice(whole.length) : []))
      .sort();
  } catch {
    return [];
  }
}
