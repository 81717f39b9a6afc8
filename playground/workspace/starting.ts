import { signal } from "@preact/signals";

/** "Start a game" is open, with the files that it was opened for. Each request is a new object. */
export const starting = signal<{ files: readonly File[] } | undefined>(undefined);

/** Opens "Start a game" on a sheet and its pictures, or with no files on its three ways to start. */
export function offerSheet(files: readonly File[]): void {
  starting.value = { files };
}
