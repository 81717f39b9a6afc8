import "fake-indexeddb/auto";
import { IDBFactory } from "fake-indexeddb";
import { vi } from "vitest";
import { openDraftStore } from "../../../playground/storage/draft-store.ts";
import { Drafts } from "../../../playground/storage/drafts.ts";
import { resetSync } from "../../../playground/storage/sync.ts";
import { notices } from "../../../playground/ui/notices.ts";
import { edited, openGame } from "../../../playground/workspace/state.ts";
import { stubLocalStorage } from "../../support/local-storage.ts";

/** A browser that has stored nothing. Gives its local storage. */
export async function emptyBrowser() {
  const store = stubLocalStorage();
  vi.stubGlobal("indexedDB", new IDBFactory());
  notices.value = [];
  await openDraftStore();
  return store;
}

export function opened(game, scope?: string) {
  openGame(game);
  resetSync();
  const drafts = new Drafts(game, scope);
  drafts.restore();
  resetSync();
  return drafts;
}

export async function worked(game, work) {
  const drafts = opened(game);
  work();
  await drafts.save();
  return edited.value;
}

/** The `number`th write from now, and all after it, take their transactions down with them. */
export function failWritesFrom(number: number) {
  const put = Reflect.get(IDBObjectStore.prototype, "put");
  let writes = 0;
  return vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(function (this: IDBObjectStore, ...values) {
    const request = put.apply(this, values);
    if (++writes >= number) request.addEventListener("success", () => this.transaction.abort());
    return request;
  });
}
