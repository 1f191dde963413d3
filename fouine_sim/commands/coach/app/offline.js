// The service worker of a hosted page. web_app.py puts its EDITION and its FILES above this.
/* global EDITION, FILES */

const COPIES = `fouine-coach ${self.registration.scope} `;
const COPY = COPIES + EDITION;

async function copyFiles() {
  const copy = await caches.open(COPY);
  // Past the browser's own cache, which may still have the edition before.
  await copy.addAll(FILES.map(name => new Request(name, { cache: "reload" })));
  await self.skipWaiting();
}

async function dropOlderCopies() {
  for (const name of await caches.keys()) {
    if (name.startsWith(COPIES) && name !== COPY) await caches.delete(name);
  }
  await self.clients.claim();
}

async function answerFromCopy(request) {
  const address = new URL(request.url);
  const copy = await caches.open(COPY);
  const isPage = address.origin + address.pathname === self.registration.scope;
  const kept = await copy.match(isPage ? FILES[0] : request, { ignoreSearch: true });
  // Some hosts redirect index.html to its folder, and a page may not be a redirected answer.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

self.addEventListener("install", event => event.waitUntil(copyFiles()));
self.addEventListener("activate", event => event.waitUntil(dropOlderCopies()));
self.addEventListener("fetch", event => event.respondWith(answerFromCopy(event.request)));
