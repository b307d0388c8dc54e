// The service worker that keeps the site for use offline. As long as the server answers, the page is fetched
// from it, and that page names the folder of its own build.

declare const self: ServiceWorkerGlobalScope;
/** The bundler fills these in: this build's folder, its page, and the paths of its files. */
declare const BUILD: string;
declare const PAGE: string;
declare const FILES: string[];

/** How long to wait for the server before showing the kept page, in milliseconds. */
const PATIENCE = 3000;

const { scope } = self.registration;
// Other sites may share the origin, so the caches of this one carry its address.
const prefix = `clonescope ${scope} `;

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.mode !== "navigate") event.respondWith(asset(request));
  else if ([scope, `${scope}index.html`].includes(origin + pathname))
    event.respondWith(page(request));
});

async function install(): Promise<void> {
  await (await caches.open(prefix + BUILD)).addAll(FILES);
  await self.skipWaiting();
}

/** Serves the tabs that are open already. Some may run the build before, which therefore stays. */
async function activate(): Promise<void> {
  const names = await caches.keys();
  const others = names.filter((name) => name.startsWith(prefix) && name !== prefix + BUILD);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** A file's address names its build, so any kept copy is the right one. */
async function asset(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

async function page(request: Request): Promise<Response> {
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE));
  const served = await Promise.race([whole(request), late]).catch(() => undefined);
  if (served && served.status < 500) return served;
  return new Response(PAGE, { headers: { "Content-Type": "text/html" } });
}

/** Waits for the body too, since a server may hang halfway. */
async function whole(request: Request): Promise<Response> {
  const response = await fetch(request);
  await response.clone().arrayBuffer();
  return response;
}
