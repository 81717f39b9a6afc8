import { signal } from "@preact/signals";
import { capitalised } from "../../dsl/source.ts";

export interface Action {
  label: string;
  run(this: void): void;
  isDisabled?: boolean;
}

/** A line under the top bar. A plain one goes by itself; others stay until dismissed, or until another game is opened. */
export interface Notice {
  tone: "plain" | "warning" | "danger";
  text: string;
  actions?: Action[];
}

const PLAIN_MILLISECONDS = 6_000;

export const notices = signal<readonly Notice[]>([]);

export function notify(tone: Notice["tone"], text: string, actions?: Action[]): void {
  const notice = { tone, text, actions };
  notices.value = [...notices.peek().filter((each) => each.text !== text && each.tone !== "plain"), notice];
  if (tone === "plain" && !actions) setTimeout(() => dismiss(notice), PLAIN_MILLISECONDS);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((each) => each !== notice);
}

export function sentenceOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  // A message may start with a file's name, whose case matters.
  return `${/^\S*[./]/.test(message) ? message : capitalised(message)}.`;
}
