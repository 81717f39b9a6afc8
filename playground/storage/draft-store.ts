import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { notify } from "../ui/notices.ts";
import { withDeadline } from "./deadline.ts";
import { newCopyId, readStored, storedKeysAfter, writeStored } from "./local-storage.ts";
import { mergedDrafts } from "./merge-drafts.ts";

// Drafts and their pictures are in IndexedDB. Release 1.0 kept drafts in local storage, and so does a browser that
// refuses the page a database. What is there is taken in whenever it has changed, and is never taken away: to a tab
// that still runs 1.0, that would be the game being reset.

const NAME = "houserules";
const STORES = ["drafts", "pictures", "migrated"] as const;
const LOCAL = "draft:";
const FORKED =
  "An older playground has changed the same lines of a game as this one. Its version is now a copy, in the list of games.";

interface Schema extends DBSchema {
  drafts: { key: string; value: string };
  /** Each draft has its own, so that none is deleted from under another. */
  pictures: { key: [draft: string, pointer: string]; value: Blob };
  /** A draft in local storage as it was last taken in, and the draft that it went into. */
  migrated: { key: string; value: { json: string; into: string } };
}

type Transaction = IDBPTransaction<Schema, typeof STORES, "readwrite">;

export interface DraftWrite {
  /** Without one, the draft is deleted. */
  json: string | undefined;
  /** All that it has, by pointer. One that is stored already needs no bytes. */
  pictures: ReadonlyMap<string, Blob | undefined>;
}

let connection: Promise<IDBPDatabase<Schema>> | undefined;
let channel: BroadcastChannel | undefined;
let isRefused = false;
const drafts = new Map<string, string>();

/** Every draft by id, as this tab last saw it. */
export const storedDrafts: ReadonlyMap<string, string> = drafts;

export function hasDatabase(): boolean {
  return !isRefused;
}

function database(): Promise<IDBPDatabase<Schema>> {
  connection ??= openDB<Schema>(NAME, 1, {
    upgrade(made) {
      for (const name of STORES) made.createObjectStore(name);
    },
    // A later release is waiting to change the database.
    blocking() {
      void connection?.then((open) => open.close());
      connection = undefined;
    },
    terminated: () => (connection = undefined),
  });
  return connection;
}

function remember(id: string, json: string | undefined): void {
  if (json === undefined) drafts.delete(id);
  else drafts.set(id, json);
}

/** Where both stores have changed the same lines, local storage's draft becomes a game of its own. Gives the draft that was written. */
async function migrate(
  transaction: Transaction,
  id: string,
): Promise<{ json: string; into: string; isForked: boolean } | undefined> {
  const json = readStored(LOCAL + id);
  const last = await transaction.objectStore("migrated").get(id);
  if (json === undefined || json === last?.json) return undefined;
  const target = last?.into ?? id;
  const current = await transaction.objectStore("drafts").get(target);
  const merged = current === undefined || current === last?.json ? json : mergedDrafts(last?.json, current, json);
  const into = merged === undefined ? newCopyId() : target;
  // These fail with the transaction, which reports it. The draft can be read even then.
  transaction
    .objectStore("drafts")
    .put(merged ?? json, into)
    .catch(() => undefined);
  transaction
    .objectStore("migrated")
    .put({ json, into }, id)
    .catch(() => undefined);
  return { json: merged ?? json, into, isForked: merged === undefined };
}

async function write(transaction: Transaction, id: string, { json, pictures }: DraftWrite): Promise<void> {
  const store = transaction.objectStore("pictures");
  // A list sorts after every text.
  const stored = new Set((await store.getAllKeys(IDBKeyRange.bound([id], [id, []]))).map(([, pointer]) => pointer));
  const requests: Promise<unknown>[] = [];
  try {
    for (const pointer of stored) if (!pictures.has(pointer)) requests.push(store.delete([id, pointer]));
    for (const [pointer, blob] of pictures)
      if (blob && !stored.has(pointer)) requests.push(store.put(blob, [id, pointer]));
    if (json !== undefined) requests.push(transaction.objectStore("drafts").put(json, id));
    else requests.push(transaction.objectStore("drafts").delete(id), transaction.objectStore("migrated").delete(id));
  } finally {
    await Promise.all(requests);
  }
}

function updateLocal(id: string, change: (stored: string | undefined) => DraftWrite | undefined): void {
  remember(id, readStored(LOCAL + id));
  const wanted = change(drafts.get(id));
  if (!wanted) return;
  if (wanted.pictures.size > 0 || !writeStored(LOCAL + id, wanted.json)) throw new Error("the draft was not stored");
  remember(id, wanted.json);
}

/**
 * Reads a draft, and writes whatever `change` gives, with no other tab's write in between.
 * If it rejects, nothing was written.
 */
export async function updateDraft(
  id: string,
  change: (stored: string | undefined) => DraftWrite | undefined = () => undefined,
): Promise<void> {
  if (isRefused) return updateLocal(id, change);
  const transaction = (await database()).transaction(STORES, "readwrite");
  const written = new Map<string, string | undefined>();
  let isForked = false;
  const work = async (): Promise<void> => {
    const before = await transaction.objectStore("drafts").get(id);
    remember(id, before ?? readStored(LOCAL + id));
    const migrated = await migrate(transaction, id);
    if (migrated) written.set(migrated.into, migrated.json);
    isForked = migrated?.isForked ?? false;
    remember(id, written.get(id) ?? before);
    const wanted = change(drafts.get(id));
    if (!wanted) return;
    written.set(id, wanted.json);
    await write(transaction, id, wanted);
  };
  // Work that throws would otherwise leave what it had written so far to be committed.
  await Promise.all([work().catch(() => transaction.abort()), transaction.done]);
  if (isForked) notify("warning", FORKED);
  for (const [each, json] of written) {
    remember(each, json);
    // A channel has no origin to name: it reaches only this site's tabs.
    // oxlint-disable-next-line unicorn/require-post-message-target-origin
    channel?.postMessage(each);
  }
}

export function deleteDraft(id: string): Promise<void> {
  writeStored(LOCAL + id, undefined);
  return updateDraft(id, () => ({ json: undefined, pictures: new Map() }));
}

export async function storedPicture(id: string, pointer: string): Promise<Blob | undefined> {
  return isRefused ? undefined : (await database()).get("pictures", [id, pointer]);
}

/** Reads every draft. One that there is no room to migrate is read from where it is. */
export async function openDraftStore(): Promise<void> {
  drafts.clear();
  connection = undefined;
  const open = await withDeadline(Promise.resolve().then(database)).catch(() => undefined);
  isRefused = open === undefined;
  const readAll = async (): Promise<unknown> => {
    const ids = new Set([...((await open?.getAllKeys("drafts")) ?? []), ...storedKeysAfter(LOCAL)]);
    return Promise.allSettled([...ids].map((id) => updateDraft(id)));
  };
  // Another tab may be storing many pictures. A draft that comes late is merged in like that tab's edits.
  await withDeadline(readAll()).catch(() => undefined);
}

/** Calls `onChange` once what another tab has stored is among `storedDrafts`. */
export function watchDrafts(onChange: () => void): void {
  const reread = (id: string): void => void updateDraft(id).then(onChange, onChange);
  channel = new BroadcastChannel(`${NAME} drafts`);
  channel.addEventListener("message", ({ data }: MessageEvent<string>) => reread(data));
  addEventListener("storage", ({ key }) => {
    const id = key?.match(/^houserules:draft:(.*)/s)?.[1];
    if (id !== undefined) reread(id);
  });
}
