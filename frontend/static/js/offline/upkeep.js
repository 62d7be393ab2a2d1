/** On every page: installs the offline table, and hands in whatever the server has missed. */

import { deliverAll } from "../net/outbox.js";
import { submitWins } from "../net/wins.js";
import { loadOwn } from "../player/own.js";
import { orNull } from "../rest.js";

const RETRY_MS = 15_000;
const SIGN_OUT_PATIENCE_MS = 5000;

async function handIn() {
  await deliverAll().catch(orNull);
  // Two tabs at once could each become a guest, and submit the same win. Plain HTTP has no locks.
  await (navigator.locks?.request("freecell:wins", submitWins) ?? submitWins());
  // Few have any, so the rest are spared the module.
  if (Object.keys(loadOwn("bookmarks", {})).length) {
    await import("../net/bookmarks.js").then(
      ({ sendBookmarks }) => sendBookmarks(),
      () => {},
    );
  }
}

handIn();
addEventListener("online", handIn);
addEventListener("winqueued", handIn);
setInterval(handIn, RETRY_MS);

// Signing out waits for the hand-in. What does not get through is kept for the player's return.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.getAttribute("action") !== "/signout") return;
  event.preventDefault();
  const patience = new Promise((resolve) => setTimeout(resolve, SIGN_OUT_PATIENCE_MS));
  await Promise.race([handIn(), patience]).finally(() => form.submit());
});

addEventListener("load", () => {
  // It fails with no network, when the worker that is already installed carries on.
  navigator.serviceWorker?.register("/sw.js").catch(() => {});
});
