/**
 * The service worker. It keeps one release of the table, and answers any page with it when there is
 * no network. /sw.js sets `release`, and then imports this.
 */
{
  // TypeScript cannot check a worker's globals in the same program as a page's.
  const worker = /** @type {any} */ (self);
  /** @type {{name: string, page: string, files: string[]}} */
  const { name, page, files } = worker.release;
  const cacheName = `freecell:${name}`;

  const install = async () => {
    const cache = await caches.open(cacheName);
    // Without cookies, the stored page names nobody.
    await cache.addAll([new Request(page, { credentials: "omit", cache: "no-store" }), ...files]);
    await worker.skipWaiting();
  };

  const activate = async () => {
    const old = (await caches.keys()).filter(
      (key) => key.startsWith("freecell:") && key !== cacheName,
    );
    await Promise.all(old.map((key) => caches.delete(key)));
    await worker.clients.claim();
  };

  /** @param {Request | string} request */
  const stored = (request) => caches.match(request, { cacheName, ignoreVary: true });

  /** @param {{request: Request, respondWith: (answer: Promise<Response | undefined>) => void}} event */
  const answer = (event) => {
    const { request } = event;
    const { pathname } = new URL(request.url);
    if (request.method !== "GET") return;
    if (files.includes(pathname)) {
      event.respondWith(stored(request).then((response) => response ?? fetch(request)));
    } else if (request.mode === "navigate" && !/^\/(admin|api)\//.test(pathname)) {
      event.respondWith(fetch(request).catch(() => stored(page)));
    }
  };

  worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
  worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
  worker.onfetch = answer;
}
