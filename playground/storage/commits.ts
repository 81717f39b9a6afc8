import { signal } from "@preact/signals";
import type { RuleTexts } from "../../dsl/source.ts";
import type { ListedCommit, Texts } from "../../workshop/authoring.ts";
import { gameName, mainFiles } from "../workspace/games.ts";
import { original } from "../workspace/state.ts";
import { askServer, gameTextsFrom } from "./folder.ts";

/** The served folder's commits, newest first. */
export const commits = signal<readonly ListedCommit[]>([]);

const fetched = new Map<string, Texts>();

export async function readCommits(): Promise<void> {
  // A server that is gone is reported by the saving.
  const now = await askServer<ListedCommit[]>("commits").catch(() => undefined);
  if (now && now[0]?.id !== commits.peek()[0]?.id) commits.value = now;
}

/** The open game at a commit, even if it has been moved since. Undefined if it was not there. */
export async function rulesAt(id: string): Promise<RuleTexts | undefined> {
  const inFolder = fetched.get(id) ?? (await askServer<Texts>(`commit?id=${id}`)) ?? {};
  fetched.set(id, inFolder);
  const texts = gameTextsFrom(inFolder);
  const { game: now } = original.peek();
  const game = Object.hasOwn(texts, now) ? now : mainFiles(texts).find((path) => gameName(path) === gameName(now));
  return game === undefined ? undefined : { texts, game, variants: [], set: [] };
}
