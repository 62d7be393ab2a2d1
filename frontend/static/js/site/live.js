/**
 * Keeps a page's `data-live` regions current. They come from the copy of the page that the server
 * shares among everyone. Parts marked `data-own` are the viewer's, cost more, and come less often.
 */

import { bulletinIn, showBulletin } from "../banner.js";

// A private server shares no page.
const MEMBERS_ONLY = "membersOnly" in document.body.dataset;
const LEAST_GAP_MS = 1500;
// Everyone may hear the same news at once.
const SCATTER_MS = 500;

/**
 * @param {object} options
 * @param {number} [options.pollMs]
 * @param {number} [options.ownMs] The least time between two looks at the viewer's own parts.
 * @param {string} [options.address] By default without the query, which would make it a page apart.
 * @param {boolean} [options.isShared] False for a page that has no shared copy to follow.
 * @param {(isOwn: boolean) => void} [options.onChange]
 * @param {(page: Document) => void} [options.onLook] Given each copy that is fetched.
 */
export function keepCurrent({
  pollMs = 4000,
  ownMs = 20_000,
  address = location.pathname,
  isShared = true,
  onChange,
  onLook,
}) {
  let ownSeenAt = performance.now();
  let ownIsWanted = false;
  let ownTimer = 0;
  let stale = false;
  let busy = false;

  async function refresh() {
    stale = true;
    if (busy) return;
    busy = true;
    while (stale && !document.hidden) {
      const isOwn = ownIsWanted;
      stale = ownIsWanted = false;
      const { page, waitMs } = await fetchPage(address, isOwn);
      if (page) {
        if (isOwn) ownSeenAt = performance.now();
        showBulletin(bulletinIn(page));
        onLook?.(page);
        swapRegions(page, isOwn, onChange);
      } else if (waitMs) {
        stale = true;
        ownIsWanted ||= isOwn;
      }
      await new Promise((resolve) => setTimeout(resolve, waitMs || LEAST_GAP_MS));
    }
    busy = false;
  }

  /** Brings the whole page up to date, own parts included. */
  function refreshOwn() {
    ownIsWanted = true;
    refresh();
  }

  function expectChange() {
    const soonMs = Math.random() * SCATTER_MS;
    if (isShared) setTimeout(refresh, soonMs);
    clearTimeout(ownTimer);
    if (!document.querySelector("[data-own]")) return;
    ownTimer = setTimeout(refreshOwn, Math.max(soonMs, ownSeenAt + ownMs - performance.now()));
  }

  setInterval(expectChange, pollMs);
  document.addEventListener("visibilitychange", refreshOwn);
  // The back button shows a stored copy, from before the game that was just played.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (arrival?.type === "back_forward") refreshOwn();
  return { refreshOwn, expectChange };
}

/** The UTC day on which a page was made. */
export const pageDay = (page = document) =>
  page.querySelector("meta[name=utc-day]")?.getAttribute("content");

/** @type {(address: string, isOwn: boolean) => Promise<{page?: Document, waitMs?: number}>} */
async function fetchPage(address, isOwn) {
  try {
    const credentials = isOwn || MEMBERS_ONLY ? "same-origin" : "omit";
    const response = await fetch(address, { cache: "no-store", credentials });
    if (!response.ok) return { waitMs: 1000 * Number(response.headers.get("Retry-After")) };
    return { page: new DOMParser().parseFromString(await response.text(), "text/html") };
  } catch {
    // The server is away. The page keeps what it has until the next try.
    return {};
  }
}

/** Each region's text when it was last put in. Scripts may have marked it since. */
const lastSeen = new Map();

/** @type {(page: Document, isOwn: boolean, onChange?: (isOwn: boolean) => void) => void} */
function swapRegions(page, isOwn, onChange) {
  // At midnight more changes than the live regions. A shared copy may still be yesterday's.
  const [day, shownDay] = [pageDay(page) ?? "", pageDay() ?? ""];
  if (day > shownDay) location.reload();
  if (day !== shownDay) return;
  for (const region of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(region.id);
    if (!fresh || (!isOwn && region.matches("[data-own]"))) continue;
    const isSame = fresh.outerHTML === lastSeen.get(region.id) && !isOwn;
    lastSeen.set(region.id, fresh.outerHTML);
    if (isSame || fresh.isEqualNode(region)) continue;
    for (const own of isOwn ? [] : region.querySelectorAll("[data-own]")) {
      page.getElementById(own.id)?.replaceWith(own.cloneNode(true));
    }
    const focused = region.querySelector("a:focus");
    region.replaceWith(fresh);
    onChange?.(isOwn);
    const href = focused?.getAttribute("href");
    const links = [...fresh.querySelectorAll("a")].filter((link) => !link.hidden);
    links.find((link) => link.getAttribute("href") === href)?.focus({ preventScroll: true });
  }
}
