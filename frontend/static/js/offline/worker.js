/**
 * The service worker. It keeps one release of the table and the rules, for when the server cannot be
 * reached. /sw.js sets `release`, and then imports this.
 */
{
  // TypeScript cannot check a worker's globals in the same program as a page's.
  const worker = /** @type {any} */ (self);
  /** @type {{name: string, table: string, rules: string, excuse: string, files: string[], tour: string, tourFiles: string[]}} */
  const { name, table, rules, excuse, files, tour, tourFiles } = worker.release;
  const cacheName = `freecell:${name}`;

  /** @type {(pages: string[], statics: string[]) => Promise<void>} */
  const store = async (pages, statics) => {
    const cache = await caches.open(cacheName);
    // Without cookies, the stored pages name nobody.
    const requests = pages.map(
      (page) => new Request(page, { credentials: "omit", cache: "no-store" }),
    );
    await cache.addAll([...requests, ...statics]);
  };

  /** Its pages ask for this, so that those who never open it do not download it. */
  const storeTour = async () => (await stored(tour)) ?? store([tour], tourFiles);

  const install = async () => {
    await store([table, rules, excuse], files);
    const isInAnyRelease = await caches.match(tour, { ignoreVary: true });
    if (isInAnyRelease) await storeTour();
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
    if (files.includes(pathname) || tourFiles.includes(pathname)) {
      event.respondWith(stored(request).then((response) => response ?? fetch(request)));
    } else if (request.mode === "navigate" && !/^\/(admin|api)\//.test(pathname)) {
      const offline = async () => (await stored(standIn(pathname))) ?? stored(excuse);
      event.respondWith(fetch(request).catch(offline));
    }
  };

  worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
  worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
  // With no network it fails, and the next page asks again.
  worker.onmessage = (/** @type {any} */ event) =>
    event.data === "tour" && event.waitUntil(storeTour().catch(() => {}));
  worker.onfetch = answer;
}
