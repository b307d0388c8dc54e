// What the page knows of the compiler without starting it.

import { files, folder, openCache } from "../compiler/files";

/** The bundler fills this in. */
declare const COMPILER_SCRIPT: string;

export function compilerScript(): string {
  return new URL(COMPILER_SCRIPT, folder).href;
}

/** The size of its download, or 0 if the site was built without it. */
export function compilerBytes(): number {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** A worker that cannot be started does not say why, so the site is asked. */
export async function isCompilerMissing(): Promise<boolean> {
  const { status, headers } = await fetch(compilerScript());
  // Some hosts answer for a missing file with a page.
  const isPage = status === 200 && Boolean(headers.get("Content-Type")?.includes("html"));
  return isPage || status === 403 || status === 404;
}

export async function isCompilerKept(): Promise<boolean> {
  const kept = new Set((await (await openCache())?.keys())?.map(({ url }) => url));
  return files.every(({ url }) => kept.has(url));
}
