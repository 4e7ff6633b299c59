// Keeps one whole version of the site. The build puts that version and its files in below.
//
// Every file but the pages has a hash in its address, and a page names those of its own version.
// A new version is kept whole or not at all, and waits until no tab has the old one open.

const VERSION = "$version";
const FILES = "$files".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PREFIX = `highfive ${scope} `;
const CACHE = PREFIX + VERSION;

/** @param {string} file */
async function fetchOwn(file) {
  const address = new URL(file, scope);
  const isHashed = file.includes("/");
  const kept = isHashed && (await caches.match(address));
  if (kept) return kept;
  const response = await fetch(address, { cache: isHashed ? "default" : "no-cache" });
  if (!response.ok) throw new Error(`${file} did not arrive.`);
  if (file.endsWith(".html") && !(await response.clone().text()).includes(VERSION)) {
    throw new Error(`${file} is of another version.`);
  }
  // A host may redirect a page's address, and a browser takes no such answer from us.
  return response.redirected ? new Response(response.body, response) : response;
}

async function keepAll() {
  const cache = await caches.open(CACHE);
  await Promise.all(
    FILES.map(async (file) => cache.put(new URL(file, scope), await fetchOwn(file))),
  );
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname + (pathname.endsWith("/") ? "index.html" : "");
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
