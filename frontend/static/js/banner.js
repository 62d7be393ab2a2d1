/** News that stays at the top of any page until it is dismissed. */

import { byId, make } from "./dom.js";

const KEY = "freecell:banner";

/** @type {Map<string, {banner: HTMLElement, count: number}>} */
const waits = new Map();

/** @param {string} text */
export function showBanner(text) {
  const dismiss = make("button", { type: "button", className: "button quiet" }, "Dismiss");
  const banner = make(
    "div",
    { className: "messages" },
    make("p", { role: "alert" }, text),
    dismiss,
  );
  dismiss.onclick = () => banner.remove();
  byId("main").prepend(banner);
}

/**
 * For a wait. Several waits with the same words share a banner.
 * @param {string} text
 * @returns {() => void} Ends this wait.
 */
export function showStatusBanner(text) {
  const wait = waits.get(text) ?? {
    banner: make("div", { className: "messages" }, make("p", { role: "alert" }, text)),
    count: 0,
  };
  waits.set(text, wait);
  if (wait.count++ === 0) byId("main").prepend(wait.banner);
  return () => {
    if (--wait.count === 0) wait.banner.remove();
  };
}

/** For a page that is about to go. @param {string} text */
export function showBannerNext(text) {
  try {
    sessionStorage.setItem(KEY, text);
  } catch {
    // Storage is blocked.
  }
}

try {
  const waiting = sessionStorage.getItem(KEY);
  sessionStorage.removeItem(KEY);
  if (waiting) showBanner(waiting);
} catch {
  // The same.
}
