// Where the compiler's files are, on the site and in the browser's cache.

/** The bundler fills this in: the size of each compressed file, by its path under `compiler/`. */
declare const COMPILER_FILES: Record<string, number>;

export const folder = new URL("../compiler/", import.meta.url);

export const files = Object.entries(COMPILER_FILES).map(([path, bytes]) => ({
  url: new URL(path, folder).href,
  bytes,
}));

/** Nothing where the browser keeps no cache. The service worker answers from this one too. */
export async function openCache(): Promise<Cache | undefined> {
  return globalThis.caches?.open(`clonescope-compiler ${folder.href}`).catch(() => undefined);
}
