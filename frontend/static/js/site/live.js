/** Keeps a page's `data-live` regions current, by asking the server for the page again. */

import { LiveSocket } from "../net/socket.js";

const LEAST_GAP_MS = 1500;

/**
 * @param {object} options
 * @param {(rulesKey: string) => boolean} options.shows Whether the page has boards of a rule set.
 * @param {number} options.pollMs Covers what no message announces, and messages that were missed.
 */
export function keepCurrent({ shows, pollMs }) {
  let stale = false;
  let busy = false;

  async function refresh() {
    stale = true;
    if (busy) return;
    busy = true;
    while (stale && !document.hidden) {
      stale = false;
      await swapRegions();
      await new Promise((resolve) => setTimeout(resolve, LEAST_GAP_MS));
    }
    busy = false;
  }

  new LiveSocket("/ws/leaderboards", {
    onMessage: ({ type, rules }) => type === "leaderboards" && shows(rules) && refresh(),
  });
  setInterval(refresh, pollMs);
  document.addEventListener("visibilitychange", refresh);
  // The back button shows a stored copy, from before the game that was just played.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (arrival?.type === "back_forward") refresh();
  return refresh;
}

/** The UTC day on which a page was made. */
export const pageDay = (page = document) =>
  page.querySelector("meta[name=utc-day]")?.getAttribute("content");

async function swapRegions() {
  // If the server is away, the page keeps what it has until the next try.
  const html = await fetch(location.href, { cache: "no-store" })
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  const page = new DOMParser().parseFromString(html, "text/html");
  // At midnight more changes than the live regions.
  if (pageDay(page) && pageDay(page) !== pageDay()) return location.reload();
  for (const region of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(region.id);
    if (!fresh || fresh.isEqualNode(region)) continue;
    const focused = region.querySelector("a:focus")?.getAttribute("href");
    region.replaceWith(fresh);
    const links = [...fresh.querySelectorAll("a")];
    links.find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
  }
}
