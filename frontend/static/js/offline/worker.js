/**
 * The service worker. It keeps one release of the table, the rules and the tour, for when the server
 * cannot be reached. /sw.js sets `release`, and then imports this.
 */
{
  // TypeScript cannot check a worker's globals in the same program as a page's.
  const worker = /** @type {any} */ (self);
  /** @type {{name: string, table: string, rules: string, tour: string, excuse: string, files: string[]}} */
  const { name, table, rules, tour, excuse, files } = worker.release;
  const cacheName = `freecell:${name}`;

  const install = async () => {
    const cache = await caches.open(cacheName);
    // Without cookies, the stored pages name nobody.
    const pages = [table, rules, tour, excuse].map(
      (page) => new Request(page, { credentials: "omit", cache: "no-store" }),
    );
    await cache.addAll([...pages, ...files]);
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

  /** @param {string} pathname */
  const standIn = (pathname) => {
    if (/^\/(play(\/offline)?|deal\/\d+|games\/\w+)?$/.test(pathname)) return table;
    return { "/how-to-play": rules, "/tour": tour }[pathname] ?? excuse;
  };

  /** @param {{request: Request, respondWith: (answer: Promise<Response | undefined>) => void}} event */
  const answer = (event) => {
    const { request } = event;
    const { pathname } = new URL(request.url);
    if (request.method !== "GET") return;
    if (files.includes(pathname)) {
      event.respondWith(stored(request).then((response) => response ?? fetch(request)));
    } else if (request.mode === "navigate" && !/^\/(admin|api)\//.test(pathname)) {
      event.respondWith(fetch(request).catch(() => stored(standIn(pathname))));
    }
  };

  worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
  worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
  worker.onfetch = answer;
}
