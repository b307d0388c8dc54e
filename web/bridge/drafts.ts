// Keeps drafts in IndexedDB, which has room for a large module. docs/drafts.md gives the format.
// Each function is one transaction, so no tab ever sees half of what another did.

import { createStore, promisifyRequest as answer } from "idb-keyval";

// `Head`, `Summary` and `Save` in state/draft.rs, as far as the store reads them.
interface Head {
  summary: Summary;
  view: object;
  edits: unknown[];
}

interface Summary {
  id: string;
  revision: number;
  saved: number;
  title?: string;
  name: string;
  firstLine: string;
  edited: boolean;
}

interface Save {
  head: Head;
  texts?: string[];
}

const transact = createStore("keyval-store", "keyval");
const headKey = (id: string): string => `clonescope/2/head/${id}`;
const textsKey = (id: string): string => `clonescope/2/texts/${id}`;

function read<T>(store: IDBObjectStore, key: string): Promise<T | undefined> {
  return answer(store.get(key));
}

/** Resolves once the change is in storage. */
async function change<T>(make: (store: IDBObjectStore) => Promise<T>): Promise<T> {
  return transact("readwrite", async (store) => {
    const [result] = await Promise.all([make(store), answer(store.transaction)]);
    return result;
  });
}

export function listDrafts(): Promise<Summary[]> {
  return change(async (store) => {
    await migrateVersion1(store);
    const heads: Head[] = await answer(store.getAll(IDBKeyRange.bound(headKey(""), headKey("~"))));
    return heads.map(({ summary }) => summary);
  });
}

export function loadDraft(id: string): Promise<Save | undefined> {
  return change(async (store) => {
    await migrateVersion1(store);
    const head = await read<Head>(store, headKey(id));
    return head && { head, texts: await read(store, textsKey(id)) };
  });
}

/** Refuses, with `false`, unless the stored revision is the one before. */
export function saveDraft({ head, texts }: Save): Promise<boolean> {
  return change(async (store) => {
    const { id, revision } = head.summary;
    const stored = (await read<Head>(store, headKey(id)))?.summary;
    if ((stored?.revision ?? 0) !== revision - 1) return false;
    if (texts) store.put(texts, textsKey(id));
    const summary = { ...head.summary, title: stored?.title, saved: Date.now() };
    store.put({ ...head, summary }, headKey(id));
    return true;
  });
}

export function renameDraft(id: string, title: string): Promise<void> {
  return change(async (store) => {
    const head = await read<Head>(store, headKey(id));
    if (head) store.put({ ...head, summary: { ...head.summary, title } }, headKey(id));
  });
}

/** Given a revision, spares a draft that has moved on from it. */
export function deleteDraft(id: string, revision?: number): Promise<void> {
  return change(async (store) => {
    const stored = (await read<Head>(store, headKey(id)))?.summary.revision;
    if (revision !== undefined && revision !== stored) return;
    store.delete(headKey(id));
    store.delete(textsKey(id));
  });
}

/** Version 1 has a list of ids, newest first, and one view for each. It has no dates. */
async function migrateVersion1(store: IDBObjectStore): Promise<void> {
  const LIST = "clonescope-drafts";
  const list = await read<{ id: string }[]>(store, LIST);
  if (!list) return;
  const moves = list.map(async ({ id: oldId }, age) => {
    const key = `clonescope-draft-${oldId}`;
    const old = await read<{ name?: string; input: string; second?: string }>(store, key);
    if (!old) return;
    // A tab that still runs version 1 can save a draft again after it was moved.
    const id = (await read(store, headKey(oldId))) ? `${oldId}-${Date.now()}` : oldId;
    const { input, second = "", ...view } = old;
    const firstLine = /\S.{0,79}/u.exec(input)?.[0] ?? "";
    const summary = { id, revision: 1, saved: -age, name: old.name ?? "", firstLine, edited: true };
    store.put({ summary, view, edits: [] } satisfies Head, headKey(id));
    store.put([input, second], textsKey(id));
    store.delete(key);
  });
  await Promise.all(moves);
  store.delete(LIST);
}
