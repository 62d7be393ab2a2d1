/** News that stays at the top of any page until it is dismissed. */

import { byId, make } from "./dom.js";

const KEY = "freecell:banner";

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
