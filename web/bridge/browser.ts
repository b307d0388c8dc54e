// The files of this build, downloads and the clipboard.

/** The address of a file of this build. */
export function assetUrl(path: string): string {
  return new URL(path, import.meta.url).href;
}

export async function fetchAsset(path: string): Promise<string> {
  const response = await fetch(assetUrl(path));
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

export function download(name: string, content: string | Blob): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.click();
  URL.revokeObjectURL(link.href);
}

export async function copy(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
}

/** Keeps this build for use offline. Where the browser will not, the site still works online. */
export function keepOffline(): void {
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}
