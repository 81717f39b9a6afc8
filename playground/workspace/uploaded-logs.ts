import { signal } from "@preact/signals";
import type { Texts } from "../../workshop/authoring.ts";
import { original } from "./state.ts";

/** The logs that were uploaded for each game. They name people, so they go into no draft or link, and last only as long as the page. */
export const uploadedLogs = signal<ReadonlyMap<string, Texts>>(new Map());

/** In place of any that were uploaded for the open game before. */
export function showLogs(logs: Texts): void {
  uploadedLogs.value = new Map(uploadedLogs.peek()).set(original.peek().id, logs);
}
