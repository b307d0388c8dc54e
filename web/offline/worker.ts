// The service worker that keeps one whole build for use offline. Online it changes nothing: the
// page comes from the network, and names the folder of its own build.

declare const self: ServiceWorkerGlobalScope;
/** The bundler fills these in: this build's folder, and the paths of its files. */
declare const BUILD: string;
declare const FILES: string[];

// Other sites may share the origin, so the caches of this one carry its address.
const prefix = `clonescope ${self.registration.scope} `;
const cacheName = prefix + BUILD;

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  // The page is the one file whose name stays the same, so the browser may hold an older one.
  await cache.addAll([new Request("./", { cache: "no-cache" }), ...FILES]);
}

async function dropOtherBuilds(): Promise<void> {
  const others = (await caches.keys()).filter(
    (name) => name.startsWith(prefix) && name !== cacheName,
  );
  await Promise.all(others.map((name) => caches.delete(name)));
}

async function answer(request: Request): Promise<Response> {
  if (request.mode !== "navigate")
    return (await caches.match(request, { cacheName })) ?? fetch(request);
  return fetch(request).catch(
    async () => (await caches.match("./", { cacheName })) ?? Response.error(),
  );
}
