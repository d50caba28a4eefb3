// The service worker of /gate. It keeps the page's own files, so that the page loads without a network, and never sees the API.

/** The page's files and a digest of them all, which the build fills in. */
declare const FILES: string[], VERSION: string;

declare const self: ServiceWorkerGlobalScope;

const shelf = `gate-${VERSION}`;

/** How long the network has to answer for a file, in milliseconds. */
const patience = 3000;

/** Whether the network has failed since the page was last asked for. Its other files then come from the same shelf, at once. */
let cutOff = false;

async function stock() {
  await (await caches.open(shelf)).addAll(FILES);
  await self.skipWaiting();
}

async function clearOldShelves() {
  for (const name of await caches.keys()) if (name.startsWith("gate-") && name !== shelf) await caches.delete(name);
  await self.clients.claim();
}

/** The network comes first, so that an upgrade shows at once. */
async function answer(request: Request, path: string) {
  const copy = await caches.match(path, { cacheName: shelf, ignoreVary: true });
  if (!copy) return fetch(request);
  if (request.mode === "navigate") cutOff = false;
  if (cutOff) return copy;
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, patience));
  const fresh = await Promise.race([fetch(request).catch(() => undefined), late]);
  cutOff = !fresh?.ok;
  return fresh?.ok ? fresh : copy;
}

self.addEventListener("install", (event) => event.waitUntil(stock()));
self.addEventListener("activate", (event) => event.waitUntil(clearOldShelves()));
self.addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  if (event.request.method === "GET" && FILES.includes(pathname)) event.respondWith(answer(event.request, pathname));
});

export {};
