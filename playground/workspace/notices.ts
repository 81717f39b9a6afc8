import { signal } from "@preact/signals";
import { capitalised } from "../../dsl/wording.ts";

/** A line under the top bar, which stays until it is dismissed or another game is opened. */
export interface Notice {
  tone: "plain" | "warning" | "danger";
  text: string;
  actions?: { label: string; run(): void }[];
}

export const notices = signal<readonly Notice[]>([]);

export function notify(tone: Notice["tone"], text: string, actions?: Notice["actions"]): void {
  notices.value = [...notices.peek().filter((each) => each.text !== text), { tone, text, actions }];
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((each) => each !== notice);
}

export function sentenceOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  // A message may start with a file's name, whose case matters.
  return `${/^\S*[./]/.test(message) ? message : capitalised(message)}.`;
}
