/** News that stays at the top of any page until it is dismissed. */

import { byId, make, setText } from "./dom.js";

const KEY = "freecell:banner";
const HIDDEN_KEY = "freecell:hidden-bulletin";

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

/** The operator's bulletin that the visitor has hidden, in this tab. */
let hiddenBulletin = "";

/** @typedef {{announcement?: string, draining?: boolean}} Bulletin */

/** The operator's bulletin, as a copy of a page has it. @returns {Bulletin} */
export const bulletinIn = (page = document) => ({
  announcement: page.getElementById("announcement")?.textContent ?? "",
  draining: page.getElementById("draining")?.hidden === false,
});

/** @param {Bulletin} bulletin */
export function showBulletin({ announcement = "", draining = false }) {
  const bar = document.getElementById("bulletin");
  if (!bar) return; // An embed has none.
  setText(byId("announcement"), announcement);
  byId("draining").toggleAttribute("hidden", !draining);
  const isHidden = JSON.stringify({ announcement, draining }) === hiddenBulletin;
  bar.toggleAttribute("hidden", isHidden || !(announcement || draining));
}

document.querySelector("#bulletin button")?.addEventListener("click", () => {
  hiddenBulletin = JSON.stringify(bulletinIn());
  showBulletin(bulletinIn());
  try {
    sessionStorage.setItem(HIDDEN_KEY, hiddenBulletin);
  } catch {
    // Storage is blocked.
  }
});

try {
  hiddenBulletin = sessionStorage.getItem(HIDDEN_KEY) ?? "";
  showBulletin(bulletinIn());
  const waiting = sessionStorage.getItem(KEY);
  sessionStorage.removeItem(KEY);
  if (waiting) showBanner(waiting);
} catch {
  // The same.
}
