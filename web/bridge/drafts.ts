// Keeps the newest drafts in IndexedDB, which has room for a large module.

import { delMany, get, set, update } from "idb-keyval";

/** `Draft` in drafts.rs. */
interface Draft {
  id: string;
  name: string;
}

const KEPT = 10;
const LIST = "clonescope-drafts";
const keyOf = (id: string): string => `clonescope-draft-${id}`;

/** The newest comes first. */
export async function listDrafts(): Promise<Draft[]> {
  return (await get<Draft[]>(LIST)) ?? [];
}

export function loadDraft(id: string): Promise<unknown> {
  return get(keyOf(id));
}

export async function saveDraft(id: string, name: string, view: unknown): Promise<void> {
  let dropped: Draft[] = [];
  await set(keyOf(id), view);
  await update<Draft[]>(LIST, (old = []) => {
    const drafts = [{ id, name }, ...old.filter((draft) => draft.id !== id)];
    dropped = drafts.splice(KEPT);
    return drafts;
  });
  await delMany(dropped.map((draft) => keyOf(draft.id)));
}

export async function forgetDrafts(): Promise<void> {
  await delMany([LIST, ...(await listDrafts()).map((draft) => keyOf(draft.id))]);
}
